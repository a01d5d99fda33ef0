"""Runs the linker on overlapping runs of units, so that a long text needs little memory."""

import numpy as np

from ..discourse.graph import REACH
from .network import Network
from .runtime import Feed

CHUNK_UNITS = 800
_NEIGHBOURS = 2  # How many units to either side a unit's own vector reads.
_BY_UNIT = ("units", "before", "after")
_UNIT_INDICES = ("before", "after", "earlier", "later")


def run_linker(linker: Network, feed: Feed) -> list[np.ndarray]:
    """What `linker.run(feed)` gives. The pairs are in order of their later unit."""
    count = len(feed["units"])
    if count <= CHUNK_UNITS:
        return linker.run(feed)
    # Each round lets a pair see the links of its two units, and so one reach further.
    ahead = REACH * linker.settings.get("rounds", 0) + _NEIGHBOURS
    cuts = np.linspace(0, count, -(-count // CHUNK_UNITS) + 1, dtype=int).tolist()
    chunks = [
        _chunk(feed, start, end, max(start - ahead - REACH, 0), min(end + ahead, count))
        for start, end in zip(cuts, cuts[1:], strict=False)
    ]
    chunks = [(part, own) for part, own in chunks if own.any()]
    outputs = linker.run_each([part for part, _ in chunks])
    by_pair = [
        np.concatenate([found[index][own] for found, (_, own) in zip(outputs, chunks, strict=True)])
        for index in range(2)
    ]
    return [*by_pair, *outputs[0][2:]]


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
