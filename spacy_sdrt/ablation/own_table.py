"""A task from a user's own tables of texts."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..files import read_rows
from ..hf import DiscourseTokenizer
from ..hf.inputs import Row
from .store import file_digest
from .task import Measures, Subject, Task, whole


@dataclass
class OwnTable(Task):
    """Classification with a `label_column`, text to text with a `target_column`, or else an LM."""

    train: str
    dev: str
    text_column: str = "text"
    label_column: str | None = None
    target_column: str | None = None
    max_tokens: int = 256

    def identity(self) -> dict[str, Any]:
        return super().identity() | {"contents": [file_digest(self.train), file_digest(self.dev)]}

    def head(self) -> tuple[str, dict[str, Any]]:
        if self.label_column:
            return "SequenceClassification", {"id2label": dict(enumerate(self._classes))}
        return "Seq2SeqLM" if self.target_column else "CausalLM", {}

    def rows(self, encode: DiscourseTokenizer, split: str) -> list[Row]:
        path = self.train if split == "train" else self.dev
        targets = _column(path, self.target_column) if self.target_column else None
        texts = _column(path, self.text_column)
        rows = encode.rows(texts, targets=targets, truncation=True, max_length=self.max_tokens)
        if self.label_column:
            labels = map(self._classes.index, _column(path, self.label_column))
            return [row | {"labels": label} for row, label in zip(rows, labels, strict=True)]
        return [{"labels": row["input_ids"]} | row for row in rows]

    def measure(self, subject: Subject) -> Measures:
        return {"dev loss": whole(self.dev_loss(subject, self.rows(subject.encode, "dev")))}

    @cached_property
    def _classes(self) -> list[str]:
        assert self.label_column
        classes = {
            name for path in (self.train, self.dev) for name in _column(path, self.label_column)
        }
        if len(classes) < 2:
            raise ValueError(
                f"The column {self.label_column!r} needs two or more different labels."
            )
        return sorted(classes)


def _column(path: str, name: str) -> list[str]:
    cells = []
    for row in read_rows(path, text_column=None, columns=[name]):
        if row.problem:
            raise ValueError(row.complaint)
        if row[name] is None or not (cell := str(row[name]).strip()):
            raise ValueError(f"{row.place}: the column {name!r} is empty. Fill or remove the row.")
        cells.append(cell)
    return cells
