"""The boxes of Discourse Representation Theory, drawn as text or written for NLTK."""

import re
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, NamedTuple

from rich.cells import cell_len

NOT, IMPLIES, OR, PROPOSITION, EQUALS = "not", "implies", "or", "proposition", "="
_JOINERS = {IMPLIES: (" ⇒ ", " -> "), OR: (" ∨ ", " | ")}
# What NLTK would read as an operator or a variable, and not as a predicate.
_RESERVED = re.compile(
    r"[A-Za-z]\d*|not|and|or|implies|iff|some|exists?|all|forall|iota|DRS|PRO|eq|neq"
)


class Atom(NamedTuple):
    """`farmer(x1)` or `x1 = x2`. With no arguments it stands for another segment's box."""

    predicate: str
    arguments: tuple[str, ...]

    def __str__(self) -> str:
        if self.predicate == EQUALS:
            return " = ".join(self.arguments)
        return self.predicate + (f"({', '.join(self.arguments)})" if self.arguments else "")

    def to_dict(self) -> dict[str, Any]:
        return {"predicate": self.predicate, "arguments": list(self.arguments)}

    def to_nltk(self) -> str:
        if self.predicate == EQUALS:
            return f"({self})"
        name = re.sub(r"\W", "_", self.predicate)
        return str(Atom(name + "_" * bool(_RESERVED.fullmatch(name)), self.arguments))

    def lines(self) -> list[str]:
        return [str(self)]


class Complex(NamedTuple):
    """A condition made of boxes. That of a proposition has its referent as `label`."""

    operator: str
    boxes: tuple["Box", ...]
    label: str | None = None

    def to_dict(self) -> dict[str, Any]:
        boxes = [box.to_dict() for box in self.boxes]
        return {"operator": self.operator, "label": self.label, "boxes": boxes}

    def to_nltk(self) -> str:
        boxes = [box.to_nltk() for box in self.boxes]
        if self.operator in _JOINERS:
            return f"({_JOINERS[self.operator][1].join(boxes)})"
        return f"{self.label}:{boxes[0]}" if self.label else f"-{boxes[0]}"

    def lines(self) -> list[str]:
        if self.operator not in _JOINERS:
            return _side_by_side(
                ["", f"{self.label}: " if self.label else "¬ "], self.boxes[0].lines()
            )
        joined = self.boxes[0].lines()
        for box in self.boxes[1:]:
            joined = _side_by_side(joined, ["", _JOINERS[self.operator][0]], box.lines())
        return joined


@dataclass(repr=False)
class Box:
    """Referents and the conditions on them: x1 is a thing, e1 an event and p1 a proposition."""

    referents: list[str] = field(default_factory=list)
    conditions: list[Atom | Complex] = field(default_factory=list)

    def __repr__(self) -> str:
        return "\n".join(self.lines())

    def to_dict(self) -> dict[str, Any]:
        conditions = [condition.to_dict() for condition in self.conditions]
        return {"referents": list(self.referents), "conditions": conditions}

    def to_nltk(self) -> str:
        """What `nltk.sem.drt.DrtExpression.fromstring` reads."""
        conditions = ", ".join([condition.to_nltk() for condition in self.conditions])
        return f"([{', '.join(self.referents)}], [{conditions}])"

    def lines(self, title: str = "") -> list[str]:
        names = [" ".join(self.referents[i : i + 12]) for i in range(0, len(self.referents), 12)]
        body = [line for condition in self.conditions for line in condition.lines()]
        width = max(map(cell_len, [title, *names, *body]))

        def rows(lines: list[str]) -> list[str]:
            return [f"│ {_padded(line, width)} │" for line in lines]

        rule = "─" * (width + 2)
        return [
            f"┌─{title:─<{width}}─┐",
            *rows(names or [""]),
            f"├{rule}┤",
            *rows(body),
            f"└{rule}┘",
        ]


def _padded(line: str, width: int) -> str:
    return line + " " * (width - cell_len(line))


def _side_by_side(*columns: list[str]) -> list[str]:
    widths = [max(map(cell_len, column)) for column in columns]
    return ["".join(map(_padded, row, widths)) for row in zip_longest(*columns, fillvalue="")]
