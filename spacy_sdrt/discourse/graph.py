"""Candidate links between units, and the graph decoded from their scores."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from .relations import ATTRIBUTION, RELATIONS, Relation

REACH = 20
# A link is predicted from an earlier unit to a later one. "..., she said" runs the other way, so
# it has a class of its own after those of the relations.
SOURCE_LAST = len(RELATIONS)
LINK_CLASSES = SOURCE_LAST + 1
UNKNOWN_SPEAKER, SAME_SPEAKER, OTHER_SPEAKER = range(3)
_EXTRA_HEAD_SCORE = 0.8


class Candidates(NamedTuple):
    """The units of several texts, numbered in one run, and the pairs that could be linked."""

    before: np.ndarray
    after: np.ndarray
    earlier: np.ndarray
    later: np.ndarray
    speakers: np.ndarray


def candidates(counts: Sequence[int], speakers: Sequence[str]) -> Candidates:
    """Pair each unit with the `REACH` before it. A unit with no known speaker has ""."""
    text = np.repeat(np.arange(len(counts)), counts)
    unit = np.arange(len(text))
    place = unit - np.searchsorted(text, text)
    later, back = np.nonzero(np.arange(REACH) < place[:, None])
    earlier = later - back - 1
    names = np.array(speakers, dtype=str)
    voice = np.unique(names, return_inverse=True)[1]
    same = np.where(voice[earlier] == voice[later], SAME_SPEAKER, OTHER_SPEAKER)
    return Candidates(
        before=unit - (place > 0),
        after=unit + (place < np.asarray(counts)[text] - 1),
        earlier=earlier,
        later=later,
        speakers=np.where((names != "")[later], same, UNKNOWN_SPEAKER),
    )


def link_class(relation: Relation) -> tuple[tuple[int, int], int]:
    """The (earlier, later) pair of a relation, and the class that the linker gives it."""
    head, dependent, label, _ = relation
    if label not in RELATIONS:
        raise ValueError(f"Unknown relation {label!r}. Use one of: {', '.join(RELATIONS)}.")
    source_last = label == ATTRIBUTION and head > dependent
    pair = min(head, dependent), max(head, dependent)
    return pair, SOURCE_LAST if source_last else RELATIONS.index(label)


def decode(
    counts: Sequence[int], pairs: Candidates, scores: np.ndarray, classes: np.ndarray
) -> list[list[Relation]]:
    """For each text, the best spanning tree and any further link that the linker is sure of."""
    order = np.argsort(-scores, kind="stable")
    columns = (pairs.earlier, pairs.later, scores, classes)
    ranked = zip(*(column[order].tolist() for column in columns), strict=True)
    links = sorted(_connect(sum(counts), ranked), key=lambda link: (link[1], link[0]))
    heads = np.bincount([link[1] for link in links], minlength=1).tolist()
    text = np.repeat(np.arange(len(counts)), counts)
    first, owner = np.searchsorted(text, text).tolist(), text.tolist()
    graphs: list[list[Relation]] = [[] for _ in counts]
    for earlier, later, score, kind in links:
        ends = earlier - first[later], later - first[later]
        # A source with no other head cannot close a cycle when its link is turned round.
        if kind == SOURCE_LAST and heads[later] == 1:
            ends = ends[::-1]
        label = ATTRIBUTION if kind == SOURCE_LAST else RELATIONS[kind]
        graphs[owner[later]].append(Relation(*ends, label, score))
    return graphs


def _connect(
    units: int, ranked: Iterable[tuple[int, int, float, int]]
) -> Iterable[tuple[int, int, float, int]]:
    """Kruskal's algorithm over links given best first."""
    parent = list(range(units))

    def root(unit: int) -> int:
        while parent[unit] != unit:
            parent[unit] = parent[parent[unit]]
            unit = parent[unit]
        return unit

    for link in ranked:
        left, right = root(link[0]), root(link[1])
        if left != right or link[2] > _EXTRA_HEAD_SCORE:
            parent[right] = left
            yield link
