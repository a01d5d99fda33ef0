"""Attention weights, and the share of each token's output that came from SD."""

import copy
from collections.abc import Iterator, Mapping
from typing import Any

import torch
from torch import Tensor

from ..layers.attention import AttentionView
from .families import family_of


def view_attention(model: Any, inputs: Mapping[str, Any]) -> dict[str, list[AttentionView]]:
    """Each layer's view, under those of "encoder", "decoder" and "cross" that the model has.

    The weights take memory quadratic in the length, which is why they come only on request.
    """
    # Fused kernels keep no weights. A copy that shares the model's own runs without them.
    shared = {id(tensor): tensor for tensor in (*model.parameters(), *model.buffers())}
    model = copy.deepcopy(model, shared).eval()
    for module in model.modules():
        if hasattr(module, "config"):
            module.config._attn_implementation = "eager"
    probes: dict[str, list[_Probe]] = {}
    for role, probe in _probes(model):
        probes.setdefault(role, []).append(probe)
    with torch.no_grad():
        model(**inputs)
    return {role: [probe.view() for probe in layers] for role, layers in probes.items()}


def _probes(model: Any) -> Iterator[tuple[str, "_Probe"]]:
    family = family_of(model.config)
    for stack in family.stacks(model):
        causal = family.is_causal(stack.config)
        for layer in stack.get_submodule(family.layers):
            parts = map(layer.get_submodule, (family.attention, family.projection))
            yield "decoder" if causal else "encoder", _Probe(*parts)
            if causal and family.cross:
                cross = layer.get_submodule(family.cross)
                yield "cross", _Probe(cross, cross.o, cross.v)


class _Probe:
    """Looks at one attention module just before and just after SD is added."""

    def __init__(self, attention: Any, projection: Any, values: Any = None) -> None:
        self.weights: list[Tensor] = []
        self.outputs: list[Tensor] = []
        self.values: list[Tensor] = []
        attention.register_forward_hook(lambda _, args, output: self.weights.append(output[-1]))
        projection.register_forward_pre_hook(self._keep_output, prepend=True)
        projection.register_forward_pre_hook(self._keep_output)
        if values is not None:
            values.register_forward_hook(lambda _, args, v: self.values.append(v), prepend=True)

    def _keep_output(self, projection: Any, args: tuple[Tensor]) -> None:
        self.outputs.append(args[0])

    def view(self) -> AttentionView:
        (weights,), (mixed, output) = self.weights, self.outputs
        # In cross-attention, part of SD has come in with the values.
        for values in self.values:
            by_head = values.unflatten(-1, (weights.shape[1], -1)).transpose(1, 2)
            mixed = (weights @ by_head).transpose(1, 2).flatten(2)
        return AttentionView.of(weights, mixed, output - mixed)
