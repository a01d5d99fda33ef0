"""Shares and diversity of samples, each with a 95% interval."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from .blocklist import split_words

Estimate = dict[str, float]
_Z = 1.959964


def share(hits: int, total: int) -> Estimate:
    """With Wilson's interval, which holds near 0 and 1."""
    centre = (hits + _Z**2 / 2) / (total + _Z**2)
    margin = _Z * (hits * (total - hits) / total + _Z**2 / 4) ** 0.5 / (total + _Z**2)
    return _estimate(hits / total, centre, margin)


def diversity(counts: Mapping[str, int]) -> Estimate:
    """The share of word pairs that are distinct; an output of under two words counts as one pair.

    `counts` says how often each output was drawn. The interval is the jackknife's over outputs.
    """
    pairs: list[list[Any]] = [[*pairwise(own)] or [(*own,)] for own in map(split_words, counts)]
    weights = np.array(list(counts.values()))
    holders: Counter[tuple[str, ...]] = Counter()
    for own, weight in zip(pairs, counts.values(), strict=True):
        holders.update(dict.fromkeys(own, weight))
    sizes = np.array([len(own) for own in pairs])
    unshared = np.array([sum(holders[pair] == 1 for pair in set(own)) for own in pairs])
    total = sizes @ weights
    value = len(holders) / total
    without_one = (len(holders) - unshared) / np.maximum(total - sizes, 1)
    spread = weights @ (without_one - np.average(without_one, weights=weights)) ** 2
    return _estimate(value, value, _Z * (spread * (1 - 1 / weights.sum())) ** 0.5)


def _estimate(value: float, centre: float, margin: float) -> Estimate:
    low, high = np.clip([centre - margin, centre + margin], [0, value], [value, 1]).tolist()
    return {"value": float(value), "low": low, "high": high}
