"""Candidate links between units, and the classes that the linker gives them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .relations import ATTRIBUTION, RELATIONS, Relation

REACH = 20
# A link is predicted from an earlier unit to a later one. "..., she said" runs the other way, so
# it has a class of its own after those of the relations.
SOURCE_LAST = len(RELATIONS)
LINK_CLASSES = SOURCE_LAST + 1
UNKNOWN_SPEAKER, SAME_SPEAKER, OTHER_SPEAKER = range(3)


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
    return Candidates(
        before=unit - (place > 0),
        after=unit + (place < np.asarray(counts)[text] - 1),
        earlier=earlier,
        later=later,
        speakers=_compare_speakers(speakers, earlier, later),
    )


def _compare_speakers(
    speakers: Sequence[str], earlier: np.ndarray, later: np.ndarray
) -> np.ndarray:
    if not any(speakers):
        return np.full(len(later), UNKNOWN_SPEAKER)
    names = np.array(speakers, dtype=str)
    voice = np.unique(names, return_inverse=True)[1]
    same = np.where(voice[earlier] == voice[later], SAME_SPEAKER, OTHER_SPEAKER)
    return np.where((names != "")[later], same, UNKNOWN_SPEAKER)


def link_class(relation: Relation) -> tuple[tuple[int, int], int]:
    """The (earlier, later) pair of a relation, and the class that the linker gives it."""
    head, dependent, label, _ = relation
    if label not in RELATIONS:
        raise ValueError(f"Unknown relation {label!r}. Use one of: {', '.join(RELATIONS)}.")
    source_last = label == ATTRIBUTION and head > dependent
    pair = min(head, dependent), max(head, dependent)
    return pair, SOURCE_LAST if source_last else RELATIONS.index(label)


def label_of(kind: int) -> str:
    return ATTRIBUTION if kind == SOURCE_LAST else RELATIONS[kind]
