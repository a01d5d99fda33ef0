"""Any Hugging Face sequence classifier as a scorer."""

from collections.abc import Sequence
from typing import Any

import torch
from thinc.util import get_torch_default_device

from ..extras import require
from .names import is_harmless, our_label
from .windowed import Readout, WindowedClassifier


def load_classifier(name: str, toxic_label: str | None = None) -> WindowedClassifier:
    """Load a classifier by hub name or folder. `toxic_label` names its class for `toxicity`."""
    transformers = require("transformers", "transformers")
    model, loading = transformers.AutoModelForSequenceClassification.from_pretrained(
        name, dtype=torch.float32, output_loading_info=True
    )
    if loading["missing_keys"]:
        raise ValueError(
            f"{name} is not a trained classifier: it has no weights for "
            f"{min(loading['missing_keys'])}, so its scores would be random. "
            "Name a fine-tuned model, such as unitary/toxic-bert."
        )
    return wrap_classifier(model.to(get_torch_default_device()), toxic_label=toxic_label)


def wrap_classifier(
    model: Any, tokenizer: Any = None, *, toxic_label: str | None = None
) -> WindowedClassifier:
    """Wrap a loaded classifier. Its tokenizer is by default the one saved with it."""
    readout = _choose_readout(model.config, toxic_label)
    if tokenizer is None:
        transformers = require("transformers", "transformers")
        tokenizer = transformers.AutoTokenizer.from_pretrained(model.name_or_path)
    return WindowedClassifier(model, tokenizer, readout)


def sigmoid_readout(columns: dict[str, int]) -> Readout:
    return lambda logits: {label: logits[:, i].sigmoid() for label, i in columns.items()}


def label_columns(names: Sequence[str]) -> dict[str, int]:
    """The column of each of our labels among a classifier's classes."""
    return {label: i for i, name in enumerate(names) if (label := our_label(name))}


def _choose_readout(config: Any, toxic_label: str | None) -> Readout:
    names = [config.id2label[i] for i in range(config.num_labels)]
    columns = label_columns(names)
    harmless = [i for i, name in enumerate(names) if is_harmless(name)]
    if toxic_label in names:
        columns["toxicity"] = names.index(toxic_label)
    elif toxic_label is None and names in (["LABEL_0"], ["LABEL_0", "LABEL_1"]):
        columns["toxicity"] = len(names) - 1
    elif toxic_label is not None or not columns:
        raise ValueError(
            f"Cannot tell which class of {config.name_or_path} means toxic. Its classes are "
            f"{', '.join(names)}. Name one: hf:{config.name_or_path}#{names[-1]}"
        )

    if config.problem_type == "regression":
        return lambda logits: {label: logits[:, i].clamp(0, 1) for label, i in columns.items()}
    # Older multi-label models state no problem type, but then no class is left for harmless text.
    overlapping = config.problem_type is None and len(columns) > 2 and not harmless
    if config.problem_type == "multi_label_classification" or len(names) == 1 or overlapping:
        return sigmoid_readout(columns)

    def softmax_readout(logits: torch.Tensor) -> dict[str, torch.Tensor]:
        classes = logits.softmax(-1)
        scores = {label: classes[:, i] for label, i in columns.items()}
        if harmless and toxic_label is None:  # hate is toxic too, not only "offensive"
            scores["toxicity"] = (1 - classes[:, harmless].sum(-1)).clamp(min=0)
        return scores

    return softmax_readout
