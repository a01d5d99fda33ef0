"""Runs the linker on runs of units, so that all cores work and a long text needs little memory."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..discourse.graph import REACH
from .network import Network
from .runtime import Feed, is_on_cpu

# A cut between texts is free. One inside a text needs an overlap, so those are far apart.
LEAST_UNITS, MOST_UNITS = 60, 600
_NEIGHBOURS = 2  # How many units to either side a unit's own vector reads.
_BY_UNIT = ("units", "before", "after")
_UNIT_INDICES = ("before", "after", "earlier", "later")


def run_linker(linker: Network, feed: Feed) -> list[np.ndarray]:
    """What `linker.run(feed)` gives. The pairs are in order of their later unit."""
    # Small calls suit a CPU's cache, and would leave a GPU idle.
    least = LEAST_UNITS if is_on_cpu() else MOST_UNITS
    if len(feed["units"]) <= least:
        return linker.run(feed)
    # Each round lets a pair see the links of its two units, and so one reach further.
    ahead = REACH * linker.settings.get("rounds", 0) + _NEIGHBOURS
    chunks = []
    for first, last in _whole_texts(feed["before"], least):
        cuts = np.linspace(first, last, -(-(last - first) // MOST_UNITS) + 1, dtype=int)
        chunks += [
            _chunk(feed, start, end, max(start - ahead - REACH, first), min(end + ahead, last))
            for start, end in pairwise(cuts.tolist())
        ]
    chunks = [(part, own) for part, own in chunks if own.any()]
    outputs = linker.run_each([part for part, _ in chunks])
    by_pair = [
        np.concatenate([found[index][own] for found, (_, own) in zip(outputs, chunks, strict=True)])
        for index in range(2)
    ]
    return [*by_pair, *outputs[0][2:]]


def _whole_texts(before: np.ndarray, least: int) -> Iterator[tuple[int, int]]:
    """Ranges of units that begin and end with a text. A first unit has itself before it."""
    first = 0
    for start in np.flatnonzero(before == np.arange(len(before))).tolist():
        if start - first >= least:
            yield first, start
            first = start
    yield first, len(before)


def _chunk(feed: Feed, start: int, end: int, first: int, last: int) -> tuple[Feed, np.ndarray]:
    """The feed of units `first:last`, and which of its pairs end in `start:end`."""
    pairs = np.arange(*feed["later"].searchsorted([first, last]))
    pairs = pairs[feed["earlier"][pairs] >= first]
    part = {
        name: array[first:last] if name in _BY_UNIT else array[pairs]
        for name, array in feed.items()
    }
    own = (start <= part["later"]) & (part["later"] < end)
    return part | {name: part[name].clip(first, last - 1) - first for name in _UNIT_INDICES}, own
