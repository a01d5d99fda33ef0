"""Run a network over windows: exported, on ONNX Runtime, or padded and batched, in torch."""

import ctypes
import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import torch
from thinc.api import get_current_ops, get_torch_default_device
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

Feed = dict[str, np.ndarray]
# cuDNN's attention is left out: it plans anew for every length, which takes longer than it saves.
KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
_POSITIONS_A_BATCH = {"cpu": 2_048, "cuda": 65_536}


class Graph(NamedTuple):
    """An ONNX model without the data of the weights that it names."""

    data: bytes
    weights: list[str]


class Session:
    """An exported network.

    Every window is a call of its own on one thread, and the cores share out the calls. Activations
    are then rounded to 8 bits window by window, so no score depends on its neighbours in a batch.
    """

    def __init__(self, graph: Graph, tensors: dict[str, np.ndarray]) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The arena would keep the memory of the longest text for good.
        options.enable_cpu_mem_arena = False
        options.enable_mem_pattern = False
        features = torch.cpu.get_capabilities()
        if not (features.get("avx512_vnni") or features.get("avx_vnni")):
            # Without VNNI, x86's fast 8-bit products overflow. This picks slower, exact ones.
            options.add_session_config_entry("session.x64quantprecision", "1")
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(tensors[name]) for name in graph.weights]
        options.add_external_initializers(graph.weights, values)
        self._session = onnxruntime.InferenceSession(
            graph.data,
            options,
            ["CPUExecutionProvider"],
            # Each of these fused kernels is slower than the two that it replaces.
            disabled_optimizers=["SkipLayerNormFusion", "BiasGeluFusion"],
        )
        self._outputs = [output.name for output in self._session.get_outputs()]

    def run(self, feed: Feed) -> list[np.ndarray]:
        outputs: list[np.ndarray] = self._session.run(self._outputs, feed)
        return outputs

    def run_each(self, feeds: Sequence[Feed]) -> list[list[np.ndarray]]:
        if len(feeds) < 2:
            return list(map(self.run, feeds))
        results: list[Any] = [None] * len(feeds)
        # The largest first, so that no core is left alone with one at the end.
        sizes = [next(iter(feed.values())).size for feed in feeds]
        pending = iter(sorted(range(len(feeds)), key=sizes.__getitem__, reverse=True))

        def work() -> None:
            for index in pending:
                results[index] = self.run(feeds[index])

        others = min(torch.get_num_threads(), len(feeds)) - 1
        jobs = [_pool().submit(work) for _ in range(others)]
        work()
        for job in jobs:
            # With many callers the pool is busy, and a job that never began has nothing left to do.
            if not job.cancel():
                job.result()
        return results

    def run_windows(self, feeds: Sequence[Feed]) -> list[list[np.ndarray]]:
        alone = [{name: array[None] for name, array in feed.items()} for feed in feeds]
        return [[output[0] for output in outputs] for outputs in self.run_each(alone)]


def is_on_cpu() -> bool:
    return _is_cpu(get_current_ops().name)


@cache
def _is_cpu(backend: str) -> bool:
    # Asking thinc takes 2% of a short text's time, and the answer depends on its backend alone.
    return get_torch_default_device().type == "cpu"


def release_memory() -> None:
    """Hand freed memory back to the system. glibc would keep a long text's for good."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(thread_name_prefix="spacy-sdrt")


def _after_fork() -> None:
    # A child has none of its parent's threads, and would wait for them for ever.
    _pool.cache_clear()
    torch.set_num_threads(1)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def pad(arrays: Sequence[np.ndarray]) -> np.ndarray:
    """Stack arrays, filling each axis with zeros up to the longest."""
    shape = np.max([array.shape for array in arrays], axis=0)
    padded = np.zeros((len(arrays), *shape), arrays[0].dtype)
    for row, array in zip(padded, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return padded


def stack(feeds: Sequence[Feed], device: torch.device) -> dict[str, Tensor]:
    """Windows as one padded batch."""
    batch = {name: pad([feed[name] for feed in feeds]) for name in feeds[0]}
    return {name: torch.from_numpy(array).to(device) for name, array in batch.items()}


def padding_mask(sizes: Sequence[int], device: torch.device) -> Tensor:
    return torch.arange(max(sizes), device=device) < torch.tensor(sizes, device=device)[:, None]


def run_in_torch(module: nn.Module, batch: dict[str, Tensor], *, half: bool) -> list[np.ndarray]:
    with (
        torch.inference_mode(),
        torch.autocast("cuda", torch.float16, enabled=half),
        sdpa_kernel(KERNELS),
    ):
        return [output.float().cpu().numpy() for output in module(**batch)]


def run_windows_in_torch(
    module: nn.Module, feeds: Sequence[Feed], device: torch.device
) -> list[list[np.ndarray]]:
    """Batch windows of like length. Outputs keep their padding."""
    sizes = [len(next(iter(feed.values()))) for feed in feeds]
    order = sorted(range(len(feeds)), key=sizes.__getitem__, reverse=True)
    results: list[Any] = [None] * len(feeds)
    done = 0
    while done < len(order):
        room = _POSITIONS_A_BATCH.get(device.type, _POSITIONS_A_BATCH["cpu"])
        chosen = order[done : done + room // sizes[order[done]]]
        batch = stack([feeds[index] for index in chosen], device)
        batch["mask"] = padding_mask([sizes[index] for index in chosen], device)
        outputs = run_in_torch(module, batch, half=device.type == "cuda")
        for row, index in enumerate(chosen):
            results[index] = [output[row] for output in outputs]
        done += len(chosen)
    return results
