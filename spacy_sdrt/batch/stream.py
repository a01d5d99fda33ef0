"""Feeds rows to a pipeline a batch at a time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import TYPE_CHECKING

from ..files import Row
from ..files.reading import length_problem
from ..files.rows import TEXT, Record
from ..files.writing import to_json
from ..text.vocabulary import bounded_vocabulary
from .records import describe

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

BATCH_ROWS = 128
_BATCH_CHARACTERS = 200_000
_PROBE = "She said that Muslims are idiots, but I think that is a stupid lie."
# What these pipes hold of a file that their config only names.
_READ_FROM_FILES = {"bias_auditor": "terms", "sdrt_semantics": "cfg"}


@dataclass
class Stream:
    """A pipeline and the column that it reads."""

    nlp: "Language"
    text_column: str = TEXT
    batch_rows: int = BATCH_ROWS

    def batches(self, rows: Iterable[Row]) -> Iterator[list[tuple[Row, "Doc | None"]]]:
        """Rows with their Docs, None for a bad one. A Doc is valid only until the next batch."""
        for batch in self._split(rows):
            texts = [row[self.text_column] for row in batch if not row.problem]
            with bounded_vocabulary(self.nlp):
                docs = iter(list(self.nlp.pipe(texts)))
                yield [(row, None if row.problem else next(docs)) for row in batch]

    def docs(self, rows: Iterable[Row]) -> Iterator[tuple[Row, "Doc | None"]]:
        """The same, one row at a time."""
        for batch in self.batches(rows):
            yield from batch

    def fingerprint(self) -> str:
        """A value that differs when the weights, the pipes or their settings do."""
        result = describe(self.nlp(_PROBE))
        held = [
            getattr(pipe, _READ_FROM_FILES[factory])
            for name, pipe in self.nlp.pipeline
            if (factory := self.nlp.pipe_factories[name]) in _READ_FROM_FILES
        ]
        parts = [self.text_column, self.nlp.config["components"], held, result]
        return sha256(to_json(parts).encode()).hexdigest()

    def _split(self, rows: Iterable[Row]) -> Iterator[list[Row]]:
        batch: list[Row] = []
        size = 0
        for row in rows:
            text = "" if row.problem else row[self.text_column]
            row.problem = row.problem or length_problem(text, self.nlp.max_length)
            batch.append(row)
            size += len(text)
            if len(batch) >= self.batch_rows or size >= _BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch


@dataclass
class Tally:
    """Counts rows, and reports each bad one as it passes."""

    report: Callable[[str], None]
    rows: int = 0
    bad: int = 0
    foreign: int = 0

    def count(self, result: Record) -> None:
        self.rows += 1
        self.foreign += result.get("language_supported") is False
        if result.get("error"):
            self.bad += 1
            self.report(result["error"])
