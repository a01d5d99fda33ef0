"""Adds the SD term to a model's own attention, whichever kernel computes that."""

from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from transformers.cache_utils import Cache, DynamicCache, DynamicLayer

from ..layers.attention import SegmentedDiscourse, with_discourse_bias
from ..layers.places import Places
from .families import Family, family_of
from .features import check_features
from .settings import Settings

Call = tuple[tuple[Any, ...], dict[str, Any]]
# The keyword under which a stack hands its layers their `_Indexed` features.
_KEYWORD = "sdrt_places"
# What an attention module has computed for its projections to add, in this thread.
_TERM: ContextVar[Tensor | None] = ContextVar("sd_term", default=None)
_VALUES: ContextVar[Tensor | None] = ContextVar("sd_values", default=None)


class _Indexed(NamedTuple):
    own: Places | None
    source: Places | None


def install(model: Any) -> None:
    """Give the chosen layers a W_SD of zero. A stack that has one is left as it is."""
    family, settings = family_of(model.config), Settings.of(model.config)
    for stack in list(family.stacks(model)):
        if not any(isinstance(part, SegmentedDiscourse) for part in stack.modules()):
            _install_in(stack, family, settings)


def _install_in(stack: Any, family: Family, settings: Settings) -> None:
    layers, causal = stack.get_submodule(family.layers), family.is_causal(stack.config)
    cross = family.cross if causal else None
    index = _IndexFeatures(settings, causal, has_source=bool(cross))
    stack.register_forward_pre_hook(index, with_kwargs=True)
    for slot, number in enumerate(settings.layers_of(len(layers)), start=len(layers)):
        layer = layers[number]
        attention = layer.get_submodule(family.attention)
        _add_sd(attention, layer.get_submodule(family.projection), settings.mode)
        biased = settings.discourse_bias and not causal
        if biased:
            closeness = attention.sd.token.weight.new_zeros(2, stack.config.num_attention_heads)
            attention.sd.closeness = nn.Parameter(closeness[..., None, None])
        hook = _SelfTerm(slot if causal else None, family.mask if biased else None)
        attention.register_forward_pre_hook(hook, with_kwargs=True)
        if cross:
            attention = layer.get_submodule(cross)
            _add_sd(attention, attention.o, settings.mode)
            attention.register_forward_pre_hook(_cross_term, with_kwargs=True)
            attention.v.register_forward_hook(_add_to_values)


def _add_sd(attention: Any, projection: Any, mode: str) -> None:
    width = attention.config.hidden_size
    # GPT-2's projection is square, and no `nn.Linear`.
    inner = getattr(projection, "in_features", width)
    term = SegmentedDiscourse(width, mode, inner).train(attention.training)
    attention.sd = term.to(projection.weight.device, projection.weight.dtype)
    projection.register_forward_pre_hook(_add_term)


@dataclass(frozen=True)
class _IndexFeatures:
    """Turns a stack's `discourse` inputs into `Places`, once for all its layers."""

    settings: Settings
    causal: bool
    has_source: bool

    def __call__(self, stack: nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Call:
        own, target = kwargs.pop("discourse", None), kwargs.pop("decoder_discourse", None)
        own, source = (target, own) if self.has_source else (own, None)
        cache, indexed = cache_in(args, kwargs), _Indexed(None, None)
        is_read, gain = self.settings.mode == "discourse", self.settings.relation_gain
        inputs = [*args[:1], kwargs.get("input_ids"), kwargs.get("inputs_embeds")]
        tokens = next((given for given in inputs if given is not None), None)
        if is_read and own is not None and tokens is not None:
            check_features(own, tokens, causal=self.causal)
            past = int(cache.get_seq_length()) if cache is not None and self.causal else 0
            indexed = indexed._replace(own=Places.from_ranges(own, past, gain))
        # Once the source's values are cached, its part of SD is in them.
        if is_read and source is not None and not any(_cached_source(cache)):
            check_features(source, kwargs["encoder_hidden_states"], causal=False)
            indexed = indexed._replace(source=Places.from_ranges(source, 0, gain))
        return args, kwargs | {_KEYWORD: indexed}


@dataclass(frozen=True)
class _SelfTerm:
    cache_slot: int | None
    biased_mask: str | None

    def __call__(self, attention: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Call:
        places = kwargs.pop(_KEYWORD).own
        states = context = args[0] if args else kwargs["hidden_states"]
        cache = cache_in(args, kwargs)
        if cache is not None and self.cache_slot is not None and attention.sd.segment is not None:
            context = _remember(states, cache, self.cache_slot)
        _TERM.set(attention.sd(states, places, context))
        if self.biased_mask and places is not None:
            mask = kwargs[self.biased_mask]
            kwargs[self.biased_mask] = with_discourse_bias(mask, attention.sd.closeness, places)
        return args, kwargs


def _cross_term(attention: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Call:
    """A target token takes on the places of the source tokens, as much as it attends to each."""
    _TERM.set(attention.sd(args[0], None))
    _VALUES.set(attention.sd.place(kwargs["key_value_states"], kwargs.pop(_KEYWORD).source))
    return args, kwargs


def _add_term(projection: nn.Module, args: tuple[Tensor]) -> Tensor:
    return _add(args[0], _TERM)


def _add_to_values(projection: nn.Module, args: tuple[Tensor], values: Tensor) -> Tensor:
    return _add(values, _VALUES)


def _add(tensor: Tensor, pending: ContextVar[Tensor | None]) -> Tensor:
    term = pending.get()
    pending.set(None)
    return tensor if term is None else tensor + term.to(tensor.dtype)


def _remember(states: Tensor, cache: Any, slot: int) -> Tensor:
    """All states so far. As one more layer of the KV cache, they follow its beams and crops."""
    cache = getattr(cache, "self_attention_cache", cache)
    if not isinstance(cache, DynamicCache) or cache.offloading:
        raise ValueError(
            "SDRT attention keeps its states in the default, dynamic KV cache. "
            "Leave out cache_implementation."
        )
    cache.layers.extend(DynamicLayer() for _ in range(len(cache.layers), slot + 1))
    layer: Any = cache.layers[slot]
    # A cache layer holds keys and values. Only its keys are needed, so its values are one wide.
    keys, _ = layer.update(states[:, None], torch.zeros_like(states[:, None, :, :1]))
    return keys[:, 0]


def cache_in(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Found by its type, since its keyword differs between versions of transformers."""
    return next((value for value in (*args, *kwargs.values()) if isinstance(value, Cache)), None)


def _cached_source(cache: Any) -> list[bool]:
    return list(getattr(cache, "is_updated", {}).values())
