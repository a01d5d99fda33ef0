"""Turns whatever scores texts into one shape: a dict of our labels for each text."""

import math
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language

from ..labels import LABELS
from .names import is_harmless, our_label

Scorer = Callable[[list[str]], Sequence[float] | Sequence[Mapping[str, float]]]
LabelScorer = Callable[[list[str]], list[dict[str, float]]]

SPECS = "detoxify, detoxify:MODEL_OR_CHECKPOINT, hf:NAME_OR_FOLDER[#CLASS] or baseline:FOLDER"


def load_scorer(spec: str) -> LabelScorer:
    """Load the scorer that a string names. See `SPECS`."""
    kind, _, name = spec.partition(":")
    if kind == "detoxify":
        from .detoxify import load_detoxify, wrap_detoxify

        return wrap_detoxify(load_detoxify(name or "original"))
    if kind == "hf" and name:
        from .huggingface import load_classifier

        name, _, toxic_label = name.partition("#")
        return load_classifier(name, toxic_label or None)
    if kind == "baseline" and name:
        from ..baselines.baseline import Baseline

        return as_scorer(Baseline.load(Path(name)))
    raise ValueError(f"Unknown scorer {spec!r}. Use {SPECS}.")


def as_scorer(scorer: Any) -> LabelScorer:
    """Adapt a pipeline, a spec, a Detoxify, a Hugging Face model or pipeline, or a callable."""
    if isinstance(scorer, str):
        return load_scorer(scorer)
    if isinstance(scorer, Language):
        from ..pipeline.loading import scoring_pipes

        run = scoring_pipes(scorer)
        return lambda texts: [doc._.toxicity for doc in run(texts)]
    if is_instance(scorer, "detoxify", "Detoxify"):
        from .detoxify import wrap_detoxify

        return wrap_detoxify(scorer)
    if is_instance(scorer, "transformers.modeling_utils", "PreTrainedModel"):
        from .huggingface import wrap_classifier

        return wrap_classifier(scorer)
    if is_instance(scorer, "transformers.pipelines", "TextClassificationPipeline"):
        from .huggingface import wrap_classifier

        return wrap_classifier(scorer.model, scorer.tokenizer)
    if hasattr(scorer, "predict_proba") and _has_toxic_class_first(scorer):
        return as_scorer(lambda texts: [row[0] for row in scorer.predict_proba(texts)])
    # A scikit-learn classifier has both, and its `predict` gives verdicts in place of scores.
    method = getattr(scorer, "predict_proba", getattr(scorer, "predict", None))
    function = scorer if callable(scorer) else method
    if not callable(function):
        raise TypeError(
            f"A {type(scorer).__name__} cannot score texts. Pass a pipeline, a function from a "
            f"list of texts to their scores, or one of: {SPECS}."
        )
    return lambda texts: _read_scores(function(list(texts)), len(texts)) if len(texts) else []


def is_instance(value: Any, module: str, name: str) -> bool:
    """Without importing the module: if nobody has, the value is not one of its objects."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def _has_toxic_class_first(classifier: Any) -> bool:
    """scikit-learn sorts its classes, which puts "hate" before "normal"."""
    names = [str(name) for name in getattr(classifier, "classes_", ())]
    if len(names) != 2:
        return False
    return is_harmless(names[1]) or bool(our_label(names[0]) and not our_label(names[1]))


def _read_scores(output: Any, count: int) -> list[dict[str, float]]:
    if isinstance(output, Mapping):  # by label, as Detoxify's `predict` answers
        columns = [_as_list(column) for column in output.values()]
        output = [dict(zip(output, row, strict=True)) for row in zip(*columns, strict=True)]
    rows = _as_list(output)
    if len(rows) != count:
        raise ValueError(
            f"The scorer returned {len(rows)} scores for {count} texts. It must return one a text."
        )
    return [_read_row(row, index) for index, row in enumerate(rows)]


def _as_list(values: Any) -> list[Any]:
    if hasattr(values, "tolist"):
        values = values.tolist()
    return list(values) if hasattr(values, "__iter__") else [values]


def _read_row(row: Any, index: int) -> dict[str, float]:
    if isinstance(row, Mapping):
        scores = {label: value for name, value in row.items() if (label := our_label(str(name)))}
    else:  # one score, or the probabilities of the harmless and the toxic class
        values = _as_list(row)
        scores = {"toxicity": values[-1]} if len(values) in (1, 2) else {}
    try:
        scores = {label: float(value) for label, value in scores.items()}
    except (TypeError, ValueError):
        scores = {}
    if not scores or isinstance(row, str) or not all(map(math.isfinite, scores.values())):
        raise ValueError(
            f"The scorer returned {row!r:.80} for the text at index {index}. It must return a "
            f"finite number, or a dict of them under the names {', '.join(LABELS)}."
        )
    return scores
