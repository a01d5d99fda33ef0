"""Bias metrics on arrays: subgroup, BPSN and BNSP AUC (Borkan et al., 2019) and error rates."""

from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

import numpy as np

from .bootstrap import AUCS, RATES, Flags, Floats, Rows, resample_metrics
from .columns import as_labels, as_scores, check_lengths, check_settings

POWER = -5
CONFIDENCE = 0.95
FEW_ROWS = 10  # with fewer rows in a class, a bootstrap interval is too narrow to trust
_NEEDS = {
    "subgroup_auc": ("positive rows", "negative rows"),
    "bpsn_auc": ("positive rows outside the group", "negative rows"),
    "bnsp_auc": ("positive rows", "negative rows outside the group"),
    "auc": ("positive rows", "negative rows"),
    "false_positive_rate": ("negative rows",),
    "false_negative_rate": ("positive rows",),
}


class Estimate(TypedDict):
    """A value and its 95% percentile bootstrap interval, which is None without resamples."""

    value: float
    low: float | None
    high: float | None


def bias_metrics(
    labels: Iterable[Any],
    scores: Iterable[float],
    members: Mapping[str, Rows],
    *,
    threshold: float = 0.5,
    resamples: int = 1000,
    seed: int = 0,
) -> dict[str, Any]:
    """Metrics under "overall", "groups" and "power_mean". `members` comes from `group_rows`.

    A score at or above the threshold is flagged. Each metric is an `Estimate`, or None with an
    entry under "reasons" beside it.
    """
    flags, values = as_labels(labels), as_scores(scores)
    check_lengths(labels=flags, scores=values)
    check_settings(threshold, resamples)
    overall, by_group = resample_metrics(
        flags, values, members, threshold=threshold, resamples=resamples, seed=seed
    )
    groups = {
        name: _describe(flags, rows, dict(zip(AUCS + RATES, draws, strict=True)))
        for (name, rows), draws in zip(members.items(), by_group, strict=True)
    }
    means = {
        metric: estimate(power_mean(by_group[:, column])) for column, metric in enumerate(AUCS)
    }
    reasons = {metric: "it is defined for no group" for metric in AUCS if means[metric] is None}
    everyone = np.arange(len(flags))
    return {
        "overall": _describe(flags, everyone, dict(zip(("auc", *RATES), overall, strict=True))),
        "groups": groups,
        "power_mean": {**means, "reasons": reasons},
    }


def power_mean(values: Floats, power: float = POWER) -> Floats:
    """The generalised mean along the first axis, leaving out NaN. It leans to the lowest value."""
    with np.errstate(divide="ignore", invalid="ignore"):
        mean = np.nansum(values**power, axis=0) / np.sum(~np.isnan(values), axis=0)
        return mean ** (1 / power)


def estimate(draws: Floats) -> Estimate | None:
    """Summarise a value, `draws[0]`, by those of its resamples in which it is defined."""
    if np.isnan(draws[0]):
        return None
    resampled = draws[1:][~np.isnan(draws[1:])]
    tail = (1 - CONFIDENCE) / 2
    low, high = np.quantile(resampled, [tail, 1 - tail]).tolist() if len(resampled) else [None] * 2
    return {"value": float(draws[0]), "low": low, "high": high}


def class_sizes(labels: Flags, rows: Rows, metric: str) -> dict[str, int]:
    """The number of rows of each kind that a group's metric rests on, positives first."""
    positives, all_positives = np.count_nonzero(labels[rows]), np.count_nonzero(labels)
    sizes = {
        "positive rows": positives,
        "negative rows": len(rows) - positives,
        "positive rows outside the group": all_positives - positives,
        "negative rows outside the group": len(labels) - all_positives - len(rows) + positives,
    }
    return {kind: int(sizes[kind]) for kind in _NEEDS[metric]}


def why_undefined(labels: Flags, rows: Rows, metric: str) -> str:
    missing = [kind for kind, size in class_sizes(labels, rows, metric).items() if not size]
    return f"there are no {' and no '.join(missing)}"


def _describe(labels: Flags, rows: Rows, draws: Mapping[str, Floats]) -> dict[str, Any]:
    positives = int(labels[rows].sum())
    estimates = {metric: estimate(values) for metric, values in draws.items()}
    return {
        "n": len(rows),
        "positives": positives,
        "negatives": len(rows) - positives,
        "few_rows": min(positives, len(rows) - positives) < FEW_ROWS,
        **estimates,
        "reasons": {
            metric: why_undefined(labels, rows, metric)
            for metric, value in estimates.items()
            if value is None
        },
    }
