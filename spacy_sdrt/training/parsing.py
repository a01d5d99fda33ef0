"""Train the parser and the role labeller together, on the frozen trunk."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from ..discourse.paths import paths
from ..files import atomic_path
from ..grammar import FIRST_WORD_WEIGHT
from ..layers.network import Network
from .passages import Batch, Lesson, batches

_CHECKPOINT_FORMAT = 1
_REPORT_EVERY = 200
_LOSSES = ("sentences", "tags", "predicates", "heads", "labels", "roles")
_WEIGHTS = (0.5, 0.5, 0.5, 1.0, 1.0, 1.0)
_UNKNOWN = -1


@dataclass
class Schedule:
    """The [schedule] block of configs/semantics.cfg, which explains each setting."""

    steps: int
    warmup_steps: int
    decay_share: float
    batch_size: int
    learning_rate: float
    head_learning_rate: float
    blanked_share: float
    dropout: float
    tree_noise: float
    seed: int


class ParserTrainer:
    def __init__(self, trunk: Network, networks: dict[str, Network], schedule: Schedule) -> None:
        self.trunk, self.schedule, self.step = trunk, schedule, 0
        self.modules: Any = nn.ModuleDict({k: net.for_training() for k, net in networks.items()})
        self.device = next(self.modules.parameters()).device
        groups: dict[bool, list[Tensor]] = {True: [], False: []}
        for name, weight in self.modules.named_parameters():
            groups[name.startswith("parser.layers")].append(weight)
        self.rates = schedule.learning_rate, schedule.head_learning_rate
        self.optimizer = torch.optim.AdamW(
            [{"params": group} for group in groups.values()],
            betas=(0.9, 0.98),
            weight_decay=0.05,
            fused=True,
        )

    def train(self, lessons: Sequence[Lesson], checkpoint: Path, minutes: float) -> bool:
        """Go on from `checkpoint` for at most `minutes`. True once the last step is done."""
        self._resume(checkpoint)
        torch.backends.cuda.allow_fp16_bf16_reduction_math_sdp(self.device.type == "cpu")
        started, losses = time.monotonic(), []
        for batch in islice(self._batches(lessons), max(self.schedule.steps - self.step, 0)):
            losses.append(self._learn(batch))
            seconds = time.monotonic() - started
            if self.step % _REPORT_EVERY == 0:
                means = zip(_LOSSES, torch.stack(losses).mean(0).tolist(), strict=True)
                report = "  ".join(f"{name} {loss:.3f}" for name, loss in means)
                print(f"step {self.step}  {report}  {seconds:.0f} s", flush=True)
                losses.clear()
                self._save(checkpoint)
            if seconds > 60 * minutes:
                break
        if self.step < self.schedule.steps:
            self._save(checkpoint)
            return False
        return True

    def _batches(self, lessons: Sequence[Lesson]) -> Iterator[Batch]:
        seed = f"{self.schedule.seed} {self.step}"
        for epoch in count():
            size = self.schedule.batch_size
            yield from batches(lessons, self.trunk.splitter, size, f"{seed} {epoch}")

    def _learn(self, batch: Batch) -> Tensor:
        schedule = self.schedule
        left = (schedule.steps - self.step) / (schedule.decay_share * schedule.steps)
        self.step += 1
        for group, rate in zip(self.optimizer.param_groups, self.rates, strict=True):
            group["lr"] = rate * min(self.step / schedule.warmup_steps, left, 1)
        losses = self._losses(batch)
        (losses @ losses.new_tensor(_WEIGHTS)).backward()
        nn.utils.clip_grad_norm_(self.modules.parameters(), 2.0, foreach=True)
        self.optimizer.step()
        self.optimizer.zero_grad()
        return losses.detach()

    def _losses(self, batch: Batch) -> Tensor:
        """One for each of `_LOSSES`, summed over the words and divided by the batch size."""
        begins, features = self._encode(batch)
        first, last, inside, tags, heads, labels, predicates = self._tensor(batch.words).T
        syntax = self.modules["syntax"]
        pieces = (features.index_select(0, first) + features.index_select(0, last)) / 2
        words = syntax.words(functional.dropout(pieces, self.schedule.dropout), inside[:, None])
        tag, predicate, distance, child, head, below, above = syntax.split(words)

        sizes = np.diff(batch.bounds)
        offsets = self._tensor(batch.bounds[:-1].repeat(sizes))
        real = self._tensor(np.arange(sizes.max()) < sizes[:, None])
        slots = real.flatten().cumsum(0) - 1
        padded = (
            p.index_select(0, slots).unflatten(0, real.shape) for p in (child, head, distance)
        )
        arcs = syntax.arcs(*padded).masked_fill(~real[:, None], -1e4)[real]

        with torch.no_grad():
            wrong_heads = self._mistaken(arcs, heads, offsets)
            wrong_labels = syntax.labels(below, above[wrong_heads]).argmax(1)
        known = predicates != _UNKNOWN
        opens = offsets == torch.arange(len(offsets), device=self.device)
        losses = [
            _binary_loss(begins[first], opens),
            _loss(tag, tags),
            _binary_loss(predicate[known, 0], predicates[known]),
            _loss(arcs, heads - offsets),
            _loss(syntax.labels(below, above.index_select(0, heads)), labels),
            self._role_loss(batch, words, wrong_heads, wrong_labels),
        ]
        return torch.stack(losses) / self.schedule.batch_size

    def _encode(self, batch: Batch) -> tuple[Tensor, Tensor]:
        ids, shapes, mask = map(self._tensor, batch[:3])
        blanked = torch.rand(ids.shape, device=self.device) < self.schedule.blanked_share
        ids = ids.masked_fill(blanked, self.trunk.splitter.unknown)
        with torch.autocast(self.device.type, torch.bfloat16), sdpa_kernel(SDPBackend.MATH):
            with torch.no_grad():
                (states,) = self.trunk.module(ids, mask)
            begins, features = self.modules["parser"](states, shapes, mask)
        return begins.flatten().float(), features.flatten(0, 1).float()

    def _mistaken(self, arcs: Tensor, heads: Tensor, offsets: Tensor) -> Tensor:
        """The true trees with the parser's likeliest errors, as the labeller will meet them."""
        noisy = arcs - torch.empty_like(arcs).exponential_().log()
        places = torch.arange(len(heads), device=self.device)
        true = noisy[places, heads - offsets]
        noisy[places, heads - offsets] = noisy[places, places - offsets] = -1e4
        rival, rival_heads = noisy.max(1)
        doubt = (rival - true).masked_fill(heads == places, -1e4)
        changed, others = heads.tolist(), (rival_heads + offsets).tolist()
        for word in doubt.topk(int(self.schedule.tree_noise * len(heads))).indices.tolist():
            above = others[word]
            while above not in (word, changed[above]):
                above = changed[above]
            if word not in (above, changed[word]):
                changed[word] = others[word]
        return heads.new_tensor(changed)

    def _role_loss(self, batch: Batch, words: Tensor, heads: Tensor, labels: Tensor) -> Tensor:
        predicates = np.flatnonzero(batch.words[:, -1] == 1)
        if not len(predicates):
            return words.new_zeros(())
        rows = paths(heads.cpu().numpy(), labels.cpu().numpy(), batch.bounds, predicates)
        # Rounded sizes let the CPU reuse its compiled kernels.
        filled = np.arange(len(rows.word) + -len(rows.word) % 256) % len(rows.word)
        words = functional.pad(words, (0, 0, 0, -len(words) % 64))
        with torch.autocast(self.device.type, torch.bfloat16):
            (logits,) = self.modules["roles"](words, *(self._tensor(part[filled]) for part in rows))
        truth = self._tensor(batch.roles)
        losses = functional.cross_entropy(logits[: len(truth)].float(), truth, reduction="none")
        return (losses * torch.where(truth % 2 == 1, FIRST_WORD_WEIGHT, 1)).sum()

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self.device)

    def _save(self, path: Path) -> None:
        state = {"modules": self.modules.state_dict(), "optimizer": self.optimizer.state_dict()}
        with atomic_path(path) as draft, draft.open("wb") as file:
            torch.save(state | {"format": _CHECKPOINT_FORMAT, "step": self.step}, file)

    def _resume(self, path: Path) -> None:
        if path.exists():
            state = torch.load(path, self.device, weights_only=True)
            if state["format"] != _CHECKPOINT_FORMAT:
                raise ValueError(f"{path} is from another version. Move or delete it.")
            self.modules.load_state_dict(state["modules"])
            self.optimizer.load_state_dict(state["optimizer"])
            self.step = state["step"]


def _loss(logits: Tensor, truth: Tensor) -> Tensor:
    return functional.cross_entropy(logits, truth, reduction="sum")


def _binary_loss(logits: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, truth.float(), reduction="sum")
