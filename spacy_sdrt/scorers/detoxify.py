"""The Detoxify package's models as scorers."""

import pickle
import tempfile
from pathlib import Path
from typing import Any

import torch
from thinc.util import get_torch_default_device

from ..extras import require
from .huggingface import label_columns, sigmoid_readout
from .windowed import WindowedClassifier

HUB_WEIGHTS = "unitary/toxic-bert"


def load_detoxify(model: str = "original") -> Any:
    """A `Detoxify` for one of its model names, which it downloads, or for a checkpoint file."""
    package = require("detoxify.detoxify", "detoxify")
    device = get_torch_default_device()
    if model in package.MODEL_URLS:
        return package.Detoxify(model, device=device)
    if not Path(model).is_file():
        raise ValueError(
            f"{model!r} is neither a checkpoint file nor one of Detoxify's models: "
            f"{', '.join(package.MODEL_URLS)}."
        )
    try:
        # Detoxify unpickles without limits, and a saved pipeline's config can name any file.
        torch.load(model, map_location="meta", weights_only=True)
    except (pickle.UnpicklingError, RuntimeError, EOFError) as error:
        raise ValueError(
            f"{model} is not a checkpoint of plain values and tensors, so loading it could run "
            "code. If you trust it, save its `config` and `state_dict` alone with torch.save."
        ) from error
    return package.Detoxify(checkpoint=model, device=device)


def wrap_detoxify(detoxify: Any) -> WindowedClassifier:
    """Score as `detoxify.predict` does, but in batches and without cutting a text off."""
    readout = sigmoid_readout(label_columns(detoxify.class_names))
    return WindowedClassifier(detoxify.model, detoxify.tokenizer, readout)


def write_hub_checkpoint(path: Path) -> None:
    """Save the weights of unitary/toxic-bert as a checkpoint that Detoxify can load."""
    transformers = require("transformers", "detoxify")
    model = transformers.BertForSequenceClassification.from_pretrained(HUB_WEIGHTS)
    classes = [model.config.id2label[i] for i in range(model.config.num_labels)]
    architecture = {
        "model_type": HUB_WEIGHTS,
        "model_name": "BertForSequenceClassification",
        "tokenizer_name": "BertTokenizer",
        "num_classes": len(classes),
    }
    config = {"dataset": {"args": {"classes": classes}}, "arch": {"args": architecture}}
    torch.save({"config": config, "state_dict": model.state_dict()}, path)


def from_hub_weights() -> Any:
    """The real `Detoxify` class with the weights of unitary/toxic-bert."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "toxic-bert.ckpt"
        write_hub_checkpoint(path)
        return load_detoxify(str(path))
