"""The reranker's features: how a graph's links fit together, which no single link shows."""

from collections.abc import Sequence

from .frontier import Attachment, open_segments
from .graph import LINK_CLASSES, label_of
from .relations import SUBORDINATING
from .trees import Link

_NO_LINK = LINK_CLASSES
_STAYS_OPEN = [label_of(kind) in SUBORDINATING for kind in range(LINK_CLASSES)]
# Where each group of features starts.
OFF_FRONTIER, _REPLIES_IN_TURN, _HEADS, _SIBLINGS, _AFTER_HEAD = 0, 1, 2, 5, 9
_AFTER_SIBLING = _AFTER_HEAD + (LINK_CLASSES + 1) * LINK_CLASSES
# Dialogue has weights of its own, after those of prose.
IN_DIALOGUE = _AFTER_SIBLING + (LINK_CLASSES + 1) * LINK_CLASSES
FEATURES = 2 * IN_DIALOGUE


class GrowingGraph:
    """The graph of one text, to which stretches of units are added in order."""

    def __init__(self, speakers: Sequence[str]) -> None:
        self.speakers = speakers
        self._incoming: list[list[Link]] = [[] for _ in speakers]
        self._attachments: list[list[Attachment]] = [[] for _ in speakers]
        # Of each head: how many dependents it has, and the class of the latest.
        self._dependents: dict[int, tuple[int, int]] = {}

    def features(self, units: range, links: Sequence[Link]) -> list[int]:
        """The features that attaching the next `units` by `links` would add, with repeats."""
        self._attach(units, links)
        speakers, incoming = self.speakers, self._incoming
        dependents: dict[int, tuple[int, int]] = {}
        found = []
        for unit in units:
            start = IN_DIALOGUE if speakers[unit] else 0
            found.append(start + _HEADS + min(len(incoming[unit]), 2))
            for head, _, _, kind in incoming[unit]:
                count, sibling = dependents.get(head) or self._dependents.get(head, (0, _NO_LINK))
                dependents[head] = count + 1, kind
                above = incoming[head][-1] if incoming[head] else None
                found += (
                    start + _SIBLINGS + min(count, 3),
                    start + _AFTER_HEAD + (above.kind if above else _NO_LINK) * LINK_CLASSES + kind,
                    start + _AFTER_SIBLING + sibling * LINK_CLASSES + kind,
                )
                if head < unit - 1 and open_segments(self._attachments, unit - 1, head)[-1] != head:
                    found.append(start + OFF_FRONTIER)
                if above and speakers[above.earlier] == speakers[unit] != speakers[head]:
                    found.append(start + _REPLIES_IN_TURN)
        return found

    def add(self, units: range, links: Sequence[Link]) -> None:
        self._attach(units, links)
        for unit in units:
            for head, _, _, kind in self._incoming[unit]:
                self._dependents[head] = self._dependents.get(head, (0, _NO_LINK))[0] + 1, kind

    def _attach(self, units: range, links: Sequence[Link]) -> None:
        for unit in units:
            self._incoming[unit], self._attachments[unit] = [], []
        for link in sorted(links):
            self._incoming[link.later].append(link)
            self._attachments[link.later].append((link.earlier, _STAYS_OPEN[link.kind]))
