"""The small training loop behind the baselines and the compression runs."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from rich.console import Console
from rich.progress import track

# The CPU builds a kernel for every shape that it meets, so widths come in steps.
WIDTH_STEP = 4
WARMUP_SHARE = 0.1


def padded(rows: Sequence[Sequence[int]], fill: int) -> torch.Tensor:
    """Stack rows of different lengths: (rows, the longest rounded up to WIDTH_STEP)."""
    width = max(map(len, rows))
    width += -width % WIDTH_STEP
    return torch.tensor([[*row, *[fill] * (width - len(row))] for row in rows])


def batches_by_length(rows: np.ndarray, lengths: np.ndarray, size: int) -> list[np.ndarray]:
    """Split row numbers into batches that need little padding."""
    ordered = rows[np.argsort(lengths[rows], kind="stable")]
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def plan_batches(
    lengths: np.ndarray, *, size: int, epochs: int, seed: int, odds: np.ndarray | None = None
) -> list[np.ndarray]:
    """Every batch of a run. An epoch holds each row once, or as many rows drawn by `odds`."""
    random = np.random.default_rng(seed)
    count = len(lengths)
    plan: list[np.ndarray] = []
    for _ in range(epochs):
        if odds is None:
            rows = random.permutation(count)
        else:
            rows = random.choice(count, count, p=odds / odds.sum())
        batches = batches_by_length(rows, lengths, size)
        plan += [batches[index] for index in random.permutation(len(batches))]
    return plan


def balancing_weights(labels: np.ndarray) -> np.ndarray:
    """A weight for each row, 1 on average, that gives every class the same total."""
    _, classes, counts = np.unique(labels, return_inverse=True, return_counts=True)
    return len(labels) / (len(counts) * counts[classes])


def mixed_precision(network: torch.nn.Module) -> torch.autocast:
    """bfloat16 where the network's device computes it natively; emulated, it is far slower."""
    device = next(network.parameters()).device.type
    if device == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device, torch.bfloat16, enabled=native)


def fit(
    network: torch.nn.Module,
    plan: Sequence[np.ndarray],
    loss_of: Callable[[np.ndarray], torch.Tensor],
    *,
    learning_rate: float,
    title: str,
) -> None:
    """Take one AdamW step for each batch of row numbers, with a linear warm-up and decay."""
    parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(parameters, learning_rate, fused=True)
    warmup = max(1.0, WARMUP_SHARE * len(plan))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / warmup, 1 - step / len(plan))
    )
    network.train()
    for rows in track(plan, title, console=Console(stderr=True, markup=False)):
        with mixed_precision(network):
            loss = loss_of(rows)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    network.eval()
