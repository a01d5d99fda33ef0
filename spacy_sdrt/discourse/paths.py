"""Where each word stands in the tree as seen from a predicate: the role labeller's input."""

from typing import NamedTuple

import numpy as np

from ..grammar import DEPENDENCIES

_LABELS = len(DEPENDENCIES)
_DISTANCES = np.array([-16, -8, -4, -2, -1, 0, 1, 2, 3, 5, 9, 17])
_FARTHEST_PHRASE, _MOST_STEPS = 6, 4
_FRAME = np.array([DEPENDENCIES.index(label) for label in ("nsubj", "nsubj:pass", "obj")])
# How many values each column of `Paths.features` takes.
_SIZES = (
    *(2 * _LABELS, _LABELS, _LABELS, _LABELS, _LABELS),
    4 * (_MOST_STEPS + 1),
    8,
    len(_DISTANCES) + 1,
    2 * _FARTHEST_PHRASE + 1,
    2 ** len(_FRAME),
    *(12, _LABELS, _LABELS),
)
PATH_FEATURES = sum(_SIZES)


class Paths(NamedTuple):
    """One row for each predicate and each word of its sentence.

    A word's phrase is the largest subtree that holds it and not the predicate.
    """

    word: np.ndarray
    predicate: np.ndarray
    phrase_head: np.ndarray
    phrase_start: np.ndarray
    features: np.ndarray
    # (rows, 1): 0 on a predicate's first row, else 1.
    continues: np.ndarray


def paths(
    heads: np.ndarray, labels: np.ndarray, bounds: np.ndarray, predicates: np.ndarray
) -> Paths:
    """For trees laid end to end, which start at `bounds[:-1]`. A root is its own head."""
    tree = bounds.searchsorted(predicates, "right") - 1
    sizes = bounds[tree + 1] - bounds[tree]
    first_rows = sizes.cumsum() - sizes
    predicate, rows = predicates.repeat(sizes), np.arange(sizes.sum())
    word = rows + (bounds[tree] - first_rows).repeat(sizes)
    continues = rows != first_rows.repeat(sizes)

    lineage, depth = _lineage(heads)
    common = np.arange(lineage.shape[1]) <= np.minimum(depth[word], depth[predicate])[:, None]
    level = ((lineage[word] == lineage[predicate]) & common).sum(1)
    top, steps_up = lineage[word, level], depth[predicate] - level + 1
    opens = ~continues | (top != np.roll(top, 1))
    phrase = opens.cumsum() - 1
    rank = phrase - phrase[rows + predicate - word]
    frame = np.zeros((len(heads), _LABELS), np.int64)
    frame[heads, labels] = 1
    # A higher clause's subject is seldom an argument if a clause on the way up has its own.
    levels = np.arange(lineage.shape[1])
    on_the_way = (levels >= level[:, None]) & (levels <= depth[predicate, None])
    subjects = (frame[:, _FRAME[:2]].max(1)[lineage[predicate]] * on_the_way).sum(1)
    function = (labels[top, None] == _FRAME) @ np.array([1, 1, 2])

    columns = (
        labels[top] + _LABELS * (steps_up > 0),
        labels[lineage[word, level + 1]],
        labels[word],
        labels[predicate],
        labels[lineage[predicate, level]],
        4 * np.minimum(steps_up, _MOST_STEPS) + 2 * (level > depth[word]) + (top > predicate),
        4 * opens + 2 * np.roll(opens, -1) + (top == word),
        _DISTANCES.searchsorted(word - predicate, "right"),
        rank.clip(-_FARTHEST_PHRASE, _FARTHEST_PHRASE) + _FARTHEST_PHRASE,
        (frame[:, _FRAME] @ 2 ** np.arange(len(_FRAME)))[predicate],
        4 * function + (steps_up > 0) * (1 + np.minimum(subjects, 2)),
        labels[heads[predicate]],
        labels[lineage[word, level - 1]],
    )
    features = np.stack(columns, 1) + np.cumsum((0, *_SIZES[:-1]))
    starts = word[opens][phrase]
    return Paths(word, predicate, top, starts, features, continues[:, None].astype(np.float32))


def _lineage(heads: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each word's ancestors from the root down, padded with the word itself, and its depth."""
    chain = [np.arange(len(heads))]
    while ((above := heads[chain[-1]]) != chain[-1]).any():
        chain.append(above)
    upwards = np.stack(chain, 1)
    depth = (upwards[:, 1:] != upwards[:, :-1]).sum(1)
    steps = np.maximum(depth[:, None] - np.arange(len(chain) + 2), 0)
    return np.take_along_axis(upwards, steps, 1), depth
