"""The toxicity corpora that are plain tables, described by their files and columns."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from ..extras import require
from ..labels import LABELS
from ..records import Record
from .files import find, missing

_WORDS = {"hate": 1, "nothate": 0, "sexist": 1, "not sexist": 0, "Toxic": 1, "Not Toxic": 0}


@dataclass(frozen=True)
class Table:
    """`files` has patterns by split. `columns` maps the names that files use onto ours.

    Rows whose `split` column names another split are left out. `given` are the labels of a row
    whose file has no column for them.
    """

    folder: str
    files: Mapping[str, tuple[str, ...]]
    columns: Mapping[str, str]
    given: Mapping[str, float] = field(default_factory=dict)

    def read(self, root: Path, split: str) -> list[Record]:
        folder, patterns = root / self.folder, self.files.get(split, ())
        paths = [path for pattern in patterns for path in find(folder, pattern)]
        if patterns and not paths:
            raise missing(folder, " or ".join(patterns))
        rows = [row for path in paths for row in read_table(path)]
        return [self.record(row) for row in rows if row.get("split", split) == split]

    def record(self, row: dict[str, Any]) -> Record:
        row = {self.columns.get(name, name): value for name, value in row.items()}
        labels = {name: float(_WORDS.get(row[name], row[name])) for name in LABELS if name in row}
        spans = _ranges(json.loads(row["spans"])) if "spans" in row else None
        return Record(row["text"], {**self.given, **labels}, spans=spans)


def read_table(path: Path, **settings: Any) -> list[dict[str, Any]]:
    table = require("pandas", "train").read_csv(path, dtype=str, na_filter=False, **settings)
    return list(table.to_dict("records"))


def _ranges(offsets: list[int]) -> list[tuple[int, int]]:
    runs = groupby(enumerate(offsets), key=lambda item: item[1] - item[0])
    return [(run[0][1], run[-1][1] + 1) for run in (list(items) for _, items in runs)]


JIGSAW = Table(
    "jigsaw_toxic",
    {"train": ("kaggle_train_*.csv", "train.csv"), "test": ("kaggle_test_balanced.csv",)},
    {
        "comment_text": "text",
        "toxic": "toxicity",
        "labels": "toxicity",
        "severe_toxic": "severe_toxicity",
        "identity_hate": "identity_attack",
    },
)
_HATE = {"label": "identity_attack"}
_DYNAHATE = "Dynamically*.csv"
_EDOS = ("edos_labelled_aggregated.csv",)
TABLES = {
    "civil_comments": Table(
        "civil_comments",
        {"train": ("balanced_short.csv", "toxic_only.csv", "train.csv")},
        {"comment_text": "text", "toxic": "toxicity", "target": "toxicity"},
        given={"toxicity": 1.0},
    ),
    "toxic_spans": Table(
        "toxic_spans",
        {"train": ("tsd_train.csv",), "dev": ("tsd_trial.csv",), "test": ("tsd_test.csv",)},
        {},
        given={"toxicity": 1.0},
    ),
    "wiki_context": Table(
        "wiki_context_toxicity", {"train": ("gn.csv", "gc.csv")}, {"label": "toxicity"}
    ),
    "surge": Table("surge_toxicity", {"train": ("toxicity_en.csv",)}, {"is_toxic": "toxicity"}),
    "dynahate": Table(
        "dynahate", {name: (f"{name}.csv", _DYNAHATE) for name in ("train", "dev", "test")}, _HATE
    ),
    "measuring_hate_speech": Table("measuring_hate_speech", {"train": ("train_*.csv",)}, _HATE),
    "edos": Table("edos", {"train": _EDOS}, {"label_sexist": "identity_attack"}),
    "hatemoji": Table(
        "hatemoji", {"train": ("HatemojiBuild_train.csv",)}, {"label_gold": "identity_attack"}
    ),
}
