"""Adapt the trunk to every task at once, together with the layers above it."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from ..files import atomic_path
from ..layers.encoders import trunk_feeds
from ..layers.judging import Structure
from ..layers.network import Network
from ..layers.objectives import WindowBatch, ranker_loss, run_boundaries, segmenter_loss
from ..layers.quantise import is_worth_quantising
from ..layers.runtime import KERNELS, stack
from ..layers.segmenting import link_units, unit_edges, unit_vectors
from ..records import Record
from ..text.pieces import AFTER_SPACE, Pieces, Splitter
from .mix import Mix

_CHECKPOINT_FORMAT = 1
_REPORT_EVERY = 250
# So many batches are drawn at once and sorted by length, to save padding.
_BATCHES_SORTED = 12
_BLANKED_SHARE = 0.08


@dataclass
class Schedule:
    """The [schedule] block of configs/joint.cfg, which explains each setting."""

    steps: int
    batch_size: int
    excerpts: int
    dialogues: int
    discourse_every: int
    discourse_weight: float
    learning_rate: float
    linker_learning_rate: float
    dropout: float
    frozen: list[str]
    quantised_share: float
    seed: int


Cut = tuple[list[Record], list[Pieces]]


class _Batches(IterableDataset):
    """A toxicity batch and a discourse batch a step, cut into pieces by the loader's workers."""

    def __init__(self, mix: Mix, splitter: Splitter, schedule: Schedule, first_step: int) -> None:
        self.mix, self.splitter, self.schedule = mix, splitter, schedule
        self.first_step = first_step

    def __iter__(self) -> Iterator[tuple[Cut, Cut]]:
        worker, schedule = get_worker_info(), self.schedule
        self.mix.chance.seed(f"{schedule.seed} {self.first_step} {worker.id if worker else 0}")
        size = schedule.batch_size
        while True:
            draws = [self._cut(draw) for draw in self.mix.draws(size * _BATCHES_SORTED)]
            draws.sort(key=lambda draw: max(map(len, draw[1])))
            for start in self.mix.chance.sample(range(0, len(draws), size), _BATCHES_SORTED):
                records, texts = zip(*draws[start : start + size], strict=True)
                discourse = self.mix.discourse_batch(schedule.excerpts, schedule.dialogues)
                yield (list(chain(*records)), list(chain(*texts))), self._blanked(discourse)

    def _blanked(self, records: list[Record]) -> Cut:
        """With some pieces hidden, since GUM is small enough to learn by heart."""
        cut, chance = self._cut(records), np.random.default_rng(self.mix.chance.getrandbits(32))
        for pieces in cut[1]:
            pieces.ids[chance.random(len(pieces)) < _BLANKED_SHARE] = self.splitter.unknown
        return cut

    def _cut(self, records: list[Record]) -> Cut:
        return records, [self.splitter(record.text) for record in records]


class JointTrainer:
    def __init__(self, networks: dict[str, Network], schedule: Schedule, device: str) -> None:
        self.networks, self.schedule, self.device = networks, schedule, torch.device(device)
        self.modules = nn.ModuleDict({kind: net.for_training() for kind, net in networks.items()})
        for name in schedule.frozen:
            self.modules.get_submodule(name).requires_grad_(False)
        for layer in self._encoder_parts():
            if isinstance(layer, nn.Dropout):
                layer.p = schedule.dropout
        rates = {"linker": schedule.linker_learning_rate}
        groups = [
            {"params": module.parameters(), "lr": rates.get(kind, schedule.learning_rate)}
            for kind, module in self.modules.items()
        ]
        self.optimizer = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
        self.scheduler = torch.optim.lr_scheduler.LambdaLR(self.optimizer, self._rate)

    def train(self, mix: Mix, checkpoint: Path, workers: int) -> None:
        """Train to the last step, going on from `checkpoint` if a stopped run left one."""
        first = self._resume(checkpoint)
        batches = _Batches(mix, self.networks["trunk"].splitter, self.schedule, first)
        loader = DataLoader(batches, batch_size=None, num_workers=workers, collate_fn=tuple)
        quantise_from = round(self.schedule.steps * (1 - self.schedule.quantised_share))
        hooks, losses, started = [], [], time.monotonic()
        self.modules.train()
        torch.backends.cuda.allow_fp16_bf16_reduction_math_sdp(self.device.type == "cpu")
        for step, cuts in zip(range(first, self.schedule.steps), loader, strict=False):
            if step == max(first, quantise_from):
                hooks = self._round_activations()
            losses.append(self._step(step, *cuts))
            if (step + 1) % _REPORT_EVERY == 0:
                loss, seconds = torch.stack(losses).mean().item(), time.monotonic() - started
                print(f"step {step + 1}  toxicity loss {loss:.4f}  {seconds:.0f} s", flush=True)
                losses.clear()
                self._save(checkpoint)
        for hook in hooks:
            hook.remove()
        self.modules.eval()
        checkpoint.unlink(missing_ok=True)

    def _step(self, step: int, toxicity: Cut, discourse: Cut) -> Tensor:
        # The CPU's fused attention is several times slower to train than plain products.
        kernels = SDPBackend.MATH if self.device.type == "cpu" else KERNELS
        with torch.autocast(self.device.type, torch.bfloat16), sdpa_kernel(kernels):
            states, batch = self._encode(toxicity[1])
            structures = self._parse(states, batch)
            loss = total = ranker_loss(
                self.modules["judge"], states, batch, toxicity[0], structures
            )
            if discourse[0] and step % self.schedule.discourse_every == 0:
                modules = self.modules["boundaries"], self.modules["linker"]
                parsing = segmenter_loss(*modules, *self._encode(discourse[1]), discourse[0])
                total = loss + self.schedule.discourse_weight * parsing
        total.backward()
        nn.utils.clip_grad_norm_(self.modules.parameters(), 1.0)
        self.optimizer.step()
        self.scheduler.step()
        self.optimizer.zero_grad()
        return loss.detach()

    def _encode(self, texts: list[Pieces]) -> tuple[Tensor, WindowBatch]:
        batch = WindowBatch(texts, self.device)
        feeds = [feed for text in texts for feed in trunk_feeds(self.networks["trunk"], text)]
        return self.modules["trunk"](**stack(feeds, self.device), mask=batch.mask)[0], batch

    @torch.no_grad()
    def _parse(self, states: Tensor, batch: WindowBatch) -> list[Structure]:
        """The segmenter's present reading, mistakes and all, as the ranker will meet it in use."""
        # Autocast would cache copies of the weights that carry no gradient.
        with torch.autocast(self.device.type, torch.bfloat16, cache_enabled=False):
            logits, features = run_boundaries(self.modules["boundaries"], states, batch)
            shapes = np.concatenate([text.shapes for text in batch.texts])
            # With noise, a verdict learns not to hang on a boundary that rounding could move.
            logits += 1.5 * torch.randn_like(logits)
            begins = (logits > 0).cpu().numpy() & (shapes & AFTER_SPACE > 0)
            begins[batch.offsets[:-1]] = True
            edges = unit_edges(np.flatnonzero(begins), len(begins))
            ids = [np.cumsum(flags) - 1 for flags in np.split(begins, batch.offsets[1:-1])]
            counts = [int(own[-1]) + 1 for own in ids]
            units = unit_vectors(features.cpu().numpy(), edges)
        graphs = link_units(self.networks["linker"], units, counts, [""] * len(units))
        return list(map(Structure, ids, counts, graphs))

    def _round_activations(self) -> list[Any]:
        """Round the inputs of linear layers to 8 bits by window, the coarsest that the CPU does."""

        def rounded(module: nn.Module, inputs: tuple[Tensor]) -> Tensor:
            values = inputs[0]
            with torch.no_grad():
                low, high = values.flatten(1).float().aminmax(dim=1)
                step = ((high - low) / 255).clamp(min=1e-8)[:, None, None]
                error = (values / step).round() * step - values
            return values + error

        return [
            layer.register_forward_pre_hook(rounded)
            for layer in self._encoder_parts()
            if isinstance(layer, nn.Linear) and is_worth_quantising(layer.weight.shape)
        ]

    def _encoder_parts(self) -> list[nn.Module]:
        kinds = "trunk", "boundaries", "judge"
        return [part for kind in kinds for part in self.modules[kind].modules()]

    def _rate(self, step: int) -> float:
        steps = self.schedule.steps
        return min((step + 1) / (0.05 * steps + 1), (steps - step) / (0.95 * steps))

    def _parts(self) -> dict[str, Any]:
        return {"modules": self.modules, "optimizer": self.optimizer, "scheduler": self.scheduler}

    def _save(self, path: Path) -> None:
        state = {name: part.state_dict() for name, part in self._parts().items()}
        state |= {"format": _CHECKPOINT_FORMAT, "schedule": vars(self.schedule)}
        with atomic_path(path) as draft, draft.open("wb") as file:
            torch.save(state, file)

    def _resume(self, path: Path) -> int:
        if path.exists():
            state = torch.load(path, self.device, weights_only=True)
            if (state["format"], state["schedule"]) != (_CHECKPOINT_FORMAT, vars(self.schedule)):
                raise ValueError(f"{path} is from a run with other settings. Move or delete it.")
            for name, part in self._parts().items():
                part.load_state_dict(state[name])
        return self.scheduler.last_epoch
