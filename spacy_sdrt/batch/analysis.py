"""Analyses rows, and writes them with their results."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..files import Row, write_rows
from ..files.rows import TEXT, Record, find_column
from ..files.writing import output_format
from .journal import resumable
from .records import (
    COLUMN_TYPES,
    MEANING_TYPES,
    describe,
    describe_failure,
    join_columns,
    summarise,
)
from .stream import Stream, Tally

if TYPE_CHECKING:
    from spacy.tokens import Doc


def result_of(stream: Stream, row: Row, doc: "Doc | None") -> Record:
    """The results of a good row, or the error of a bad one."""
    if doc is None:
        return describe_failure(row.complaint, semantics=_has_semantics(stream))
    return describe(doc)


def _has_semantics(stream: Stream) -> bool:
    from ..pipeline.loading import has_semantics

    return has_semantics(stream.nlp)


def json_record(row: Row, result: Record, text_column: str) -> Record:
    """The row's columns with the whole result, and its text once."""
    theirs = dict(row.values)
    if find_column(text_column, theirs) == TEXT:
        result = result | {TEXT: theirs.pop(TEXT)}
    return join_columns(theirs, result)


def write_analysis(stream: Stream, rows: Iterable[Row], output: Path, tally: Tally) -> None:
    """Write every row in order: with the whole result in JSON Lines, or a summary in a table."""
    whole = output_format(output) == "jsonl"
    types: dict[str, Any] = {}
    ours = COLUMN_TYPES | (MEANING_TYPES if _has_semantics(stream) else {})

    def analyse(rows: Iterable[Row]) -> Iterator[tuple[Row, Record]]:
        return ((row, result_of(stream, row, doc)) for row, doc in stream.docs(rows))

    def records(results: Iterable[tuple[Row, Record]]) -> Iterator[Record]:
        for row, result in results:
            tally.count(result)
            types.update(join_columns(row.types, ours))
            if whole:
                yield json_record(row, result, stream.text_column)
            else:
                yield join_columns(row.values, summarise(result))

    with resumable(analyse, output, stream.fingerprint()) as work:
        write_rows(output, records(work(rows)), types=types)
