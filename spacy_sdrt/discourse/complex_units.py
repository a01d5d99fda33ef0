"""Complex discourse units, derived from the graph."""

from collections.abc import Iterable
from typing import NamedTuple

from .relations import Relation
from .trees import Components


class ComplexUnit(NamedTuple):
    """Coordinated segments, which enter the rest of the discourse as one.

    `start:end` slices the segments from the first member to the last one that depends on a member.
    `head` and `label` say what the whole is subordinate to, and are None at the top of the graph.
    """

    members: tuple[int, ...]
    start: int
    end: int
    head: int | None
    label: str | None


def complex_units(relations: Iterable[Relation]) -> list[ComplexUnit]:
    """One for each group of segments that coordinating relations join, in text order."""
    links = sorted(relations, key=lambda link: link.dependent)
    count = 1 + max((max(link[:2]) for link in links), default=0)
    groups, ends = Components(count), list(range(1, count + 1))
    for link in reversed(links):
        if link.coordinating:
            groups.join(link.head, link.dependent)
        if link.head < link.dependent:
            ends[link.head] = max(ends[link.head], ends[link.dependent])
    members: dict[int, list[int]] = {}
    for segment in range(count):
        members.setdefault(groups.of(segment), []).append(segment)
    above: dict[int, tuple[int | None, str | None]] = {}
    for link in links:
        if groups.of(link.head) != groups.of(link.dependent):
            above.setdefault(groups.of(link.dependent), (link.head, link.label))
    return [
        ComplexUnit(tuple(own), own[0], max(ends[s] for s in own), *above.get(group, (None, None)))
        for group, own in members.items()
        if len(own) > 1
    ]
