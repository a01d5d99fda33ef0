"""The comparison on Jigsaw."""

import hashlib
import json
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rich import box
from rich.table import Table

from ..corpora.toxicity import read_source
from ..extras import require
from ..scorers.adapters import LabelScorer
from .baseline import FORMAT_VERSION, Baseline
from .training import Recipe, train

Row = dict[str, float]
TIMED_TEXTS = 300
_COLUMNS = {
    "accuracy": ("accuracy", ".4f"),
    "micro_f1": ("micro F1", ".4f"),
    "macro_f1": ("macro F1", ".4f"),
    "auc": ("AUC", ".4f"),
    "texts_a_second": ("texts/s", ",.0f"),
}


class Labelled(NamedTuple):
    texts: list[str]
    labels: list[bool]


@dataclass(frozen=True)
class Jigsaw:
    """`held_out` is a fifth of the training comments that come at their natural toxic rate."""

    train: Labelled
    held_out: Labelled

    @classmethod
    def read(cls, corpora: Path) -> "Jigsaw":
        splits = (read_source(corpora, "jigsaw", split) for split in ("train", "dev"))
        return cls(
            *(
                Labelled([r.text for r in records], [r.labels["toxicity"] > 0.5 for r in records])
                for records in splits
            )
        )


def quality(scorer: LabelScorer, jigsaw: Jigsaw) -> Row:
    """Verdicts are taken at 0.5, with no tuning."""
    metrics = require("sklearn.metrics", "train")
    texts, labels = jigsaw.held_out
    scores = np.array([found["toxicity"] for found in scorer(texts)])
    return {
        "accuracy": metrics.accuracy_score(labels, scores > 0.5),
        "micro_f1": metrics.f1_score(labels, scores > 0.5, average="micro"),
        "macro_f1": metrics.f1_score(labels, scores > 0.5, average="macro"),
        "auc": metrics.roc_auc_score(labels, scores),
    }


def speed(scorer: LabelScorer, jigsaw: Jigsaw) -> Row:
    texts = jigsaw.held_out.texts[:TIMED_TEXTS]
    scorer(texts[:8])  # The first call pays for loading, which is not scoring time.
    start = time.perf_counter()
    scorer(texts)
    return {"texts_a_second": len(texts) / (time.perf_counter() - start)}


def baseline_row(config: Path, jigsaw: Jigsaw, folder: Path) -> Row:
    """Train, save and measure a baseline, unless `folder` has it for this config and data."""
    recipe = Recipe.read(config)
    made_from = json.dumps([FORMAT_VERSION, asdict(recipe), asdict(jigsaw)], sort_keys=True)
    saved = folder / f"row-{hashlib.sha256(made_from.encode()).hexdigest()[:12]}.json"
    if not saved.exists():
        baseline = train(recipe, *jigsaw.train)
        for stale in folder.glob("row-*.json"):
            stale.unlink()
        baseline.save(folder)
        saved.write_text(json.dumps(quality(baseline, jigsaw)))
    # Timed afresh, so that all the speeds in a table come from one machine at one time.
    return {**json.loads(saved.read_text()), **speed(Baseline.load(folder), jigsaw)}


def as_table(rows: dict[str, Row]) -> Table:
    table = Table("model", *(heading for heading, _ in _COLUMNS.values()), box=box.MARKDOWN)
    for name, row in rows.items():
        table.add_row(name, *(format(row[key], style) for key, (_, style) in _COLUMNS.items()))
    return table
