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
    pairs = enumerate(zip(chosen, rationales, strict=True))
    scores = [_f1(found, gold, f"row {row}") for row, (found, gold) in pairs if np.any(gold)]
    return float(np.mean(scores)) if scores else None


def _f1(chosen: ArrayLike, rationale: ArrayLike, place: str) -> float:
    found, gold = np.asarray(chosen, dtype=bool), np.asarray(rationale, dtype=bool)
    if found.shape != gold.shape:
        raise ValueError(
            f"rationales, {place}: {gold.size} marks for {found.size} words. "
            "Give one 0 or 1 for each word between spaces."
        )
    return float(2 * np.sum(found & gold) / (found.sum() + gold.sum()))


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
    check_lengths(attention=attention, rationales=rationales)
    rows = enumerate(zip(attention, rationales, strict=True))
    f1s = [f1 for row, pair in rows for f1 in rationale_f1s(*pair, threshold, f"row {row}")]
    return summarise_f1s(f1s, threshold)


def rationale_f1s(
    attention: ArrayLike, rationale: ArrayLike, threshold: float, place: str
) -> list[float]:
    """Those two F1s for one text, or none if it has no rationale."""
    if not np.isfinite(np.asarray(attention, dtype=float)).all():
        raise ValueError(f"attention, {place}: a weight is not a finite number.")
    if not np.any(rationale):
        return []
    choices = top_words(attention), words_above(attention, threshold)
    return [_f1(chosen, rationale, place) for chosen in choices]


def summarise_f1s(f1s: Sequence[float], threshold: float) -> dict[str, Any]:
    """The means of what `rationale_f1s` gave, laid end to end."""
    top, above = np.reshape(f1s, (-1, 2)).mean(0).tolist() if f1s else (None, None)
    return {
        "n": len(f1s) // 2,
        "top_five_f1": top,
        "threshold_f1": above,
        "threshold": threshold,
        "reason": None if f1s else "no text has a rationale",
    }
