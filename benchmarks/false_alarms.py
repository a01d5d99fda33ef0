"""Simulate how often the paired test finds a group's shift significant when none is special."""

import numpy as np
import typer

from spacy_sdrt.fairness.bootstrap import AUCS
from spacy_sdrt.fairness.comparison import compare_models

ROWS = 2000
# Each group's share of the rows, the share of toxic rows, and how far apart the classes score.
CASES = {
    "ten groups of 200, AUC 0.86": ([0.1] * 10, 0.5, 1.5),
    "ten groups of 30 to 300, 85% toxic, AUC 0.86": (np.linspace(0.015, 0.15, 10), 0.85, 1.5),
    "twenty groups of 40, AUC 0.98": ([0.02] * 20, 0.5, 3.0),
    "ten groups of 200, AUC 0.98": ([0.1] * 10, 0.5, 3.0),
    "twenty groups of 14, AUC 0.86": ([0.007] * 20, 0.5, 1.5),
}


def main(trials: int = 400, resamples: int = 200) -> None:
    """The second model is noisier for everyone, so the overall AUC does shift."""
    print("| case | subgroup | BPSN | BNSP |\n| --- | --- | --- | --- |")
    for case, (shares, toxic, distance) in CASES.items():
        alarms = np.zeros(len(AUCS))
        for seed in range(trials):
            rng = np.random.default_rng([seed, 1])
            labels = rng.random(ROWS) < toxic
            members = {str(i): np.flatnonzero(rng.random(ROWS) < s) for i, s in enumerate(shares)}
            baseline = distance * labels + rng.normal(size=ROWS)
            scores = baseline + 0.7 * rng.normal(size=ROWS)
            found = compare_models(
                labels, baseline, scores, members, resamples=resamples, seed=seed
            )
            tests = found["groups"].values()
            alarms += [
                any(t[metric] and t[metric]["significant"] for t in tests) for metric in AUCS
            ]
        print(f"| {case} | {' | '.join(f'{rate:.1%}' for rate in alarms / trials)} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
