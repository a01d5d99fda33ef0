"""How well attention agrees with rationales, word by word."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .bootstrap import Flags
from .columns import check_lengths

TOP_WORDS = 5
_THRESHOLDS = tuple(step / 10 for step in range(1, 31))


def top_words(attention: ArrayLike, k: int = TOP_WORDS) -> Flags:
    """Mark the k most attended words. Of tied words the earlier wins."""
    weights = np.asarray(attention, dtype=float)
    chosen = np.zeros(len(weights), dtype=bool)
    chosen[np.argsort(-weights, kind="stable")[:k]] = True
    return chosen


def words_above(attention: ArrayLike, threshold: float = 1.0) -> Flags:
    """Mark the words with more than `threshold` times an even share of the attention."""
    weights = np.asarray(attention, dtype=float)
    return weights * len(weights) > threshold * weights.sum()


def token_f1(chosen: Sequence[ArrayLike], rationales: Sequence[ArrayLike]) -> float | None:
    """The mean F1 over the texts that have a rationale, or None if none has."""
    check_lengths(attention=chosen, rationales=rationales)
    scores = []
    for row, (found, gold) in enumerate(zip(chosen, rationales, strict=True)):
        found, gold = np.asarray(found, dtype=bool), np.asarray(gold, dtype=bool)
        if not gold.any():
            continue
        if found.shape != gold.shape:
            raise ValueError(
                f"rationales, row {row}: {gold.size} marks for {found.size} words. "
                "Give one 0 or 1 for each word between spaces."
            )
        scores.append(2 * np.sum(found & gold) / (found.sum() + gold.sum()))
    return float(np.mean(scores)) if scores else None


def tune_threshold(
    attention: Sequence[ArrayLike],
    rationales: Sequence[ArrayLike],
    candidates: Iterable[float] = _THRESHOLDS,
) -> float:
    """The threshold for `words_above` with the best token F1. Use validation data."""
    return max(
        candidates,
        key=lambda value: token_f1([words_above(row, value) for row in attention], rationales) or 0,
    )


def explanation_metrics(
    attention: Sequence[ArrayLike], rationales: Sequence[ArrayLike], *, threshold: float = 1.0
) -> dict[str, Any]:
    """Token F1 of the five most attended words, and of the words above the threshold."""
    for row, weights in enumerate(attention):
        if not np.isfinite(np.asarray(weights, dtype=float)).all():
            raise ValueError(f"attention, row {row}: a weight is not a finite number.")
    top = token_f1([top_words(row) for row in attention], rationales)
    above = token_f1([words_above(row, threshold) for row in attention], rationales)
    return {
        "n": sum(bool(np.any(rationale)) for rationale in rationales),
        "top_five_f1": top,
        "threshold_f1": above,
        "threshold": threshold,
        "reason": "no text has a rationale" if top is None else None,
    }
