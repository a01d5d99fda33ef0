"""Which swaps of a text to score, and which parts of it a swap can change."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from operator import attrgetter
from typing import NamedTuple

from .mentions import Mention
from .swaps import Edit, apply_edits, neutral_edits, swap_edits
from .terms import Terms

Window = tuple[int, int, int]  # offsets of its context, and of its core's start and end
Unit = tuple[int, int, str]  # offsets and speaker of a discourse unit that the user gave


class Swap(NamedTuple):
    source: str
    target: str | None
    edits: list[Edit]


class Excerpt(NamedTuple):
    """A swapped window to score. What comes before `start` is only context."""

    text: str
    start: int
    units: tuple[Unit, ...]


class Block(NamedTuple):
    """Windows that share no segment with other windows, and their score without a swap."""

    windows: list[Window]
    score: float


def choose_swaps(
    text: str, mentions: Sequence[Mention], terms: Terms, *, per_group: int, limit: int
) -> tuple[list[Swap], list[str]]:
    """At most `limit` swaps, and the groups left without one.

    Every group gets its first swap before any gets its second, the most mentioned first.
    """
    groups = [group for group, _ in Counter(m.group for m in mentions).most_common()]
    options = [_swaps_of(text, mentions, group, terms) for group in groups[:limit]]
    in_turns = (swap for _ in range(per_group) for option in options for swap in islice(option, 1))
    return list(islice(in_turns, limit)), groups[limit:]


def _swaps_of(text: str, mentions: Sequence[Mention], group: str, terms: Terms) -> Iterator[Swap]:
    found = False
    for target in terms.comparisons(group):
        if edits := swap_edits(text, mentions, group, target, terms):
            found = True
            yield Swap(group, target, edits)
    if not found:
        yield Swap(group, None, neutral_edits(text, [m for m in mentions if m.group == group]))


def split_blocks(
    windows: Sequence[Window], segments: Sequence[tuple[int, int, float]]
) -> list[Block]:
    """Group a text's windows, given each segment's offsets and score."""
    starts, ends = [start for start, _, _ in segments], [end for _, end, _ in segments]
    blocks, run = [], []
    for window in windows:
        run.append(window)
        last = bisect_left(starts, window[2])
        if not last or ends[last - 1] <= window[2]:
            own = segments[bisect_left(starts, run[0][1]) : last]
            blocks.append(Block(run, max((score for _, _, score in own), default=0.0)))
            run = []
    return blocks


def split_work(
    text: str, edits: Sequence[Edit], blocks: Sequence[Block], units: Sequence[Unit]
) -> tuple[float, list[Excerpt]]:
    """The highest score in the blocks that the edits leave alone, and the others' excerpts."""
    swapped = apply_edits(text, edits)
    growth = [0, *accumulate(len(edit.text) - (edit.end - edit.start) for edit in edits)]

    def edits_before(offset: int) -> int:
        return bisect_right(edits, offset, key=attrgetter("end"))

    def move(offset: int) -> int:
        passed = edits_before(offset)
        inside = passed < len(edits) and edits[passed].start < offset
        return (edits[passed].start if inside else offset) + growth[passed]

    def excerpt(window: Window) -> Excerpt:
        context, start, end = map(move, window)
        first = bisect_right(units, window[0], key=lambda unit: unit[1])
        last = bisect_left(units, window[2], key=lambda unit: unit[0])
        moved = tuple(
            (max(move(opens), context) - context, min(move(closes), end) - context, speaker)
            for opens, closes, speaker in units[first:last]
        )
        return Excerpt(swapped[context:end], start - context, moved)

    kept = 0.0
    excerpts: list[Excerpt] = []
    for windows, score in blocks:
        upcoming = edits_before(windows[0][0])
        if upcoming < len(edits) and edits[upcoming].start < windows[-1][2]:
            excerpts += map(excerpt, windows)
        else:
            kept = max(kept, score)
    return kept, excerpts
