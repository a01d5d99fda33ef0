"""The questions to ask where a text leaves two readings open."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, cast

from spacy.tokens import Doc, Span

from ..extensions import store, stored


@dataclass(frozen=True)
class Clarification:
    """A `question` about a "pronoun" or a "term". `scores` are the options' probabilities."""

    span: Span
    options: list[str]
    question: str
    kind: str
    scores: list[float]

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.span.text,
            "start": self.span.start_char,
            "end": self.span.end_char,
            "options": self.options,
            "question": self.question,
            "kind": self.kind,
            "scores": self.scores,
        }


def write_clarifications(doc: Doc, clarifications: Iterable[Clarification]) -> None:
    in_order = sorted(clarifications, key=lambda clarification: clarification.span.start)
    store(doc, "clarifications", [clarification.to_dict() for clarification in in_order])


def read_clarifications(doc: Doc) -> list[Clarification] | None:
    """None until `sdrt_semantics` has run."""
    if stored(doc, "mentions") is None:
        return None
    return [
        Clarification(
            cast(Span, doc.char_span(row["start"], row["end"], alignment_mode="expand")),
            list(row["options"]),
            row["question"],
            row["kind"],
            list(row["scores"]),
        )
        for row in stored(doc, "clarifications") or ()
    ]


def one_of(options: list[str]) -> str:
    """As in "Anna, Maria or Eve"."""
    return f"{', '.join(options[:-1])} or {options[-1]}"
