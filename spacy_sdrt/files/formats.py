"""Rows from plain text, JSON Lines and Parquet."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from typing import IO

from .delimited import Numbered
from .rows import MAX_RECORD, TEXT, Row, absent_columns, no_such_column, too_long

_PARQUET_BATCH = 1024
_WHOLE_JSON = re.compile(r'\s*(\[\s*([{"]|$)|\{\s*$)')  # An array, or an indented object.


def read_lines(lines: Iterator[Numbered], source: str, wanted: Sequence[str]) -> Iterator[Row]:
    """One text for each line that is not blank."""
    _require_no_columns(source, wanted)
    for number, line in lines:
        if line.strip():
            yield Row(f"{source}, line {number}", {TEXT: line.rstrip("\r\n")})


def read_document(lines: Iterator[Numbered], source: str, wanted: Sequence[str]) -> Iterator[Row]:
    """The whole input as one text."""
    _require_no_columns(source, wanted)
    text = io.StringIO(newline="")
    for _, line in lines:
        text.write(line)
        if text.tell() > MAX_RECORD:
            raise too_long(source)
    yield Row(source, {TEXT: text.getvalue()})


def read_jsonl(lines: Iterator[Numbered], source: str, wanted: Sequence[str]) -> Iterator[Row]:
    """One object, or one bare string, for each line that is not blank."""
    filled = ((number, line) for number, line in lines if line.strip())
    for index, (number, line) in enumerate(filled):
        if index == 0 and _WHOLE_JSON.match(line):
            raise ValueError(
                f"{source} is one JSON array or indented JSON, and JSON Lines has an object a "
                "line. Convert it, for example with: jq -c '.[]'"
            )
        place = f"{source}, line {number}"
        try:
            # Python writes NaN for a missing value, which JSON lacks.
            record = json.loads(line, parse_constant=lambda _: None)
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", error)
            problem = f"it is not JSON ({reason}). Write one whole object a line."
            yield Row(place, {"unread": line.strip()}, problem)
            continue
        if isinstance(record, str):
            record = {TEXT: record}
        if not isinstance(record, dict):
            yield Row(place, {"unread": line.strip()}, "it is not an object. Write one a line.")
        elif absent := absent_columns(wanted, list(record)):
            keys = ", ".join(map(repr, list(record)[:30]))
            yield Row(place, record, f"it has no key {absent[0]!r}. Its keys are: {keys}.")
        else:
            yield Row(place, record)


def read_parquet(file: IO[bytes], source: str, wanted: Sequence[str]) -> Iterator[Row]:
    """The rows of a Parquet file, a batch at a time."""
    import pyarrow
    import pyarrow.parquet

    try:
        table = pyarrow.parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        if absent := absent_columns(wanted, table.schema_arrow.names):
            raise no_such_column(source, absent[0], table.schema_arrow.names)
        types = {column.name: column.type for column in table.schema_arrow}
        batches = table.iter_batches(_PARQUET_BATCH)
        records = (record for batch in batches for record in batch.to_pylist())
        for number, record in enumerate(records, 1):
            yield Row(f"{source}, row {number}", record, types=types)
    except (pyarrow.ArrowException, OSError, UnicodeError) as error:
        raise ValueError(f"{source} is not a whole Parquet file: {error}") from error


def _require_no_columns(source: str, wanted: Sequence[str]) -> None:
    if absent := absent_columns(wanted, [TEXT]):
        raise ValueError(
            f"{source} is read as plain text, which has no column {absent[0]!r}. "
            "If it is a table, give --format csv, tsv or jsonl."
        )
