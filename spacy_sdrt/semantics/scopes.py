"""A DRS under construction: its boxes, and what is accessible from each."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..discourse.boxes import IMPLIES, NOT, OR, PROPOSITION
from ..discourse.drs import Condition, Declaration
from .words import Word

THING, EVENT, CONTENT = "x", "e", "p"


@dataclass(eq=False, slots=True)
class Scope:
    """A box. `outer` is the next one accessible from it: for a consequent, its antecedent."""

    number: int
    outer: "Scope | None" = None
    # What is only said, believed or possible can still be referred to afterwards.
    is_porous: bool = False
    has_things: bool = False
    # An antecedent that comes last, as in "buy a hat if you like it", also sees its consequent.
    main_clause: "Scope | None" = None

    def outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.outer

    def reaches(self, home: "Scope") -> bool:
        """Whether a pronoun here can refer to something introduced in `home`."""
        while home.is_porous and home.outer:
            home = home.outer
        return home.outer is None or any(home in (s, s.main_clause) for s in self.outwards())


@dataclass(eq=False, slots=True)
class Variable:
    sort: str
    scope: Scope
    word: Word


class _Entry(NamedTuple):
    predicate: str
    arguments: tuple[Variable, ...]
    boxes: tuple[Scope, ...]
    scope: Scope
    word: Word

    @property
    def introduces(self) -> Variable | None:
        """The thing whose own noun or pronoun this is."""
        if len(self.arguments) != 1:
            return None
        [own] = self.arguments
        return own if (own.sort, own.word, own.scope) == (THING, self.word, self.scope) else None


class Draft:
    """Everything is added with the word that gives rise to it, which decides its segment."""

    def __init__(self) -> None:
        self.top = Scope(0)
        self._boxes = 0
        self._variables: list[Variable] = []
        self._entries: list[_Entry] = []

    def declare(self, sort: str, scope: Scope, word: Word) -> Variable:
        scope.has_things |= sort == THING
        self._variables.append(Variable(sort, scope, word))
        return self._variables[-1]

    def state(self, scope: Scope, word: Word, predicate: str, *arguments: Variable) -> None:
        self._entries.append(_Entry(predicate, arguments, (), scope, word))

    def negation(self, scope: Scope, word: Word) -> Scope:
        inner = self._open(scope)
        self._entries.append(_Entry(NOT, (), (inner,), scope, word))
        return inner

    def implication(self, scope: Scope, word: Word) -> tuple[Scope, Scope]:
        antecedent = self._open(scope)
        boxes = antecedent, self._open(antecedent)
        self._entries.append(_Entry(IMPLIES, (), boxes, scope, word))
        return boxes

    def disjunction(self, scope: Scope, word: Word, count: int) -> tuple[Scope, ...]:
        boxes = tuple(self._open(scope) for _ in range(count))
        self._entries.append(_Entry(OR, (), boxes, scope, word))
        return boxes

    def proposition(self, scope: Scope, word: Word) -> tuple[Variable, Scope]:
        content, inner = self.declare(CONTENT, scope, word), self._open(scope)
        inner.is_porous = True
        self._entries.append(_Entry(PROPOSITION, (content,), (inner,), scope, word))
        return content, inner

    def finish(
        self, same: Mapping[Variable, Variable]
    ) -> tuple[list[Declaration], list[Condition], dict[Variable, str]]:
        """Name the referents, with each key of `same` merged into its value.

        A referent moves outwards, with its noun, until it is accessible wherever it is used.
        """
        # A resolved pronoun leaves no `he(x)` behind.
        entries = [e for e in self._entries if not (v := e.introduces) or same.get(v, v) is v]
        homes = {v: v.scope for v in self._variables if same.get(v, v) is v}
        for entry in entries:
            around = set(entry.scope.outwards())
            for variable in (same.get(argument, argument) for argument in entry.arguments):
                if homes[variable] not in around:
                    homes[variable] = next(s for s in homes[variable].outwards() if s in around)
        counts: Counter[str] = Counter()
        names, declarations = {}, []
        for variable in sorted(homes, key=lambda variable: variable.word.i):
            counts[variable.sort] += 1
            name = names[variable] = f"{variable.sort}{counts[variable.sort]}"
            declarations.append(Declaration(name, homes[variable].number, variable.word.segment))
        names |= {variable: names[kept] for variable, kept in same.items()}
        conditions: dict[Condition, None] = {}
        for entry in entries:
            predicate, arguments, boxes, scope, word = entry
            scope = homes[entry.introduces] if entry.introduces else scope
            columns = tuple(names[a] for a in arguments), tuple(box.number for box in boxes)
            conditions[Condition(predicate, *columns, scope.number, word.segment)] = None
        return declarations, list(conditions), names

    def _open(self, outer: Scope) -> Scope:
        self._boxes += 1
        return Scope(self._boxes, outer)
