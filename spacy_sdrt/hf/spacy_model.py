"""An SDRT form as the model of a spacy-transformers pipe, which by itself passes no segments."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc
from spacy_transformers.layers import transformer_model as stock
from thinc.api import ArgsKwargs, Model

from .models import SDRTModel, to_sdrt
from .outlines import aligned, outlines_of, parser_of
from .settings import Settings

# The features of the batch that is on its way through the stock forward pass, in this thread.
_FEATURES: ContextVar[np.ndarray | None] = ContextVar("discourse", default=None)


def build_transformer(
    name: str, get_spans: Callable, settings: dict[str, Any], **options: Any
) -> Model:
    """`name` is a stock encoder, which is converted with `settings`, or a saved SDRT form."""
    model: Any = stock.TransformerModel(name, get_spans, **options)
    model._func = _forward
    model.attrs["set_transformer"] = _Converter(settings)
    model.layers[0].attrs["convert_inputs"] = _convert_inputs
    return model


class _Converter:
    def __init__(self, settings: dict[str, Any]) -> None:
        self.settings = settings

    def __call__(self, model: Model, objects: Any) -> None:
        if not isinstance(objects.transformer, SDRTModel):
            to_sdrt(objects.transformer, inplace=True, **self.settings)
        stock.set_pytorch_transformer(model, objects)


def _forward(model: Any, docs: list[Doc], is_train: bool) -> tuple[Any, Callable]:
    reads = Settings.of(model.transformer.config).mode == "discourse"
    token = _FEATURES.set(_features(model, docs) if reads else None)
    try:
        return stock.forward(model, docs, is_train)
    finally:
        _FEATURES.reset(token)


def _features(model: Any, docs: list[Doc]) -> np.ndarray:
    """Each span gets its part of the whole Doc's graph."""
    if foreign := {doc.lang_ for doc in docs if doc._.segments is None} - {"en"}:
        raise ValueError(
            f"The shipped segmenter reads English, and this text's language is {min(foreign)!r}. "
            "Put an sdrt_segmenter trained on it before the transformer; see docs/training.md."
        )
    by_doc = zip(model.attrs["get_spans"](docs), outlines_of(docs, parser_of()), strict=True)
    spans = [(span, outline) for own, outline in by_doc for span in own]
    encoded: Any = stock.huggingface_tokenize(model.tokenizer, [span.text for span, _ in spans])
    pairs = zip(spans, encoded.encodings, strict=True)
    return np.stack([aligned(row, [outline], span.start_char) for (span, outline), row in pairs])


def _convert_inputs(model: Model, pieces: Any, is_train: bool) -> tuple[ArgsKwargs, Callable]:
    inputs, backprop = stock._convert_transformer_inputs(model, pieces, is_train)
    if (features := _FEATURES.get()) is not None:
        ids = inputs.kwargs["input_ids"]
        inputs.kwargs["discourse"] = torch.from_numpy(features[:, : ids.shape[1]]).to(ids.device)
    return inputs, backprop
