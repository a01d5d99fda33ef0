"""What `sdrt_semantics` keeps on a Doc, as plain values, and the objects read back from them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, Token

from ..discourse.drs import DRS, Condition, Declaration, span_to_dict
from ..extensions import stored
from .clarifications import read_clarifications
from .mentions import mentions_of


class Argument(NamedTuple):
    span: Span
    # PropBank's label, and the role that it usually stands for.
    label: str
    role: str
    score: float

    def to_dict(self) -> dict[str, Any]:
        return span_to_dict(self.span) | {
            "label": self.label,
            "role": self.role,
            "score": self.score,
        }


class Predicate(NamedTuple):
    token: Token
    lemma: str
    arguments: list[Argument]

    def to_dict(self) -> dict[str, Any]:
        word = self.token.doc[self.token.i : self.token.i + 1]
        arguments = [argument.to_dict() for argument in self.arguments]
        return span_to_dict(word) | {"lemma": self.lemma, "arguments": arguments}


class Dependency(NamedTuple):
    """A word's place in a Universal Dependencies tree. The root is its own head."""

    token: Token
    head: Token
    label: str


class Reading(NamedTuple):
    """One parse of a sentence, with its probability among those that were weighed."""

    span: Span
    probability: float
    dependencies: list[Dependency]


def read_predicates(doc: Doc) -> list[Predicate] | None:
    if (rows := stored(doc, "predicates")) is None:
        return None
    return [
        Predicate(doc[i], lemma, [Argument(doc[start:end], *rest) for start, end, *rest in frame])
        for i, lemma, frame in rows
    ]


def read_readings(doc: Doc) -> list[list[Reading]] | None:
    if (rows := stored(doc, "readings")) is None:
        return None
    return [[_reading(doc, tokens, *row) for row in readings] for tokens, readings in rows]


def _reading(
    doc: Doc, tokens: Sequence[int], probability: float, heads: Sequence[int], labels: Sequence[str]
) -> Reading:
    words = [doc[index] for index in tokens]
    dependencies = list(map(Dependency, words, [words[head] for head in heads], labels))
    return Reading(doc[tokens[0] : tokens[-1] + 1], probability, dependencies)


def read_antecedents(doc: Doc) -> dict[int, Span | None] | None:
    if (rows := stored(doc, "antecedents")) is None:
        return None
    return {pronoun: doc[found[0] : found[1]] if found else None for pronoun, *found in rows}


def read_drs(doc: Doc) -> DRS | None:
    if (drs := stored(doc, "drs")) is None:
        return None
    spans = defaultdict(list)
    for mention, name in zip(mentions_of(doc) or (), drs["mentions"], strict=True):
        spans[name].append(doc[mention.start : mention.end])
    declarations = [Declaration(*row) for row in drs["referents"]]
    conditions = [Condition(*row) for row in drs["conditions"]]
    return DRS(declarations, conditions, spans, drs["segments"], doc._.relations or [])


READERS: dict[str, Callable[[Doc], Any]] = {
    "drs": read_drs,
    "predicates": read_predicates,
    "readings": read_readings,
    "mentions": mentions_of,
    "antecedents": read_antecedents,
    "clarifications": read_clarifications,
}
