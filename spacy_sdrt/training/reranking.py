"""Fit the weights with which a sentence's readings are compared."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from ..corpora.ewt import Sentence
from ..semantics.readings import FEATURES, Analysis, features

# The parser's own ranking, which the fit starts from and is drawn towards.
PARSER_ONLY = {name: float(name == "heads") for name in FEATURES}


def fit_reranker(readings: Sequence[tuple[Sentence, list[Analysis]]]) -> dict[str, float]:
    """The log-linear model under which each sentence's best readings are likeliest."""
    cases = []
    for gold, analyses in readings:
        merits = np.array([_merit(analysis, gold) for analysis in analyses])
        if merits.min() < merits.max():
            cases.append((np.array([features(each) for each in analyses]), merits == merits.max()))
    return fit_log_linear(cases, PARSER_ONLY)


def fit_log_linear(
    cases: Sequence[tuple[np.ndarray, np.ndarray]], start: dict[str, float]
) -> dict[str, float]:
    """Weights near `start`, from each case's features by option and flags on its right options."""
    prior = np.array(list(start.values()))

    def cost(weights: np.ndarray) -> float:
        scored = [(table @ weights, best) for table, best in cases]
        misfit = sum(logsumexp(scores) - logsumexp(scores[best]) for scores, best in scored)
        return float(misfit + np.square(weights - prior).sum())

    return dict(zip(start, minimize(cost, prior, tol=1e-2).x.round(3).tolist(), strict=True))


def _merit(analysis: Analysis, gold: Sentence) -> int:
    """Right attachments, plus right arguments, minus wrong ones."""
    arcs = zip(analysis.heads, analysis.labels, gold.heads, gold.labels, strict=True)
    frames = gold.frames or {}
    return sum((head, label) == tuple(true) for head, label, *true in arcs) + sum(
        1 if role[:3] in frames[predicate] else -1
        for predicate, frame in analysis.frames.items()
        for role in frame
    )
