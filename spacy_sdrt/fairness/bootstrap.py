"""Every group's AUCs and error rates, on the data and on its bootstrap resamples.

A resample only changes how often each row counts. So rows are sorted once, and an AUC becomes a
weighted count of rightly ordered pairs, in time linear in the rows.
"""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from .progress import progress_bar

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Rows = NDArray[np.intp]
AUCS = ("subgroup_auc", "bpsn_auc", "bnsp_auc")
RATES = ("false_positive_rate", "false_negative_rate")
_BLOCK_CELLS = 800_000  # rows times resamples at a time: small enough to stay in the CPU's cache


def resample_metrics(
    labels: Flags,
    scores: Floats,
    members: Mapping[str, Rows],
    *,
    threshold: float = 0.5,
    resamples: int,
    seed: int,
) -> tuple[Floats, Floats]:
    """The overall AUC and `RATES`, shape (3, R), and each group's `AUCS + RATES`, (G, 5, R).

    Column 0 is the data itself. The others are resamples, which depend only on the seed and the
    number of rows, so two models' columns are paired. An undefined value is NaN.
    """
    everyone = _Sample(np.arange(len(labels)), labels, scores, threshold)
    groups = [_Sample(rows, labels, scores, threshold, everyone) for rows in members.values()]
    overall, by_group = [], []
    with np.errstate(invalid="ignore"), progress_bar(resamples + 1, "resamples") as bar:
        for weights in _weights(len(labels), resamples, seed):
            whole = _Tally(everyone, weights)
            overall.append([whole.auc(), *whole.rates()])
            tallies = (_Tally(group, weights) for group in groups)
            values = [[part.auc(), *part.aucs_against(whole), *part.rates()] for part in tallies]
            by_group.append(np.reshape(values, (len(groups), len(AUCS + RATES), len(weights))))
            bar.update(len(weights))
    return np.concatenate(overall, axis=-1), np.concatenate(by_group, axis=-1)


def _weights(size: int, resamples: int, seed: int) -> Iterator[Floats]:
    """Blocks of shape (resamples, rows): how often each row is drawn."""
    yield np.ones((1, size))
    rng = np.random.default_rng(seed)
    step = max(1, _BLOCK_CELLS // size)
    for done in range(0, resamples, step):
        block = np.empty((min(step, resamples - done), size))
        for counts in block:
            counts[:] = np.bincount(rng.integers(size, size=size), minlength=size)
        yield block


class _Sample:
    """Some rows, as positives and negatives in order of score, ranked among each other."""

    def __init__(
        self,
        rows: Rows,
        labels: Flags,
        scores: Floats,
        threshold: float,
        everyone: "_Sample | None" = None,
    ) -> None:
        rows = rows[np.argsort(scores[rows], kind="stable")]
        self.positives: Rows = rows[labels[rows]]
        self.negatives: Rows = rows[~labels[rows]]
        high, low = scores[self.positives], scores[self.negatives]
        self.missed, self.passed = np.searchsorted(high, threshold), np.searchsorted(low, threshold)
        self.among_own_negatives = ranks(low, high)
        if everyone:
            self.among_all_negatives = ranks(scores[everyone.negatives], high)
            self.among_all_positives = ranks(scores[everyone.positives], low)


def ranks(ordered: Floats, scores: Floats) -> tuple[Rows, Rows]:
    """How many of `ordered` lie below each score, and how many at or below it."""
    return np.searchsorted(ordered, scores, "left"), np.searchsorted(ordered, scores, "right")


class _Tally:
    """A sample under a block of weights. Every result has one value a resample."""

    def __init__(self, sample: _Sample, weights: Floats) -> None:
        self.sample = sample
        self.positive_weights = weights.take(sample.positives, axis=1)
        self.negative_weights = weights.take(sample.negatives, axis=1)
        self.positives_below = _running_total(self.positive_weights)
        self.negatives_below = _running_total(self.negative_weights)
        self.positives, self.negatives = self.positives_below[:, -1], self.negatives_below[:, -1]
        self.right = _wins(self.positive_weights, self.negatives_below, sample.among_own_negatives)

    def auc(self) -> Floats:
        return self.right / (self.positives * self.negatives)

    def aucs_against(self, whole: "_Tally") -> tuple[Floats, Floats]:
        """BPSN and BNSP. Background pairs are those with everyone, less the group's own."""
        sample = self.sample
        wrong = _wins(self.negative_weights, whole.positives_below, sample.among_all_positives)
        bpsn = whole.positives * self.negatives - wrong - self.right
        bnsp = (
            _wins(self.positive_weights, whole.negatives_below, sample.among_all_negatives)
            - self.right
        )
        return (
            bpsn / ((whole.positives - self.positives) * self.negatives),
            bnsp / ((whole.negatives - self.negatives) * self.positives),
        )

    def rates(self) -> tuple[Floats, Floats]:
        flagged = self.negatives - self.negatives_below[:, self.sample.passed]
        missed = self.positives_below[:, self.sample.missed]
        return flagged / self.negatives, missed / self.positives


def _running_total(weights: Floats) -> Floats:
    totals = np.zeros((len(weights), weights.shape[1] + 1))
    np.cumsum(weights, axis=1, out=totals[:, 1:])
    return totals


def _wins(weights: Floats, rivals_below: Floats, places: tuple[Rows, Rows]) -> Floats:
    """The weight of the pairs in which a row outscores a rival. A tie counts half."""
    below, up_to = (np.einsum("rn,rn->r", weights, rivals_below.take(r, axis=1)) for r in places)
    return (below + up_to) / 2
