"""The best spanning tree over scored links, and the k best ways to vary a part of it."""

import heapq
import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple


class Link(NamedTuple):
    """Two units, the probability that they are linked, and the link's class."""

    earlier: int
    later: int
    score: float
    kind: int


class Components:
    """Which units the links so far connect."""

    def __init__(self, units: int) -> None:
        self._parent = list(range(units))

    def of(self, unit: int) -> int:
        parent = self._parent
        while parent[unit] != unit:
            parent[unit] = parent[parent[unit]]
            unit = parent[unit]
        return unit

    def join(self, earlier: int, later: int) -> bool:
        """Connect two units, under the first one's name. False if they were connected already."""
        left, right = self.of(earlier), self.of(later)
        self._parent[right] = left
        return left != right


def log_score(link: Link) -> float:
    return math.log(max(link.score, 1e-30))


def best_trees(
    tree: Sequence[Link], spare: Sequence[Link], component: Callable[[int], int], margin: float
) -> Iterator[tuple[float, list[Link]]]:
    """`tree` and every other choice of links that connects the same units, best first.

    Each comes with the log-probability that it gives up, which is at most `margin`. `tree` must be
    the best choice. Units of one `component` count as connected already.

    The next best spanning tree is always one swap away from a better one: a spare link comes in,
    and a link of the cycle that it closes goes out. Sets of links are bit masks.
    """
    links = [*tree, *spare]
    values = list(map(log_score, links))
    best = (1 << len(tree)) - 1
    cycles = _cycles(links, len(tree), component)
    heap, seen = [(0.0, best, cycles, 0, 0)], {best}
    while heap:
        cost, chosen, cycles, added, dropped = heapq.heappop(heap)
        yield cost, [link for index, link in enumerate(links) if chosen >> index & 1]
        if added != dropped:
            pivot = cycles[added]
            cycles = {
                index: cycle ^ pivot if cycle >> dropped & 1 else cycle
                for index, cycle in cycles.items()
                if index != added
            } | {dropped: pivot}
        for added, cycle in cycles.items():
            for dropped in _members(cycle & chosen):
                swapped = chosen ^ (1 << added | 1 << dropped)
                total = cost + values[dropped] - values[added]
                if total <= margin and swapped not in seen:
                    seen.add(swapped)
                    heapq.heappush(heap, (total, swapped, cycles, added, dropped))


def _cycles(links: Sequence[Link], in_tree: int, component: Callable[[int], int]) -> dict[int, int]:
    """The cycle that each spare link closes: links whose ends, added modulo 2, cancel out."""
    bits: dict[int, int] = {}
    paths: dict[int, tuple[int, int]] = {}
    cycles = {}
    for index, link in enumerate(links):
        ends, used = 0, 1 << index
        for unit in link[:2]:
            ends ^= bits.setdefault(component(unit), 1 << len(bits))
        while path := paths.get(ends.bit_length()):
            ends, used = ends ^ path[0], used ^ path[1]
        if index < in_tree:
            paths[ends.bit_length()] = ends, used
        elif not ends:
            cycles[index] = used
    return cycles


def _members(mask: int) -> Iterator[int]:
    while mask:
        index = mask.bit_length() - 1
        mask ^= 1 << index
        yield index
