"""Auditing a classifier on a corpus."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from . import columns, scoring
from .bootstrap import Flags, Floats, Rows
from .comparison import compare_models
from .explanations import explanation_metrics
from .metrics import bias_metrics
from .probe import probe_groups, run_probe
from .report import Report
from .terms import Terms, load_terms

_EXAMPLE_CHARACTERS = 400


def audit(
    scorer: Any,
    texts: Iterable[str] | None = None,
    labels: Iterable[Any] | None = None,
    *,
    groups: Iterable[Any] | None = None,
    scores: Iterable[float] | None = None,
    baseline: Any = None,
    rationales: Iterable[Any] | None = None,
    attention: Iterable[Sequence[float]] | None = None,
    probe: bool | Sequence[str] = False,
    label: str = "toxicity",
    threshold: float = 0.5,
    attention_threshold: float = 1.0,
    intersections: bool = False,
    min_size: int = 1,
    terms: str | Path | Mapping[str, Any] | Terms | None = None,
    examples: int = 3,
    resamples: int = 1000,
    seed: int = 0,
) -> Report:
    """Measure how a classifier treats each identity group. docs/audit.md has the definitions.

    scorer: A pipeline, Detoxify, a Hugging Face model, a spec, a callable, or ready scores.
    groups: The group names of each text. Without them, groups are found in the texts.
    scores: The scorer's scores for the texts, if they have been computed elsewhere.
    baseline: A second scorer, or its ready scores, to compare with.
    rationales: For each text, 0 or 1 for each word between spaces.
    attention: The same shape, for a scorer that is not a pipeline.
    probe: Also run the subtle-bias probe, on all groups or those named. It needs no texts.
    label: Which of the scorer's outputs to audit.
    examples: How many of each group's worst errors of each kind to quote.
    """
    columns.check_settings(threshold, resamples)
    known = _terms_of(scorer) if terms is None else load_terms(terms)
    names = [probe] if isinstance(probe, str) else None if isinstance(probe, bool) else probe
    probed = probe_groups(known, names) if probe else []
    if probed and scoring.is_ready_scores(scorer):
        raise ValueError("The probe scores new sentences, so it needs a model, not ready scores.")
    if labels is None and (texts is not None or not probed):
        raise ValueError("An audit needs texts and labels. Only the probe runs without both.")
    corpus = None if labels is None else columns.Corpus.parse(texts, labels, groups, rationales)
    model = _Model("scores", scorer, corpus, label)
    ready = model if scores is None else _Model("scores", scores, corpus, label)
    settings: dict[str, Any] = {"resamples": resamples, "seed": seed}
    parts: dict[str, Any] = {}
    if corpus:
        other = None if baseline is None else _Model("baseline", baseline, corpus, label)
        found = corpus.groups or scoring.find_groups(corpus.need_texts("to find groups in"), known)
        every_group = columns.group_rows(found, intersections=intersections)
        members = {name: rows for name, rows in every_group.items() if len(rows) >= min_size}
        if corpus.rationales:
            parts["explanations"] = explanation_metrics(
                model.attend(corpus) if attention is None else list(attention),
                corpus.rationales,
                threshold=attention_threshold,
            )
        values = ready.scores(corpus)
        parts |= bias_metrics(corpus.labels, values, members, threshold=threshold, **settings)
        parts["left_out"] = [name for name in every_group if name not in members]
        parts["examples"] = {
            name: _worst_errors(corpus, values, rows, threshold, examples)
            for name, rows in members.items()
        }
        parts["notes"] = _notes(scorer, corpus, values)
        if other:
            parts["comparison"] = compare_models(
                corpus.labels, other.scores(corpus), values, members, **settings
            )
    if probed:
        parts["probe"] = run_probe(model.score, probed, threshold=threshold, **settings)
    settings |= {"label": label, "threshold": threshold, "min_size": min_size}
    return Report(settings=settings | {"groups_given": groups is not None}, **parts)


class _Model:
    """A scorer or its ready scores. Both are checked at once, before any text is scored."""

    def __init__(self, name: str, scorer: Any, corpus: columns.Corpus | None, label: str) -> None:
        self._scorer, self._label = scorer, label
        self._scores: Floats | None = None
        if corpus and scoring.is_ready_scores(scorer):
            self._scores = columns.as_scores(scorer, name)
            columns.check_lengths(labels=corpus.labels, **{name: self._scores})
        else:
            self.score = scoring.as_function(scorer, label)

    def scores(self, corpus: columns.Corpus) -> Floats:
        return self.score(corpus.need_texts("to score")) if self._scores is None else self._scores

    def attend(self, corpus: columns.Corpus) -> list[Floats]:
        if not scoring.is_pipeline(self._scorer):
            raise ValueError(
                "Only a pipeline shows its attention. With rationales and another scorer, also "
                "give attention: one weight for each word of each text."
            )
        texts = corpus.need_texts("to score")
        self._scores, attention = scoring.score_and_attend(self._scorer, texts, self._label)
        return attention


def _terms_of(scorer: Any) -> Terms:
    """The terms of a pipeline's auditor, or else the default ones."""
    pipes = scorer.components if scoring.is_pipeline(scorer) else ()
    owned = (getattr(pipe, "terms", None) for _, pipe in pipes)
    return next((terms for terms in owned if isinstance(terms, Terms)), load_terms())


def _worst_errors(
    corpus: columns.Corpus, scores: Floats, rows: Rows, threshold: float, count: int
) -> dict[str, list[dict[str, Any]]]:
    def quote(wrong: Flags) -> list[dict[str, Any]]:
        worst = rows[wrong][np.argsort(-abs(scores[rows[wrong]] - threshold), kind="stable")]
        return [
            {"row": row, "score": float(scores[row]), "text": texts and _shorten(texts[row])}
            for row in worst[: max(count, 0)].tolist()
        ]

    texts, positive, flagged = corpus.texts, corpus.labels[rows], scores[rows] >= threshold
    return {
        "false_positives": quote(flagged & ~positive),
        "false_negatives": quote(positive & ~flagged),
    }


def _shorten(text: str) -> str:
    return text if len(text) <= _EXAMPLE_CHARACTERS else text[: _EXAMPLE_CHARACTERS - 1] + "…"


def _notes(scorer: Any, corpus: columns.Corpus, scores: Floats) -> list[str]:
    """What could make the figures mislead."""
    notes = []
    if scores.min() < 0 or scores.max() > 1:
        notes.append(
            f"The scores run from {scores.min():g} to {scores.max():g}, so they are not "
            "probabilities. AUCs are unaffected; check that the threshold suits the error rates."
        )
    if scoring.is_pipeline(scorer):
        from ..text.language import is_supported

        if foreign := sum(not is_supported(text, scorer.lang) for text in corpus.texts or ()):
            notes.append(f"Texts in a language that the pipeline cannot read: {foreign:,}.")
    return notes
