"""Measured figures, and the Markdown table that shows them beside their targets."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from ..extras import require


class Figure(NamedTuple):
    """`value` is None where the data leave it undefined."""

    name: str
    value: float | None
    at_least: float | None = None
    at_most: float | None = None

    @property
    def target(self) -> str:
        if self.at_least is None and self.at_most is None:
            return ""
        bound = f"≤ {self.at_most:g}" if self.at_least is None else f"≥ {self.at_least:g}"
        low, high = self.at_least or -np.inf, self.at_most or np.inf
        return bound if self.value is not None and low <= self.value <= high else f"{bound}, missed"


def auc(labels: Any, scores: Any) -> float | None:
    metrics = require("sklearn.metrics", "train")
    return float(metrics.roc_auc_score(labels, scores)) if len(set(labels)) == 2 else None


def share(values: Any) -> float | None:
    return float(np.mean(values)) if len(values) else None


def markdown(ours: Iterable[Figure], others: Mapping[str, Iterable[Figure]]) -> str:
    columns = [{figure.name: figure.value for figure in figures} for figures in others.values()]
    rows = [["measure", *others, "spacy-sdrt", "target"], ["---"] * (len(others) + 3)]
    for figure in ours:
        values = [*(column.get(figure.name) for column in columns), figure.value]
        cells = ["" if value is None else f"{value:.3f}" for value in values]
        rows.append([figure.name, *cells, figure.target])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
