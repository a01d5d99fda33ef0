"""The SDRT form of each supported class.

Each has its own `model_type` and builds W_SD in its constructor. Whatever rebuilds it from its
config therefore either gets W_SD or fails, and cannot drop the weights in silence.
"""

import copy
import inspect
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
import torch
import transformers
from transformers import AutoConfig, AutoTokenizer, initialization
from transformers.utils import cached_file

from ..layers.attention import SegmentedDiscourse
from .families import FAMILIES, PREFIX, family_of
from .features import drop_segments
from .hooks import cache_in, install
from .outlines import parser_of
from .prefixes import PrefixReader
from .settings import Settings

_FEATURES = ("discourse", "decoder_discourse")
_AUTO_CLASSES = [
    getattr(transformers, f"AutoModel{task}")
    for task in (
        "",
        "ForCausalLM",
        "ForMaskedLM",
        "ForQuestionAnswering",
        "ForSeq2SeqLM",
        "ForSequenceClassification",
        "ForTextEncoding",
        "ForTokenClassification",
    )
]
# From each stock config and model class to its SDRT form.
_FORMS: dict[type, Any] = {}


def to_sdrt(model: Any, *, inplace: bool = False, **settings: Any) -> Any:
    """A copy of a pretrained model with SDRT attention. Until trained, it gives the same outputs.

    A name or folder in place of the model is loaded as the class that it was saved from.
    """
    if isinstance(model, SDRTModel):
        raise ValueError("This model already has SDRT attention. Convert the stock model instead.")
    if not isinstance(model, torch.nn.Module):
        return to_sdrt(_load_stock(str(model)), inplace=True, **settings)
    config = sdrt_config(model.config, **settings)
    if type(model) not in _FORMS:
        supported = [stock.__name__ for stock in _FORMS if issubclass(stock, torch.nn.Module)]
        raise ValueError(
            f"SDRT attention does not support {type(model).__name__}. "
            f"It supports: {', '.join(sorted(supported))}."
        )
    model = model if inplace else copy.deepcopy(model)
    stock_config = model.config
    for module in model.modules():
        if getattr(module, "config", None) is stock_config:
            module.config = config
    model.__class__ = _FORMS[type(model)]
    install(model)
    return model


def sdrt_config(config: Any, **settings: Any) -> Any:
    """The SDRT form of a stock config, from which the Auto classes build an untrained model."""
    family = family_of(config)
    if isinstance(layers := settings.get("layers"), int):
        raise ValueError(f"layers is {layers}. Give a list of layers, such as [0, 1] or [-1].")
    if layers is not None:
        settings["layers"] = list(layers)
    chosen = Settings(**{"base": config.name_or_path, **settings})
    depth = config.num_hidden_layers
    chosen.layers_of(min(depth, getattr(config, "num_decoder_layers", depth)))
    if chosen.discourse_bias and family.is_causal(config):
        raise ValueError("discourse_bias is for attention that reads both ways. Leave it out.")
    config = copy.deepcopy(config)
    config.__class__ = _FORMS.get(type(config), type(config))
    vars(config).pop("model_type", None)
    config.sdrt = chosen.to_dict()
    return config


def own_tokenizer(model: Any) -> Any:
    """The tokenizer saved beside a model's weights, or else that of its stock model."""
    for source in filter(None, [model.name_or_path, Settings.of(model.config).base]):
        for name in ("tokenizer.json", "tokenizer_config.json"):
            if cached_file(source, name, _raise_exceptions_for_missing_entries=False):
                return AutoTokenizer.from_pretrained(source)
    raise ValueError(
        "No tokenizer is saved with this model. Give it one with DiscourseTokenizer(model, "
        "tokenizer), or save the tokenizer in the model's folder."
    )


def _load_stock(name: str) -> Any:
    config = AutoConfig.from_pretrained(name)
    family_of(config)
    saved_as = config.architectures or []
    classes = [stock for stock in _FORMS if stock.__name__ in saved_as]
    loader: Any = classes[0] if classes else transformers.AutoModel
    return loader.from_pretrained(name)


class SDRTModel:
    """Comes before a stock class in the bases of its SDRT form."""

    config: Any

    def __init__(self, config: Any, *args: Any, **kwargs: Any) -> None:
        self._stock().__init__(config, *args, **kwargs)
        install(self)

    @cached_property
    def prefix_reader(self) -> PrefixReader:
        return PrefixReader(own_tokenizer(self), parser_of(), Settings.of(self.config))

    def initialize_weights(self: Any) -> None:
        """Weights that a checkpoint lacks are drawn at random, but W_SD must start at zero."""
        self._stock().initialize_weights()
        for module in self.modules():
            for weight in module.parameters() if isinstance(module, SegmentedDiscourse) else ():
                initialization.zeros_(weight)

    def _get_name(self) -> str:
        # The Trainer tells a causal model, whose labels it must shift, by its stock name.
        return type(self).__name__.removeprefix("SDRT")

    def _stock(self) -> Any:
        return super()


class _Generating(SDRTModel):
    def prepare_inputs_for_generation(
        self, input_ids: torch.Tensor, inputs_embeds: torch.Tensor | None = None, **kwargs: Any
    ) -> dict[str, Any]:
        """Adds the features of this step's tokens: those given, then those read from the prefix."""
        role = "decoder_" if self.config.is_encoder_decoder else ""
        # A target's features are the reference answer's, which Seq2SeqTrainer passes on.
        kwargs.pop("decoder_discourse", None)
        given = None if role else kwargs.pop("discourse", None)
        inputs: dict[str, Any] = self._stock().prepare_inputs_for_generation(
            input_ids, inputs_embeds=inputs_embeds, **kwargs
        )
        if not Settings.of(self.config).reads_prefix:
            return inputs
        cache, new = cache_in((), kwargs), inputs.get(f"{role}input_ids")
        past = 0 if cache is None else int(cache.get_seq_length())
        if new is None or past + new.shape[1] != input_ids.shape[1]:
            raise ValueError(
                "SDRT attention reads the text so far. Give `generate` all of it as input_ids, "
                "with no inputs_embeds, prefill_chunk_size or encoder-decoder assistant_model."
            )
        parts = [] if given is None else [given[:, past : input_ids.shape[1]].to(new.device)]
        start = past + sum(part.shape[1] for part in parts)
        if start < input_ids.shape[1]:
            mask = kwargs.get(f"{role}attention_mask")
            masks = None if mask is None else mask.tolist()
            read = self.prefix_reader(input_ids.tolist(), masks, start)
            parts.append(torch.from_numpy(np.stack(read)).to(new.device))
        return inputs | {f"{role}discourse": torch.cat(parts, 1)}


def _forward_of(stock: Any) -> Callable[..., Any]:
    def forward(self: Any, *args: Any, **kwargs: Any) -> Any:
        # Llama's classifiers hold a base model that is an SDRT form too, and drops for itself.
        is_outer = self.base_model is not self and isinstance(self.base_model, SDRTModel)
        if self.training and not is_outer:
            share = Settings.of(self.config).feature_dropout
            for name in _FEATURES:
                if kwargs.get(name) is not None:
                    kwargs[name] = drop_segments(kwargs[name], share, texts=share)
        return stock.forward(self, *args, **kwargs)

    # The Trainer drops, and `generate` refuses, any input that the signature does not name.
    *named, rest = inspect.signature(stock.forward).parameters.values()
    added = [inspect.Parameter(n, inspect.Parameter.KEYWORD_ONLY, default=None) for n in _FEATURES]
    vars(forward)["__signature__"] = inspect.Signature([*named, *added, rest])
    return forward


def _form(stock: type, *mixins: type, **members: Any) -> Any:
    name = f"SDRT{stock.__name__}"
    # As a name of this module, the class can be pickled.
    form = globals()[name] = type(name, (*mixins, stock), {"__module__": __name__, **members})
    _FORMS[stock] = form
    return form


def _register(model_type: str) -> None:
    stock_config = transformers.CONFIG_MAPPING[model_type]
    config = _form(stock_config, model_type=PREFIX + model_type)
    AutoConfig.register(config.model_type, config)
    for auto in _AUTO_CLASSES:
        if stock := auto._model_mapping.get(stock_config, None):
            if stock not in _FORMS:
                mixin = _Generating if stock.can_generate() else SDRTModel
                _form(stock, mixin, config_class=config, forward=_forward_of(stock))
            auto.register(config, _FORMS[stock])


for _model_type in FAMILIES:
    _register(_model_type)
