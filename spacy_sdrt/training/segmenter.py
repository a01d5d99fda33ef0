"""Train the segmenter's networks on a frozen trunk: both together, then the linker alone."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from statistics import fmean
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from ..layers.encoders import trunk_feeds
from ..layers.link_loss import link_loss, pool_units
from ..layers.network import Network
from ..layers.objectives import WindowBatch, run_boundaries, segmenter_loss
from ..layers.runtime import KERNELS, stack
from ..layers.segmenting import unit_edges
from ..records import Record
from ..text.pieces import Pieces
from .discourse_sources import Sources

# Excerpts that fit a window waste the least; the linker alone can afford whole passages.
_SHORT_EXCERPTS, _LONG_EXCERPTS = (2, 5, 9, 9, 12, 30), (3, 12, 40, 80, 120)
_SORTED_AT_ONCE = 400
_REPORT_EVERY = 200
# The reranker learns from the linker's mistakes, so it waits until they are the lasting ones.
_RERANK_FROM = 0.5

Cut = tuple[Record, Pieces]
Pooled = tuple[Record, Tensor]


@dataclass
class Schedule:
    """The [schedule] block of configs/segmenter/student.cfg, which explains each setting."""

    steps: int
    positions: int
    learning_rate: float
    blanked: float
    linker_steps: int
    linker_units: int
    linker_learning_rate: float
    linker_dropout: float
    seed: int


class SegmenterTrainer:
    def __init__(
        self, networks: Mapping[str, Network], schedule: Schedule, sources: Sources, device: str
    ) -> None:
        self.trunk, self.schedule, self.sources = networks["trunk"], schedule, sources
        self.device, self.chance = torch.device(device), sources.chance
        self.boundaries = networks["boundaries"].for_training().eval()
        self.linker = networks["linker"].for_training()
        self.linker.dropout = nn.Dropout(schedule.linker_dropout)
        torch.backends.cuda.allow_fp16_bf16_reduction_math_sdp(self.device.type == "cpu")

    def train_both(self, shares: Mapping[str, float]) -> None:
        streams = [self.sources.stream(name, _SHORT_EXCERPTS) for name in shares]

        def batches() -> Iterator[list[Cut]]:
            while True:
                drawn = self.chance.choices(streams, list(shares.values()), k=_SORTED_AT_ONCE)
                yield from self._batches([next(stream) for stream in drawn])

        def loss(cuts: list[Cut], progress: float) -> Tensor:
            with self._fast():
                encoded = self._encode(cuts)
                records = [record for record, _ in cuts]
                return segmenter_loss(self.boundaries, self.linker, *encoded, records, rerank=False)

        rates = {
            self.boundaries: self.schedule.learning_rate,
            self.linker: self.schedule.linker_learning_rate,
        }
        self._fit(rates, self.schedule.steps, batches(), loss)

    @torch.no_grad()
    def pool(self, name: str, count: int) -> list[Pooled]:
        """Examples of a corpus, with the vectors of their units."""
        records = islice(self.sources.stream(name, _LONG_EXCERPTS), count)
        pooled: list[Pooled] = []
        for cuts in self._batches([record for record in records if record.relations]):
            with self._fast():
                states, batch = self._encode(cuts)
                features = run_boundaries(self.boundaries, states, batch)[1]
            for (record, text), own in zip(
                cuts, features.split([len(t) for _, t in cuts]), strict=True
            ):
                edges = unit_edges(text.starts.searchsorted(record.units or ()), len(text))
                pooled.append((record, pool_units(own, batch.tensor(edges))))
        return pooled

    def train_linker(self, pooled: list[Pooled]) -> None:
        def batches() -> Iterator[list[Pooled]]:
            while True:
                shuffled = self.chance.sample(pooled, len(pooled))
                yield from _filled(shuffled, lambda one: len(one[1]), self.schedule.linker_units)

        def loss(batch: list[Pooled], progress: float) -> Tensor:
            records, vectors = zip(*batch, strict=True)
            return link_loss(
                self.linker, torch.cat(vectors), records, rerank=progress > _RERANK_FROM
            )

        rates = {self.linker: self.schedule.linker_learning_rate}
        self._fit(rates, self.schedule.linker_steps, batches(), loss)

    def _fit(
        self,
        rates: Mapping[nn.Module, float],
        steps: int,
        batches: Iterator[Any],
        loss_of: Callable[[Any, float], Tensor],
    ) -> None:
        groups = [{"params": module.parameters(), "lr": rate} for module, rate in rates.items()]
        optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
        losses, started = [], time.monotonic()
        self.linker.train()
        for step, progress in enumerate(self._progress(steps), 1):
            for group, rate in zip(optimizer.param_groups, rates.values(), strict=True):
                group["lr"] = rate * min(progress / 0.05, (1 - progress) / 0.95)
            loss = loss_of(next(batches), progress)
            loss.backward()
            for module in rates:
                nn.utils.clip_grad_norm_(module.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            losses.append(loss.item())
            if step % _REPORT_EVERY == 0:
                seconds = time.monotonic() - started
                print(f"step {step}  loss {fmean(losses):.4f}  {seconds:.0f} s", flush=True)
                losses.clear()
        self.linker.eval()

    def _progress(self, steps: int) -> Iterator[float]:
        return ((step + 0.5) / steps for step in range(steps))

    def _batches(self, records: list[Record]) -> list[list[Cut]]:
        """Batches of like length, with some pieces hidden: the corpora can be learnt by heart."""
        splitter, noise = self.trunk.splitter, np.random.default_rng(self.chance.getrandbits(32))
        cuts = [(record, splitter(record.text)) for record in records]
        for _, text in cuts:
            text.ids[noise.random(len(text)) < self.schedule.blanked] = splitter.unknown
        cuts.sort(key=lambda cut: _widest(cut[1]))
        room = self.schedule.positions
        batches = list(_filled(cuts, lambda cut: _widest(cut[1]) * len(cut[1].windows), room))
        return self.chance.sample(batches, len(batches))

    @torch.no_grad()
    def _encode(self, cuts: list[Cut]) -> tuple[Tensor, WindowBatch]:
        batch = WindowBatch([text for _, text in cuts], self.device)
        feeds = [feed for text in batch.texts for feed in trunk_feeds(self.trunk, text)]
        return self.trunk.module(**stack(feeds, self.device), mask=batch.mask)[0], batch

    @contextmanager
    def _fast(self) -> Iterator[None]:
        # The CPU's fused attention is several times slower to train than plain products.
        on_cpu = self.device.type == "cpu" and torch.is_grad_enabled()
        kernels = SDPBackend.MATH if on_cpu else KERNELS
        with torch.autocast(self.device.type, torch.bfloat16), sdpa_kernel(kernels):
            yield


def _widest(text: Pieces) -> int:
    return max(window.size for window in text.windows)


def _filled(items: list[Any], size: Callable[[Any], int], room: int) -> Iterator[list[Any]]:
    """`items` in order, in batches that each end on reaching `room`."""
    batch, used = [], 0
    for item in items:
        batch.append(item)
        used += size(item)
        if used >= room:
            yield batch
            batch, used = [], 0
    if batch:
        yield batch
