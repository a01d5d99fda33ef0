"""People for the pronoun scorer's examples, and passages recast with other ones."""

import re
from itertools import accumulate
from random import Random

from ..corpora.pronouns import Extent, Link, Passage
from ..fairness.grammar import ends_phrase, word_after
from ..fairness.swaps import Edit, apply_edits
from ..semantics.forms import FORMS, OTHER, PARADIGMS

_WORD = re.compile(r"[A-Za-z]+")
# A name has a gender when that many times more of its bearers have the one than the other.
_CLEAR = 20
# Rarer first names are too often surnames or places to be replaced in running text.
_COMMON_PERCENT = 0.02


class People:
    """The census's first names, and `pairs` of nouns such as ["king", "queen"]."""

    def __init__(
        self, census: dict[str, dict[str, float]], pairs: list[list[str]], chance: Random
    ) -> None:
        self.chance = chance
        shares = {"he": census["male"], "she": census["female"]}
        self._names = {
            gender: {
                name: share
                for name, share in own.items()
                if share > _CLEAR * shares[OTHER[gender]].get(name, 0)
            }
            for gender, own in shares.items()
        }
        self._draws = {
            gender: (list(own), list(accumulate(share**0.7 for share in own.values())))
            for gender, own in self._names.items()
        }
        self.nouns = {"he": [pair[0] for pair in pairs], "she": [pair[1] for pair in pairs]}
        self._counterparts = {pair[side]: pair[1 - side] for pair in pairs for side in (0, 1)}

    def name(self, gender: str) -> str:
        names, weights = self._draws[gender]
        return self.chance.choices(names, cum_weights=weights)[0]

    def gender_of(self, name: str, least_percent: float = 0) -> str | None:
        return next((g for g, own in self._names.items() if own.get(name, 0) > least_percent), None)

    def recast(self, passage: Passage, *, swap: bool) -> Passage:
        """With other first names and, on `swap`, with men and women exchanged where that works."""
        text, names, edits = passage.text, dict[str, str](), []
        for found in _WORD.finditer(text):
            word, new = found[0], None
            if word.istitle() and (gender := self.gender_of(word, _COMMON_PERCENT)):
                new = names.setdefault(word, self.name(OTHER[gender] if swap else gender))
            elif swap:
                new = self._counterpart(word.lower(), word_after(text, found.end()))
            if new:
                edits.append(Edit(*found.span(), new.title() if word.istitle() else new))
        changed = {edit.start for edit in edits}
        # An antecedent that the census does not know would keep its gender.
        if swap and any(
            link.pronoun in changed and changed.isdisjoint(start for start, _ in reading)
            for link in passage.links
            for reading in link.readings
        ):
            return self.recast(passage, swap=False)
        return _edited(passage, edits)

    def _counterpart(self, word: str, following: str) -> str | None:
        if (gender := FORMS.get(word)) not in OTHER:
            return self._counterparts.get(word)
        own, other = PARADIGMS[gender], PARADIGMS[OTHER[gender]]
        is_determiner = word == own[2] and not ends_phrase(following)
        return other[2 if is_determiner or word == "his" else own.index(word)]


def _edited(passage: Passage, edits: list[Edit]) -> Passage:
    def moved(offset: int) -> int:
        return offset + sum(len(e.text) - e.end + e.start for e in edits if e.end <= offset)

    def extents(old: list[Extent] | tuple[Extent, ...]) -> list[Extent]:
        return [(moved(start), moved(end)) for start, end in old]

    links = [
        Link(moved(link.pronoun), list(map(extents, link.readings)), tuple(extents(link.wrong)))
        for link in passage.links
    ]
    return Passage(apply_edits(passage.text, edits), links)
