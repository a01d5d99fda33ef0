"""Whether a second model shifts a group's AUCs by more or less than it shifts the overall AUC."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from .bootstrap import AUCS, Flags, Floats, Rows, ranks, resample_metrics
from .columns import as_labels, as_scores, check_lengths
from .metrics import class_sizes, estimate, why_undefined

MIN_RESAMPLES = 100
MIN_CLASS_ROWS = 5


def compare_models(
    labels: Iterable[Any],
    baseline: Iterable[float],
    scores: Iterable[float],
    members: Mapping[str, Rows],
    *,
    resamples: int = 1000,
    seed: int = 0,
    alpha: float = 0.05,
) -> dict[str, Any]:
    """Test, for each group t and AUC b, H0: b0_t - b0 = bc_t - bc, on paired resamples.

    Under "groups", each AUC has `shift` (`scores` less `baseline`), `excess` (that, less
    "overall_shift"), `p_value`, `p_adjusted` (Holm, over the groups) and `significant`.
    Where there is no test these three are None, and where there is no AUC the entry is None;
    the group's "reasons" say why.
    """
    flags, old, new = as_labels(labels), as_scores(baseline, "baseline"), as_scores(scores)
    check_lengths(labels=flags, baseline=old, scores=new)
    check_resamples(resamples)
    (old_overall, old_groups), (new_overall, new_groups) = (
        resample_metrics(flags, model, members, resamples=resamples, seed=seed)
        for model in (old, new)
    )
    overall_shift = new_overall[0] - old_overall[0]
    spreads = _spreads(flags, old, new)
    groups: dict[str, dict[str, Any]] = {
        name: {"n": len(rows), **dict.fromkeys(AUCS), "reasons": {}}
        for name, rows in members.items()
    }
    for column, metric in enumerate(AUCS):
        tested = []
        shifts = new_groups[:, column] - old_groups[:, column]
        for (name, rows), shift in zip(members.items(), shifts, strict=True):
            group, sizes = groups[name], list(class_sizes(flags, rows, metric).values())
            if not min(sizes):
                group["reasons"][metric] = why_undefined(flags, rows, metric)
                continue
            excess = shift - overall_shift
            group[metric] = {"shift": estimate(shift), "excess": estimate(excess)}
            group[metric] |= dict.fromkeys(("p_value", "p_adjusted", "significant"))
            if min(sizes) < MIN_CLASS_ROWS:
                group["reasons"][metric] = f"a test needs {MIN_CLASS_ROWS} rows in each class"
                continue
            group[metric]["p_value"] = _p_value(excess, sizes, spreads)
            tested.append(group[metric])
        for test, adjusted in zip(tested, holm([test["p_value"] for test in tested]), strict=True):
            test |= {"p_adjusted": adjusted, "significant": adjusted < alpha}
    return {"alpha": alpha, "overall_shift": estimate(overall_shift), "groups": groups}


def check_resamples(resamples: int) -> None:
    if resamples < MIN_RESAMPLES:
        raise ValueError(f"Comparing models needs {MIN_RESAMPLES} resamples, not {resamples}.")


def holm(p_values: list[float]) -> list[float]:
    """Holm's step-down adjustment, which holds however the tests depend on each other."""
    order = np.argsort(p_values)
    scaled = np.array(p_values)[order] * np.arange(len(order), 0, -1)
    return np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(order)].tolist()


def _spreads(labels: Flags, old: Floats, new: Floats) -> list[tuple[float, int]]:
    """For positives, then negatives: the variance of a row's part in the shift, and their number.

    A row's part in an AUC is the share of the other class below it: DeLong's placement.
    """

    def placements(scores: Floats, own: Flags) -> Floats:
        others = np.sort(scores[~own])
        return np.mean(ranks(others, scores[own]), axis=0) / len(others)

    if labels.all() or not labels.any():
        return []
    return [
        (float(np.var(placements(new, own) - placements(old, own))), int(own.sum()))
        for own in (labels, ~labels)
    ]


def _p_value(excess: Floats, sizes: list[int], spreads: list[tuple[float, int]]) -> float:
    """Two-sided, from the bootstrap variance. Student's t allows for a small class.

    A small group that both models order perfectly shows no variance in any resample. So the
    variance is at least that of a random group with as many positives and negatives.
    """
    from scipy.special import stdtr

    of_random_group = sum(
        spread * (1 / size - 1 / total)
        for size, (spread, total) in zip(sizes, spreads, strict=True)
    )
    variance = max(float(np.nanvar(excess[1:], ddof=1)), of_random_group, 1e-18)
    return float(2 * stdtr(min(sizes) - 1, -abs(excess[0]) / np.sqrt(variance)))
