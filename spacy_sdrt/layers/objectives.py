"""What the segmenter and the ranker are trained to do."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..labels import LABELS, OUTPUTS, STANCES
from ..records import Part, Record
from ..text.pieces import Pieces
from .judging import Structure, judge_feeds
from .link_loss import link_loss, pool_units
from .losses import attention_loss
from .runtime import padding_mask, stack
from .segmenting import boundary_feeds, unit_edges

# In the order of OUTPUTS.
_OUTPUT_WEIGHTS = (1.0, 0.3, 0.4, 0.6, 0.4, 0.8, 0.3)
_STANCE, _SPANS, _ATTENTION, _LOWER = 0.15, 1.0, 0.02, 0.1
_SAME_LOGIT, _SAME_SCORE = 0.05, 1.0
_IGNORED = -100


class WindowBatch:
    """The windows of several texts, padded, with the pieces of all texts numbered in one run."""

    def __init__(self, texts: Sequence[Pieces], device: torch.device) -> None:
        self.texts = texts
        self.device = device
        self.offsets = np.cumsum([0, *map(len, texts)])
        windows = [window for text in texts for window in text.windows]
        self.mask = padding_mask([window.size for window in windows], device)
        self.window_of = np.repeat(np.arange(len(windows)), [w.end - w.start for w in windows])
        columns = np.concatenate([np.arange(w.core.start, w.core.stop) for w in windows])
        self._core = self.tensor(self.window_of), self.tensor(columns)

    def tensor(self, values: Any) -> Tensor:
        return torch.as_tensor(np.asarray(values), device=self.device)

    def by_piece(self, by_position: Tensor) -> Tensor:
        """From (windows, positions, ...) to (pieces, ...)."""
        return by_position[self._core]

    def by_position(self, by_piece: Tensor) -> Tensor:
        return by_piece.new_zeros(self.mask.shape).index_put_(self._core, by_piece)

    def piece_range(self, text: int, start: int, end: int) -> tuple[int, int]:
        """The pieces that overlap a range of characters."""
        pieces, offset = self.texts[text], self.offsets[text]
        first = pieces.ends.searchsorted(start, "right")
        return int(offset + first), int(offset + pieces.starts.searchsorted(end))


def run_boundaries(module: nn.Module, states: Tensor, batch: WindowBatch) -> tuple[Tensor, Tensor]:
    """Boundary logits and linker features, by piece."""
    feeds = stack([feed for text in batch.texts for feed in boundary_feeds(text)], batch.device)
    logits, features = module(states, **feeds, mask=batch.mask)
    return batch.by_piece(logits).float(), batch.by_piece(features).float()


def segmenter_loss(
    boundaries: nn.Module,
    linker: nn.Module,
    states: Tensor,
    batch: WindowBatch,
    records: Sequence[Record],
    *,
    rerank: bool = True,
) -> Tensor:
    logits, features = run_boundaries(boundaries, states, batch)
    targets, known = np.zeros((2, len(logits)), np.float32)
    edges, linked = [], []
    for record, text, offset in zip(records, batch.texts, batch.offsets, strict=False):
        if record.units is None or not len(text):
            continue
        own_edges = offset + unit_edges(text.starts.searchsorted(record.units), len(text))
        known[offset : offset + len(text)] = not record.turns
        targets[own_edges[:, 0]] = known[own_edges[:, 0]] = 1
        if record.relations is not None:
            edges.append(own_edges)
            linked.append(record)
    loss = 5 * _masked_bce(logits, batch.tensor(targets), batch.tensor(known))
    if any(record.relations for record in linked):
        units = pool_units(features, batch.tensor(np.concatenate(edges)))
        with torch.autocast(batch.device.type, enabled=False):
            loss = loss + link_loss(linker, units, linked, rerank=rerank)
    return loss


def ranker_loss(
    judge: nn.Module,
    states: Tensor,
    batch: WindowBatch,
    records: Sequence[Record],
    structures: Sequence[Structure],
) -> Tensor:
    """A labelled stretch of text is scored as at prediction: by the highest of its segments."""
    texts = list(zip(batch.texts, structures, strict=True))
    feeds = stack([feed for text in texts for feed in judge_feeds(*text)], batch.device)
    verdicts, attention, toxic = judge(states, **feeds, mask=batch.mask)

    # Each segment is placed by its middle piece, so that it counts in one part of its text.
    rows = np.concatenate(
        [ids[w.start : w.end] - ids[w.context] for text, (ids, _, _) in texts for w in text.windows]
    )
    key = batch.window_of * verdicts.shape[1] + rows
    cells, first, size = np.unique(key, return_index=True, return_counts=True)
    logits = verdicts.flatten(0, 1)[batch.tensor(cells)].float()
    middles = first + size // 2

    parts = [(index, Part(0, len(r.text), r.labels)) for index, r in enumerate(records)]
    parts += [(index, part) for index, record in enumerate(records) for part in record.parts]
    ranges = np.array([batch.piece_range(index, part.start, part.end) for index, part in parts])
    inside = (ranges[:, :1] <= middles) & (middles < ranges[:, 1:])
    outside = batch.tensor(~inside)[..., None]
    highest = logits[None, :, : len(OUTPUTS)].masked_fill(outside, -1e4).amax(1)

    targets = np.array([[p.labels.get(name, np.nan) for name in OUTPUTS] for _, p in parts], "f")
    weights = ~np.isnan(targets) * inside.any(1, keepdims=True) * np.array(_OUTPUT_WEIGHTS, "f")
    weights[len(records) :] *= 0.3
    errors = functional.binary_cross_entropy_with_logits(
        highest, batch.tensor(np.nan_to_num(targets)), batch.tensor(weights), reduction="sum"
    )
    stances = np.full(len(middles), _IGNORED)
    for members, (_, part) in zip(inside, parts, strict=True):
        if part.stance:
            stances[members] = STANCES.index(part.stance)
    stance_errors = functional.cross_entropy(
        logits[:, len(OUTPUTS) :], batch.tensor(stances), reduction="sum"
    )
    per_text = errors + _STANCE * stance_errors + _pair_loss(highest, batch, records)
    return per_text / len(records) + _rationale_loss(attention, toxic, batch, records)


def _pair_loss(logits: Tensor, batch: WindowBatch, records: Sequence[Record]) -> Tensor:
    """Counterfactual twins should score alike, and a polite rewrite below its original."""
    logits = logits[: len(records), : len(LABELS)]
    step = logits.diff(dim=0)
    kinds = np.array([record.versus_previous or "" for record in records[1:]], str)
    # A penalty on the logits alone is met by making every score less sure.
    apart = _SAME_LOGIT * step.abs() + _SAME_SCORE * logits.sigmoid().diff(dim=0).abs()
    # Only `toxicity` and `identity_attack` have much to do with who is named.
    same = apart[:, [0, -1]].sum(1) * batch.tensor(kinds == "same")
    lower = functional.softplus(step[:, 0] + 1) * batch.tensor(kinds == "lower")
    return same.sum() + _LOWER * lower.sum()


def _rationale_loss(
    attention: Tensor, toxic: Tensor, batch: WindowBatch, records: Sequence[Record]
) -> Tensor:
    marked, known = np.zeros((2, batch.offsets[-1]), np.float32)
    for index, record in enumerate(records):
        if record.spans is not None:
            known[batch.offsets[index] : batch.offsets[index + 1]] = 1
            for span in record.spans:
                marked[slice(*batch.piece_range(index, *span))] = 1
    targets = batch.tensor(marked)
    words = _masked_bce(batch.by_piece(toxic), targets, batch.tensor(known))
    return _SPANS * words + _ATTENTION * attention_loss(attention, batch.by_position(targets))


def _masked_bce(logits: Tensor, targets: Tensor, known: Tensor) -> Tensor:
    total = functional.binary_cross_entropy_with_logits(logits, targets, known, reduction="sum")
    return total / known.sum().clamp(min=1)
