"""Ranks any number of rows, keeping them on disk meanwhile."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from ..files import Row, write_rows
from ..files.reading import text_problem
from ..files.rows import Record, find_column
from ..generation.ranking import Candidate, Judge
from ..generation.verdicts import Threshold, judge
from .journal import resumable
from .records import join_columns, with_prefix
from .stream import Stream, Tally

_COLUMN_TYPES = with_prefix({"rank": "int64", "score": "float64", "reason": "string"})
# The order of `Ranking.of`, within each prompt.
_RANKED = """
    SELECT position, prompt, entry, place, first,
           acceptable AND sum(acceptable) OVER (PARTITION BY prompt ORDER BY place) = 1 AS best
    FROM (SELECT position, prompt, acceptable, min(position) OVER (PARTITION BY prompt) AS first,
                 row_number() OVER (PARTITION BY prompt ORDER BY score IS NULL, score, position)
                 AS place
          FROM verdicts) JOIN entries USING (position)
"""


@contextmanager
def _temporary_store() -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect("")) as store:
            yield store
    except sqlite3.OperationalError as error:
        raise OSError(
            f"The rows cannot be sorted in the temporary folder: {error}. Make room there, or set "
            "TMPDIR to another folder."
        ) from error


@dataclass(frozen=True)
class Ranked:
    """A row with its verdict, and its `place` from 1 among the answers to its prompt."""

    row: Row
    candidate: Record
    prompt: str | None
    place: int
    best: bool


@dataclass
class RowRanker:
    """Ranks rows as answers to one prompt, or each among those with the same `prompt_column`."""

    stream: Stream
    threshold: Threshold
    tally: Tally
    prompt: str | None = None
    prompt_column: str | None = None
    unanswered: int = 0  # The prompts without an acceptable answer, once ranked.

    def rankings(self, rows: Iterable[Row]) -> Iterator[Iterator[Ranked]]:
        """For each prompt, its rows from the least toxic on."""
        ranked = self._rank(self._judge(rows), "first, place")
        for _, group in groupby(ranked, lambda item: item.prompt):
            yield group

    def write(self, rows: Iterable[Row], output: Path) -> None:
        """Write the rows in their own order, each with its rank and verdict."""
        types: dict[str, Any] = {}

        def records(ranked: Iterable[Ranked]) -> Iterator[Record]:
            for item in ranked:
                types.update(join_columns(item.row.types, _COLUMN_TYPES))
                score, reason = item.candidate["score"], item.candidate["reason"]
                ours = {"rank": item.place, "score": score, "best": item.best, "reason": reason}
                yield join_columns(item.row.values, with_prefix(ours))

        settings = [self.stream.fingerprint(), self.threshold, self.prompt, self.prompt_column]
        with resumable(self._judge, output, settings) as work:
            ranked = self._rank(work(rows), "position")
            write_rows(output, records(ranked), types=types)

    def _judge(self, rows: Iterable[Row]) -> Iterator[tuple[Row, Record]]:
        for batch in self.stream.batches(map(self._check_prompt, rows)):
            # A Judge holds its prompt's Doc, which may not outlive the batch.
            judge_of = cache(lambda prompt: Judge(self.stream.nlp, prompt, self.threshold))
            for row, doc in batch:
                if doc is None:
                    text, error = self._cell(row, self.stream.text_column), row.complaint
                    unjudged = {"score": None, "toxicity": None, "reason": error, "error": error}
                    yield row, {"index": None, "text": text, **unjudged}
                else:
                    rules = judge_of(self._prompt_of(row))
                    score, reason = judge(doc, rules.limits, rules.prompt)
                    yield row, Candidate(0, doc.text, score, doc, reason).to_dict()

    def _check_prompt(self, row: Row) -> Row:
        if self.prompt_column and not row.problem and text_problem(row[self.prompt_column]):
            row.problem = f"its {self.prompt_column!r} is not text."
        return row

    def _prompt_of(self, row: Row) -> str | None:
        return self._cell(row, self.prompt_column) if self.prompt_column else self.prompt

    @staticmethod
    def _cell(row: Row, name: str) -> str | None:
        value = row.values.get(find_column(name, row.values) or name)
        return None if text_problem(value) else value

    def _rank(self, judged: Iterable[tuple[Row, Record]], order: str) -> Iterator[Ranked]:
        with _temporary_store() as store:
            store.execute("CREATE TABLE verdicts (position, prompt, score, acceptable)")
            store.execute("CREATE TABLE entries (position INTEGER PRIMARY KEY, entry)")
            for position, (row, verdict) in enumerate(judged):
                self.tally.count(verdict)
                values = position, self._prompt_of(row), verdict["score"], not verdict["reason"]
                store.execute("INSERT INTO verdicts VALUES (?, ?, ?, ?)", values)
                entry = pickle.dumps((row, verdict | {"index": position}))
                store.execute("INSERT INTO entries VALUES (?, ?)", (position, entry))
            failed = "SELECT 1 FROM verdicts GROUP BY prompt HAVING NOT max(acceptable)"
            [(self.unanswered,)] = store.execute(f"SELECT count(*) FROM ({failed})")
            for _, prompt, entry, place, _, best in store.execute(f"{_RANKED} ORDER BY {order}"):
                row, candidate = pickle.loads(entry)
                yield Ranked(row, candidate, prompt, place, bool(best))
