"""How good and how fair one model is, and what it lost against the full one."""

from typing import Any

import numpy as np

from ..extras import require
from ..fairness.bootstrap import AUCS
from ..fairness.calibration import calibration_error
from ..fairness.columns import group_rows
from ..fairness.comparison import compare_models
from ..fairness.explanations import explanation_metrics, tune_threshold
from ..fairness.metrics import bias_metrics
from .corpus import Corpus, Example, labels_of
from .predictions import Predictions
from .store import Outcome

CALIBRATION_BINS = 15


def measure(outcome: Outcome, full: Outcome, corpus: Corpus, split: str) -> dict[str, Any]:
    """Under "figures", single numbers, or None with an entry in "reasons". "bias" is by group.

    "against_full" is the paired comparison, and None for the full model itself.
    """
    examples, predictions = getattr(corpus, split), getattr(outcome, split)
    labels, members = labels_of(examples), group_rows(example.groups for example in examples)
    bias = bias_metrics(labels > 0, predictions.toxicity, members)
    threshold = tune_threshold(*_explained(outcome.val, corpus.val))
    words = explanation_metrics(*_explained(predictions, examples), threshold=threshold)
    figures = {
        **classification_figures(predictions.probabilities, labels),
        "top_five_f1": words["top_five_f1"],
        "threshold_f1": words["threshold_f1"],
        **{name: (bias["power_mean"][name] or {}).get("value") for name in AUCS},
    }
    reasons = dict(bias["power_mean"]["reasons"])
    if words["reason"]:
        reasons |= dict.fromkeys(("top_five_f1", "threshold_f1"), words["reason"])

    comparison = None
    if outcome.run != full.run:
        before = getattr(full, split)
        comparison = compare_models(labels > 0, before.toxicity, predictions.toxicity, members)
        old = classification_figures(before.probabilities, labels)
        figures |= {f"{name}_change": figures[name] - value for name, value in old.items()}
        changed = before.probabilities.argmax(1) != predictions.probabilities.argmax(1)
        figures["verdicts_changed"] = float(changed.mean())
    return {
        "figures": figures,
        "reasons": reasons,
        "attention_threshold": threshold,
        "bias": bias,
        "against_full": comparison,
    }


def classification_figures(probabilities: np.ndarray, labels: np.ndarray) -> dict[str, Any]:
    """Macro F1, the mean probability of the chosen class, and the expected calibration error."""
    chosen, confidence = probabilities.argmax(1), probabilities.max(1)
    f1_score = require("sklearn.metrics", "train").f1_score
    return {
        "macro_f1": float(f1_score(labels, chosen, average="macro")),
        "confidence": float(confidence.mean()),
        "calibration_error": calibration_error(chosen == labels, confidence, CALIBRATION_BINS),
    }


def _explained(predictions: Predictions, examples: list[Example]) -> tuple[list[Any], list[Any]]:
    """The attention and the rationales of the toxic texts."""
    attention = predictions.attention_by_text(examples)
    toxic = np.flatnonzero(labels_of(examples))
    return [attention[row] for row in toxic], [examples[row].rationale for row in toxic]
