"""Time `spacy_sdrt.audit` beside Fairlearn's MetricFrame bootstrap on the same scored rows.

Both give each group's AUC and two error rates with intervals; `audit` adds BPSN and BNSP.
Fairlearn runs fewer resamples, and its time is scaled up to the same number.
"""

from time import perf_counter

import numpy as np
import typer
from fairlearn.metrics import MetricFrame
from sklearn.metrics import roc_auc_score

import spacy_sdrt


def time_fairlearn(
    labels: np.ndarray, scores: np.ndarray, groups: np.ndarray, resamples: int
) -> tuple[float, MetricFrame]:
    # The rates are plain NumPy, which is quicker than Fairlearn's own functions.
    metrics = {
        "auc": roc_auc_score,
        "fpr": lambda y, s: np.mean(np.asarray(s)[np.asarray(y) == 0] >= 0.5),
        "fnr": lambda y, s: np.mean(np.asarray(s)[np.asarray(y) == 1] < 0.5),
    }
    start = perf_counter()
    frame = MetricFrame(
        metrics=metrics,
        y_true=labels,
        y_pred=scores,
        sensitive_features=groups,
        n_boot=resamples,
        ci_quantiles=[0.025, 0.975],
        random_state=0,
    )
    return perf_counter() - start, frame


def main(
    rows: int = 100_000, groups: int = 20, resamples: int = 1000, fairlearn_resamples: int = 30
) -> None:
    rng = np.random.default_rng(0)
    labels = (rng.random(rows) < 0.3).astype(int)
    scores = 1 / (1 + np.exp(1 - 2 * labels - rng.normal(size=rows)))
    names = np.array([f"group {index}" for index in range(groups)])[rng.integers(groups, size=rows)]
    listed = [[name] for name in names.tolist()]

    audit = spacy_sdrt.audit
    start = perf_counter()
    report = audit(scores, None, labels, groups=listed, resamples=resamples)
    ours = perf_counter() - start
    fixed, _ = time_fairlearn(labels, scores, names, 1)
    timed, frame = time_fairlearn(labels, scores, names, fairlearn_resamples)
    theirs = fixed + (timed - fixed) * (resamples - 1) / (fairlearn_resamples - 1)

    apart = max(
        abs(report.groups[name]["subgroup_auc"]["value"] - auc)
        for name, auc in frame.by_group["auc"].items()
    )
    print(f"{rows:,} rows, {groups} groups, {resamples:,} resamples")
    print(f"spacy_sdrt.audit  {ours:.2f} s")
    print(f"MetricFrame       {theirs:.1f} s (scaled from {fairlearn_resamples} in {timed:.1f} s)")
    print(f"ratio             {theirs / ours:.0f}; subgroup AUCs differ by {apart:.0e} at most")


if __name__ == "__main__":
    typer.run(main)
