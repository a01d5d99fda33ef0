"""Discourse features for decoders.

The segmenter reads both ways, so it is shown only text up to the token. A token's features are
thus a function of its prefix alone, the same in training as in generation.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np

from .features import no_features, seen_from, segment_features
from .outlines import Outline, Parser
from .settings import Settings

Window = tuple[int, ...]


class PrefixReader:
    def __init__(self, tokenizer: Any, parser: Parser, settings: Settings) -> None:
        self.tokenizer, self.parser, self.settings = tokenizer, parser, settings
        # The last call's readings, which the next step of generation often needs again.
        self._recent: dict[Window, np.ndarray | None] = {}

    def __deepcopy__(self, memo: dict[int, Any]) -> "PrefixReader":
        # Copies of a model share it, and with it the segmenter.
        return self

    def __call__(
        self, rows: Sequence[list[int]], masks: Sequence[list[int]] | None = None, start: int = 0
    ) -> list[np.ndarray]:
        """The features of each row's tokens from `start` on. A mask has 0 on padding."""
        masks = masks or [[1] * len(row) for row in rows]
        plans = [self._plan(row, mask, start) for row, mask in zip(rows, masks, strict=True)]
        windows = list(dict.fromkeys(window for plan in plans for *_, window in plan))
        last = self._recent = self._read(windows, self._recent)
        tables = [no_features(len(row) - start) for row in rows]
        for table, plan in zip(tables, plans, strict=True):
            for position, first, window in plan:
                if (segment := last[window]) is not None:
                    table[position - start] = seen_from(np.array([position - first]), segment)
                    # Until the next reading, the last segment grows by each new token.
                    table[position - start, 0, 1] = 1
        return tables

    def _plan(self, row: list[int], mask: list[int], start: int) -> list[tuple[int, int, Window]]:
        """For each token, its position, and the first position and tokens of its reading."""
        stride, size = self.settings.stride or 1, self.settings.window
        plan, begin = [], 0
        for is_text, run in groupby(mask):
            end = begin + len(list(run))
            for position in range(max(begin, start), end) if is_text else ():
                read_to = position - (position - begin) % stride + 1
                first = max(begin, read_to - size)
                plan.append((position, first, tuple(row[first:read_to])))
            begin = end
        return plan

    def _read(
        self, windows: list[Window], known: dict[Window, np.ndarray | None]
    ) -> dict[Window, np.ndarray | None]:
        new = [window for window in windows if window not in known]
        outlines = self.parser([self._text(window) for window in new])
        read = dict(zip(new, map(self._last_segment, new, outlines), strict=True))
        return read | {window: known[window] for window in windows if window in known}

    def _last_segment(self, window: Window, outline: Outline) -> np.ndarray | None:
        if not outline.starts:
            return None
        last = len(outline.starts) - 1
        links = [link for link in outline.relations if link.dependent == last]
        # Finding a bound takes several decodings, so only those in use are found.
        bounds = [0] * (last + 1) + [len(window)]
        for segment in {last, *(link.head + side for link in links for side in (0, 1))} - {0}:
            bounds[segment] = bisect_right(
                range(len(window) - 1),
                outline.starts[segment],
                key=lambda token: len(self._text(window[: token + 1])),
            )
        return segment_features(bounds, links, range(last, last + 1))

    def _text(self, tokens: Window) -> str:
        text: str = self.tokenizer.backend_tokenizer.decode(tokens, skip_special_tokens=True)
        return text
