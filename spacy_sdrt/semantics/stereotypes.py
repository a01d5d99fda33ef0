"""Tell agreement in gender from a stereotype, by exchanging "he" and "she" in the text."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np
from spacy.tokens import Doc

from ..layers.encoders import Encoded
from ..text.pieces import Splitter
from .forms import FORMS, OTHER, PARADIGMS
from .mentions import Anaphor, Mention

# Exchanging "he" and "she" moves the log odds of "nurse" against "mechanic" by less than the first
# of these, and those of "king" against "queen" by more than the second.
_STEREOTYPE, _AGREEMENT = 2.0, 3.5
_CONTENDER = 1e-3
_FLOOR = 1e-9


def without_stereotypes(
    point: Callable[[Encoded, Sequence[Anaphor]], Iterable[np.ndarray]],
    doc: Doc,
    encoded: Encoded,
    mentions: Sequence[Mention],
    anaphors: Sequence[Anaphor],
    splitter: Splitter,
) -> list[np.ndarray]:
    """What `point` gives, with each close pair of candidates scored again for the other gender.

    A large change that overturns the choice is agreement, and counts once more. A small one
    between two common nouns is a stereotype, and is averaged away.
    """
    pointed = list(point(encoded, anaphors))
    rivals = {}
    for index, (anaphor, shares) in enumerate(zip(anaphors, pointed, strict=True)):
        pair = np.argsort(shares[: len(anaphor.candidates)])[-2:]
        is_gendered = FORMS.get(doc[mentions[anaphor.pronoun].head].lower_) in OTHER
        if is_gendered and len(pair) == 2 and shares[pair[0]] > _CONTENDER:
            rivals[index] = pair
    if not rivals:
        return pointed
    again = point(_swapped(doc, encoded, mentions, splitter), [anaphors[i] for i in rivals])
    for (index, pair), other in zip(rivals.items(), again, strict=True):
        own = pointed[index][pair]
        gender = np.sqrt(own / (other[pair] + _FLOOR))
        kinds = {mentions[anaphors[index].candidates[one]].kind for one in pair}
        change = 2 * np.ptp(np.log(gender))
        is_overturned = other[pair[0]] > max(other[pair[1]], other[-1])
        if is_overturned and change > _AGREEMENT and "pronoun" not in kinds:
            odds = own * gender
        else:
            odds = own / gender if change < _STEREOTYPE and kinds == {"noun"} else own
        pointed[index][pair] = own.sum() * odds / odds.sum()
    return pointed


def _swapped(
    doc: Doc, encoded: Encoded, mentions: Sequence[Mention], splitter: Splitter
) -> Encoded:
    """The text with each form of "he" and "she" exchanged, and not yet encoded."""
    pieces = encoded.pieces
    ids = pieces.ids.copy()
    for mention in mentions:
        word = doc[mention.head]
        if (gender := FORMS.get(word.lower_)) in OTHER:
            case = 2 if mention.function == "possessor" else PARADIGMS[gender].index(word.lower_)
            place = min(int(np.searchsorted(pieces.starts, word.idx)), len(ids) - 1)
            ids[place] = splitter(PARADIGMS[OTHER[gender]][case]).ids[0]
    return Encoded(replace(pieces, ids=ids, windows=[]), [])
