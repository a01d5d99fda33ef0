"""The right frontier: the segments that the next one may attach to."""

from collections.abc import Iterable, Sequence

from .relations import Relation

# An earlier segment that a segment is attached to, and whether the link leaves it open.
Attachment = tuple[int, bool]


def right_frontier(relations: Iterable[Relation], upto: int) -> list[int]:
    """The open segments once those up to and including `upto` have been read, latest first.

    They are `upto` and whatever it is subordinate to, directly or through the segments that it is
    coordinated with. Links to later segments are ignored. Takes time linear in the graph.
    """
    if upto < 0:
        raise ValueError(f"upto is {upto}. Give the index of a segment, from 0 on.")
    attachments: list[list[Attachment]] = [[] for _ in range(upto + 1)]
    for link in relations:
        earlier, later = sorted(link[:2])
        if later <= upto:
            attachments[later].append((earlier, link.subordinating))
    return open_segments(attachments, upto, 0)


def open_segments(attachments: Sequence[Sequence[Attachment]], upto: int, since: int) -> list[int]:
    """The frontier from `upto` back to `since`, given each segment's links to earlier ones."""
    reached, frontier = {upto: True}, []
    for segment in range(upto, since - 1, -1):
        if segment in reached:
            if reached[segment]:
                frontier.append(segment)
            # A segment that still waits for its link, such as "If it rains,", closes nothing.
            for earlier, stays_open in attachments[segment] or ((segment - 1, True),):
                reached[earlier] = stays_open or reached.get(earlier, False)
    return frontier
