"""A text's segmented DRS: a box for each segment, joined by the discourse graph."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from spacy.tokens import Span

from .boxes import Atom, Box, Complex
from .relations import Relation


class Declaration(NamedTuple):
    """A referent as it is stored. Boxes are numbered, and 0 is the outermost."""

    name: str
    box: int
    segment: int


class Condition(NamedTuple):
    """A condition as it is stored. With `boxes`, its predicate is an operator."""

    predicate: str
    arguments: Sequence[str]
    boxes: Sequence[int]
    box: int
    segment: int


class Referent(NamedTuple):
    """Something that the text talks about, with every phrase that refers to it."""

    name: str
    mentions: list[Span]
    # False inside a negation, conditional, disjunction or proposition.
    is_global: bool

    @property
    def span(self) -> Span:
        return self.mentions[0]

    def to_dict(self) -> dict[str, Any]:
        mentions = list(map(span_to_dict, self.mentions))
        return {"name": self.name, "is_global": self.is_global, "mentions": mentions}


def span_to_dict(span: Span) -> dict[str, Any]:
    return {"text": span.text, "start": span.start_char, "end": span.end_char}


def segment_label(index: int) -> str:
    return f"π{index + 1}"


class DRS:
    """`doc._.drs`. It iterates over, and is indexed by, the segments' boxes."""

    def __init__(
        self,
        declarations: Sequence[Declaration],
        conditions: Sequence[Condition],
        mentions: Mapping[str, list[Span]],
        segments: int,
        relations: list[Relation],
    ) -> None:
        self._declarations, self._conditions, self._count = declarations, conditions, segments
        self.relations = relations
        self.referents = [
            Referent(name, mentions[name], box == 0)
            for name, box, _ in declarations
            if name in mentions
        ]

    @cached_property
    def box(self) -> Box:
        """The whole text as one classical DRS."""
        return self._assemble(by_segment=False)[0]

    @cached_property
    def segments(self) -> list[Box]:
        """Where one segment is in the scope of another's operator, its label stands there."""
        return self._assemble(by_segment=True)[: self._count]

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> Box:
        return self.segments[index]

    def __repr__(self) -> str:
        lines = [
            line for i, box in enumerate(self.segments) for line in box.lines(segment_label(i))
        ]
        links = [
            f"{link.label}({segment_label(link.head)}, {segment_label(link.dependent)})"
            for link in self.relations
        ]
        return "\n".join(lines + links)

    def to_nltk(self) -> str:
        """The whole text in NLTK's DRT notation, which has no place for discourse relations."""
        return self.box.to_nltk()

    def to_dict(self) -> dict[str, Any]:
        return {
            "referents": [referent.to_dict() for referent in self.referents],
            "segments": [box.to_dict() for box in self.segments],
            "relations": [relation._asdict() for relation in self.relations],
            "box": self.box.to_dict(),
        }

    def _assemble(self, *, by_segment: bool) -> list[Box]:
        outermost = [Box() for _ in range(max(self._count, 1) if by_segment else 1)]
        nested = {box: (Box(), row.segment) for row in self._conditions for box in row.boxes}

        def place(number: int, segment: int) -> Box:
            if number == 0:
                return outermost[segment * by_segment]
            box, owner = nested[number]
            if owner == segment or not by_segment:
                return box
            if (label := Atom(segment_label(segment), ())) not in box.conditions:
                box.conditions.append(label)
            return outermost[segment]

        for predicate, arguments, boxes, number, segment in self._conditions:
            inner = tuple(nested[box][0] for box in boxes)
            place(number, segment).conditions.append(
                Complex(predicate, inner, *arguments) if inner else Atom(predicate, (*arguments,))
            )
        for name, number, segment in self._declarations:
            place(number, segment).referents.append(name)
        return outermost
