"""Competing readings of a sentence, and the reranker that weighs each as a whole."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from .roles import Role

FEATURES = (
    "heads",
    "labels",
    "roles",
    "arguments",
    "split_arguments",
    "crossings",
    "repeated_functions",
    "arc_length",
)
_ONCE_A_HEAD = {"nsubj", "nsubj:pass", "obj", "iobj", "ccomp", "det", "cop", "cc"}


class Analysis(NamedTuple):
    """A tree and the roles that follow from it. Positions count the words of the sentence."""

    heads: list[int]
    labels: list[str]
    frames: dict[int, list[Role]]
    # The log probabilities of the heads, the labels and the roles.
    scores: tuple[float, float, float]


def features(analysis: Analysis) -> list[float]:
    """One value for each of `FEATURES`."""
    heads = np.array(analysis.heads)
    words = np.arange(len(heads))
    left, right = np.minimum(words, heads), np.maximum(words, heads)
    crossings = (left[:, None] < left) & (left < right[:, None]) & (right[:, None] < right)
    roles = [role for frame in analysis.frames.values() for role in frame]
    functions = [
        a for a in zip(analysis.heads, analysis.labels, strict=True) if a[1] in _ONCE_A_HEAD
    ]
    return [
        *analysis.scores,
        sum(role.score for role in roles),
        sum(len(span_heads(analysis.heads, role)) > 1 for role in roles),
        np.log1p(crossings.sum()),
        len(functions) - len(set(functions)),
        np.log1p(right - left).sum(),
    ]


def span_heads(heads: Sequence[int], role: Role) -> list[int]:
    """The words of an argument that depend on none in it. A whole phrase has one."""
    span = range(role.start, role.end)
    return [word for word in span if heads[word] not in span or heads[word] == word]


def weigh(analyses: Sequence[Analysis], weights: Mapping[str, float]) -> np.ndarray:
    """The probability of each reading."""
    if len(analyses) == 1:
        return np.ones(1)
    table = np.array([features(analysis) for analysis in analyses])
    chances: np.ndarray = softmax(table @ [weights[name] for name in FEATURES])
    return chances
