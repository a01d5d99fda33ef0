"""Export a torch network as 8-bit weights and an ONNX graph that refers to them by name."""

import copy
import logging
import warnings
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ..discourse.graph import candidates
from ..discourse.relations import RELATIONS
from ..extras import require
from .attention import Attend
from .linking import UNIT_WIDTH
from .network import Network
from .parsing import sample_sentence
from .quantise import is_worth_quantising, quantise
from .runtime import Graph
from .segmenting import linker_feed

_LOWEST_PEAK = 0.5


class _Quantised(nn.Module):
    weight: Tensor
    weight_scale: Tensor

    def __init__(self, source: nn.Linear | nn.Embedding) -> None:
        super().__init__()
        weight = source.weight.detach().numpy()
        stored = quantise("weight", weight, transpose=isinstance(source, nn.Linear))
        for name, tensor in stored.items():
            self.register_buffer(name, torch.from_numpy(tensor))
        self.bias: Any = getattr(source, "bias", None)


class _Int8Embedding(_Quantised):
    def forward(self, ids: Tensor) -> Tensor:
        look_up = nn.functional.embedding
        return look_up(ids, self.weight).float() * look_up(ids, self.weight_scale)


class _Int8Linear(_Quantised):
    def forward(self, inputs: Tensor) -> Tensor:
        operands = (inputs, self.weight, self.weight_scale, None, self.bias)
        return _operator("DynamicQuantizeMatMul", operands, self.weight.shape[1])


class _Int8LinearByToken(_Quantised):
    """Scales each token to a peak of 1 first, so that one outlier does not coarsen all the rest."""

    def forward(self, inputs: Tensor) -> Tensor:
        peak = self.peak(inputs).clamp(min=_LOWEST_PEAK)
        operands = (inputs * (1 / peak), self.weight, self.weight_scale)
        scaled = _operator("DynamicQuantizeMatMul", operands, self.weight.shape[1])
        outputs: Tensor = scaled * peak + self.bias
        return outputs

    def peak(self, inputs: Tensor) -> Tensor:
        return inputs.abs().amax(-1, keepdim=True)


class _Int8LinearAfterGelu(_Int8LinearByToken):
    def peak(self, inputs: Tensor) -> Tensor:
        # GELU is never far below zero, which saves a pass over the widest activations.
        return inputs.amax(-1, keepdim=True)


# The feed-forward block's inputs hold the outliers. Elsewhere the scaling costs more than it gains.
_BY_TOKEN = {"expand": _Int8LinearByToken, "contract": _Int8LinearAfterGelu}


class _FusedAttend(Attend):
    def forward(self, packed: Tensor, bias: Tensor | None) -> Tensor:
        width = packed.shape[-1] // 3
        return _operator("MultiHeadAttention", packed.split(width, -1), width, num_heads=self.heads)


def _operator(name: str, operands: Any, width: int, **attributes: int) -> Tensor:
    """One of ONNX Runtime's own operators, which keeps all but the last axis of its input."""
    shape = (*operands[0].shape[:-1], width)
    return torch.onnx.ops.symbolic(
        f"com.microsoft::{name}", operands, dict(attributes), dtype=torch.float32, shape=shape,
        version=1,
    )  # fmt: skip


def export(network: Network) -> Network:
    """`network` with its weights rounded to 8 bits, and a graph for the CPU runtime."""
    require("onnxscript", "train")
    if network.is_exported:
        return network
    module = copy.deepcopy(network.module).cpu().float().eval()
    # The linker reads many texts in one call, where 8-bit activations would tie them together.
    if network.kind != "linker":
        _swap_in_runtime_operators(module)
    tensors = {name: tensor.numpy() for name, tensor in module.state_dict().items()}
    graph = to_onnx(module, network, external=set(tensors))
    return Network(network.kind, network.settings, network.tokenizer, tensors, graph)


def to_onnx(module: nn.Module, network: Network, *, external: set[str]) -> Graph:
    """The graph of `module`, leaving out the data of the `external` weights."""
    onnx = require("onnx", "train")
    sample, axes = _sample(network)
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module,
            tuple(sample.values()),
            input_names=list(sample),
            dynamic_shapes=[dict.fromkeys(free, torch.export.Dim.DYNAMIC) for free in axes],
            opset_version=20,
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    graph = model.graph
    # Metadata holds stack traces, with the paths of the machine that exported.
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info):
        del part.metadata_props[:]
    for weight in graph.initializer:
        del weight.metadata_props[:]
        if weight.name in external:
            onnx.external_data_helper.set_external_data(weight, location="weights")
            weight.ClearField("raw_data")
    named = [weight.name for weight in graph.initializer if weight.name in external]
    return Graph(model.SerializeToString(), named)


def _swap_in_runtime_operators(module: nn.Module) -> None:
    for name, child in module.named_children():
        if isinstance(child, Attend):
            setattr(module, name, _FusedAttend(child.heads))
        elif not isinstance(child, nn.Linear | nn.Embedding):
            _swap_in_runtime_operators(child)
        elif is_worth_quantising(child.weight.shape):
            is_linear = isinstance(child, nn.Linear)
            kind = _BY_TOKEN.get(name, _Int8Linear) if is_linear else _Int8Embedding
            setattr(module, name, kind(child))


def _sample(network: Network) -> tuple[dict[str, Tensor], list[tuple[int, ...]]]:
    """Inputs to trace the network with, and the axes of each that vary."""
    if network.kind == "linker":
        units, speakers = np.zeros((4, UNIT_WIDTH), np.float32), [""] * 4
        has_rounds = "rounds" in network.settings
        feed = linker_feed(has_rounds, units, candidates([4], speakers), speakers, ())
        return {name: torch.tensor(array) for name, array in feed.items()}, [(0,)] * len(feed)
    if network.kind in ("syntax", "roles"):
        return sample_sentence(network.kind)
    pieces, segments = 9, 3
    if network.kind == "trunk":
        return {"ids": torch.zeros(1, pieces, dtype=torch.int64)}, [(1,)]
    states = torch.zeros(1, pieces, network.settings["width"])
    if network.kind in ("boundaries", "parser", "pronouns"):
        return {"states": states, "shapes": torch.zeros(1, pieces, dtype=torch.int64)}, [(1,)] * 2
    sample = {
        "states": states,
        "membership": torch.zeros(1, segments, pieces),
        "links": torch.zeros(1, segments, segments),
        "relations": torch.zeros(1, segments, len(RELATIONS)),
    }
    return sample, [(1,), (1, 2), (1, 2), (1,)]
