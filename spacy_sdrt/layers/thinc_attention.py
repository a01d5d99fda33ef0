"""SDRT attention as a thinc layer."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from thinc.api import ArgsKwargs, Model, PyTorchShim, get_torch_default_device, torch2xp, xp2torch
from thinc.types import Floats2d

from ..discourse.features import by_dependent, discourse_arrays
from ..discourse.relations import Relation
from .attention import Discourse, SDRTAttention
from .runtime import padding_mask, stack


class Segmented(NamedTuple):
    """One text: (tokens, width) vectors, each token's segment (-1 for none), and the links."""

    vectors: Floats2d
    segment_ids: Sequence[int]
    relations: Sequence[Relation] = ()


InT = list[Segmented | Floats2d]
OutT = list[Floats2d]


def build_attention(width: int, heads: int, mode: str, discourse_bias: bool) -> Model[InT, OutT]:
    """Maps texts to one (tokens, width) array each. A bare array is a text with no segments.

    The backward pass returns the gradients of the vectors.
    """
    module = SDRTAttention(width, heads, mode, discourse_bias=discourse_bias)
    shim = PyTorchShim(module.to(get_torch_default_device()))
    return Model("sdrt_attention", _forward, shims=[shim], dims={"nI": width, "nO": width})


def _forward(model: Model, inputs: InT, is_train: bool) -> tuple[OutT, Callable[[OutT], OutT]]:
    texts = [text if isinstance(text, Segmented) else Segmented(text, ()) for text in inputs]
    sizes = [len(text.vectors) for text in texts]
    if not any(sizes):
        return [text.vectors for text in texts], lambda gradients: gradients
    shim: Any = model.shims[0]
    states = xp2torch(model.ops.pad([text.vectors for text in texts]), requires_grad=is_train)
    discourse = Discourse(**stack([_arrays(text) for text in texts], states.device))
    arguments = ArgsKwargs((states, padding_mask(sizes, states.device), discourse), {})
    output, backprop_module = shim(arguments, is_train)

    def backprop(gradients: OutT) -> OutT:
        padded = xp2torch(model.ops.pad(gradients))
        backprop_module(ArgsKwargs(((output,),), {"grad_tensors": (padded,)}))
        assert states.grad is not None
        return _unpad(states.grad, sizes)

    return _unpad(output, sizes), backprop


def _arrays(text: Segmented) -> dict[str, np.ndarray]:
    ids = np.asarray(text.segment_ids if len(text.segment_ids) else [-1] * len(text.vectors))
    if len(ids) != len(text.vectors):
        raise ValueError(
            f"Got {len(ids)} segment ids for {len(text.vectors)} tokens. Give one for each token."
        )
    return discourse_arrays(ids, by_dependent(text.relations), 0, int(ids.max(initial=0)) + 1)


def _unpad(batch: Any, sizes: list[int]) -> OutT:
    padded: Any = torch2xp(batch.detach().contiguous())
    return [row[:size] for row, size in zip(padded, sizes, strict=True)]
