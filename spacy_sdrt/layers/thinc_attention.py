"""SDRT attention as a thinc layer."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from thinc.api import ArgsKwargs, Model, PyTorchShim, get_torch_default_device, torch2xp, xp2torch
from thinc.types import Floats2d
from torch import Tensor

from ..discourse.relations import Relation
from .attention import AttentionView, SDRTAttention
from .places import Places
from .runtime import padding_mask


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


def view_attention(model: Model[InT, OutT], inputs: InT) -> AttentionView:
    """The layer's attention weights and SD's share of each output, padded to the longest text."""
    shim: Any = model.shims[0]
    with torch.no_grad():
        view: AttentionView = shim._model.view(*_batch(model, _texts(inputs), is_train=False))
    return view


def _forward(model: Model, inputs: InT, is_train: bool) -> tuple[OutT, Callable[[OutT], OutT]]:
    texts = _texts(inputs)
    sizes = [len(text.vectors) for text in texts]
    if not any(sizes):
        return [text.vectors for text in texts], lambda gradients: gradients
    shim: Any = model.shims[0]
    states, mask, places = _batch(model, texts, is_train)
    output, backprop_module = shim(ArgsKwargs((states, mask, places), {}), is_train)

    def backprop(gradients: OutT) -> OutT:
        padded = xp2torch(model.ops.pad(gradients))
        backprop_module(ArgsKwargs(((output,),), {"grad_tensors": (padded,)}))
        assert states.grad is not None
        return _unpad(states.grad, sizes)

    return _unpad(output, sizes), backprop


def _texts(inputs: InT) -> list[Segmented]:
    return [text if isinstance(text, Segmented) else Segmented(text, ()) for text in inputs]


def _batch(model: Model, texts: list[Segmented], is_train: bool) -> tuple[Tensor, Tensor, Places]:
    states = xp2torch(model.ops.pad([text.vectors for text in texts]), requires_grad=is_train)
    ids = torch.full(states.shape[:2], -1, device=states.device)
    for row, (vectors, segment_ids, _) in zip(ids, texts, strict=True):
        if len(segment_ids) not in (0, len(vectors)):
            raise ValueError(
                f"Got {len(segment_ids)} segment ids for {len(vectors)} tokens. "
                "Give one for each token."
            )
        row[: len(segment_ids)] = torch.as_tensor(segment_ids)
    mask = padding_mask([len(text.vectors) for text in texts], states.device)
    return states, mask, Places.from_graphs(ids, [text.relations for text in texts])


def _unpad(batch: Any, sizes: list[int]) -> OutT:
    padded: Any = torch2xp(batch.detach().contiguous())
    return [row[:size] for row, size in zip(padded, sizes, strict=True)]
