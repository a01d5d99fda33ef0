"""Training on one task, at a budget that depends on neither the model nor its features."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from transformers import get_linear_schedule_with_warmup

from ..hf.inputs import Row
from ..layers.runtime import KERNELS
from .task import Subject, Task

# So many batches are sorted by length together, to save padding.
_BATCHES_SORTED = 16
# The discourse bias is added to scores of several units, which a weight's small steps never move.
_BIAS_RATE_FACTOR = 100


@dataclass(frozen=True)
class Training:
    """The [training] block."""

    batch_size: int
    learning_rate: float
    epochs: int = 1
    train_embeddings: bool = False


def fit(
    task: Task, subject: Subject, training: Training, seed: int, sd_rate: float = 1.0
) -> Iterator[float]:
    """Train, yielding the share done after each step. The seed alone sets the order of examples.

    `sd_rate` multiplies the learning rate of W_SD.
    """
    model, rows, chance = subject.model, task.rows(subject.encode, "train"), Random(seed)
    if not rows:
        raise ValueError("The task has no training examples. Check its settings and its data.")
    batches = [
        batch
        for _ in range(training.epochs)
        for batch in _batches(rows, training.batch_size, chance)
    ]
    model.get_input_embeddings().requires_grad_(training.train_embeddings)
    optimizer = torch.optim.AdamW(_groups(model, training.learning_rate, sd_rate), fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 10, len(batches))
    # The CPU's fused attention is several times slower to train than plain products.
    kernels = SDPBackend.MATH if model.device.type == "cpu" else KERNELS
    for step, batch in enumerate(batches, start=1):
        model.train()
        with subject.bfloat16(), sdpa_kernel(kernels):
            loss = task.loss(model, subject.batch(batch))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        model.eval()
        yield step / len(batches)


def _groups(model: Any, rate: float, sd_rate: float) -> list[dict[str, Any]]:
    by_factor: dict[float, list[torch.Tensor]] = {}
    for name, weight in model.named_parameters():
        is_bias = name.endswith(".closeness")
        factor = _BIAS_RATE_FACTOR if is_bias else sd_rate if ".sd." in name else 1
        by_factor.setdefault(factor, []).append(weight)
    return [{"params": weights, "lr": rate * factor} for factor, weights in by_factor.items()]


def _batches(rows: list[Row], size: int, chance: Random) -> list[list[Row]]:
    mixed, batches = chance.sample(rows, len(rows)), []
    for start in range(0, len(mixed), size * _BATCHES_SORTED):
        part = mixed[start : start + size * _BATCHES_SORTED]
        part.sort(key=lambda row: len(row["input_ids"]))
        batches += [part[first : first + size] for first in range(0, len(part), size)]
    return chance.sample(batches, len(batches))
