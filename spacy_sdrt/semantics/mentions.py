"""The phrases that refer to something, and the pronouns that look back to them."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from ..discourse.trees import Components
from ..extensions import stored


class Mention(NamedTuple):
    """A noun phrase. Positions are token indices into the Doc."""

    # From the determiner to the head, without the clauses and phrases that follow it.
    start: int
    end: int
    head: int
    # "pronoun" (of any person), "name" or "noun".
    kind: str
    # "subject", "object", "possessor" or "other".
    function: str
    plural: bool
    # The head of the clause that it is in, and indices of its segment and sentence.
    clause: int
    segment: int
    sentence: int
    # An earlier or governing mention of the same thing: a repeated name, a definite description
    # or an apposition has one. Pronouns are resolved later.
    same_as: int | None = None


class Anaphor(NamedTuple):
    """A third-person pronoun and the mentions accessible from it, as indices into the mentions."""

    pronoun: int
    candidates: list[int]
    # What it cannot share a referent with: "he" for the "it" of "he caught it".
    disjoint: Sequence[int] = ()


class Option(NamedTuple):
    """A referent that a pronoun may have, as its name or else its likeliest full mention."""

    mention: int
    probability: float


class Referents(Components):
    """Mentions grouped by what they refer to. A group goes by its antecedent, joined first."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        super().__init__(len(mentions))
        for index, mention in enumerate(mentions):
            if mention.same_as is not None:
                self.join(mention.same_as, index)


def by_referent(
    mentions: Sequence[Mention],
    anaphors: Sequence[Anaphor],
    probabilities: Sequence[Sequence[float]],
) -> list[list[Option]]:
    """For each anaphor, the referents that it may have, likeliest first.

    Pronouns are resolved from left to right, so that "Anna" and a "she" that means her are one
    option. What the probabilities lack of 1 is the chance that no candidate is meant.
    """
    referents, options = Referents(mentions), []
    for anaphor, scores in zip(anaphors, probabilities, strict=True):
        barred = {referents.of(mention) for mention in (anaphor.pronoun, *anaphor.disjoint)}
        groups: dict[int, list[Option]] = {}
        for option in map(Option, anaphor.candidates, scores):
            groups.setdefault(referents.of(option.mention), []).append(option)
        left = 1 - sum(o.probability for referent in barred for o in groups.pop(referent, ()))
        merged = [
            Option(
                _clearest(mentions, referent, group),
                min(sum(option.probability for option in group) / max(left, 1e-6), 1.0),
            )
            for referent, group in groups.items()
        ]
        options.append(sorted(merged, key=lambda option: -option.probability))
        if (antecedent := chosen(options[-1])) is not None:
            referents.join(antecedent, anaphor.pronoun)
    return options


def chosen(options: Sequence[Option]) -> int | None:
    """The mention of the likeliest referent, unless having none of them is likelier."""
    none = 1 - sum(option.probability for option in options)
    return options[0].mention if options and options[0].probability >= none else None


def _clearest(mentions: Sequence[Mention], referent: int, group: list[Option]) -> int:
    full = [option for option in group if mentions[option.mention].kind != "pronoun"]
    full.sort(key=lambda option: (mentions[option.mention].kind == "name", option.probability))
    return full[-1].mention if full else referent


def mentions_of(doc: Doc) -> list[Mention] | None:
    rows = stored(doc, "mentions")
    return None if rows is None else [Mention(*row) for row in rows]


def anaphors_of(doc: Doc) -> list[tuple[Anaphor, list[float]]]:
    """Each anaphor of an analysed Doc, with the probability of each of its candidates."""
    return [
        (Anaphor(pronoun, list(candidates), list(disjoint)), list(scores))
        for pronoun, candidates, disjoint, scores in stored(doc, "anaphors") or ()
    ]
