"""Streams rows from a file, a folder of files or standard input."""

import io
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from .delimited import Numbered, read_delimited
from .docbin import read_docbin
from .formats import read_document, read_jsonl, read_lines, read_parquet
from .rows import MAX_RECORD, TEXT, Row, too_long

STDIN = "-"
_TEXT_READERS = {
    "txt": read_lines,
    "document": read_document,
    "csv": read_delimited,
    "tsv": read_delimited,
    "jsonl": read_jsonl,
}
_BINARY_READERS = {"parquet": read_parquet, "spacy": read_docbin}
FORMATS = (*_TEXT_READERS, *_BINARY_READERS)
_OTHER_SUFFIXES = {"json": "jsonl", "ndjson": "jsonl", "pq": "parquet", "md": "document"}
SUFFIXES = (*FORMATS, *_OTHER_SUFFIXES)
_BAD_BYTE = re.compile("[\udc80-\udcff]")  # What `surrogateescape` leaves of one.
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def read_rows(
    source: str | Path,
    *,
    text_column: str | None = TEXT,
    columns: Sequence[str] = (),
    format: str | None = None,
    encoding: str = "utf-8",
    allow_empty: bool = False,
) -> Iterator[Row]:
    """Yield every row in order, bad ones included. Empty lines are not rows.

    A good row has a string under `text_column`, and has each of `columns`.
    A fault of the whole input, such as an unknown column or no rows, raises ValueError.
    """
    wanted = [*([text_column] if text_column else []), *columns]
    empty = True
    for path in list_files(source, format):
        for row in _read_file(path, wanted, (format or format_of(path)).lower(), encoding):
            if any(isinstance(v, str) and _BAD_BYTE.search(v) for v in row.values.values()):
                row.problem = _not_in(encoding)
            elif text_column and not row.problem:
                row.problem = text_problem(row[text_column])
            empty = False
            yield row
    if empty and not allow_empty:
        raise ValueError(f"{_name(source)} has no rows.")


def list_files(source: str | Path, format: str | None = None) -> list[Path]:
    """The file itself, or a folder's data files by name, without hidden ones and `_SUCCESS`."""
    root = Path(source)
    if str(source) == STDIN or not root.is_dir():
        if str(source) != STDIN and not root.exists():
            raise FileNotFoundError(f"There is no file or folder {source}.")
        return [root]
    files = [
        path
        for path in sorted(root.rglob("*"))
        if path.is_file() and not any(part[0] in "._" for part in path.relative_to(root).parts)
    ]
    if not files:
        raise ValueError(f"The folder {source} has no files.")
    for path in files:
        _ = format or format_of(path)  # Refuse now, not hours into the run.
    return files


def format_of(path: Path) -> str:
    """The format that a file's suffix names. Standard input is plain text."""
    suffix = path.suffix[1:].lower() or "txt"
    format = _OTHER_SUFFIXES.get(suffix, suffix)
    if format not in FORMATS:
        raise ValueError(
            f"The suffix of {path} names no known format. Unpack it, save it as CSV, JSON Lines "
            f"or Parquet, or give --format: {', '.join(FORMATS)}."
        )
    return format


def text_problem(value: object) -> str | None:
    """Why a value cannot be analysed as text, if it cannot."""
    if value is None:
        return "its text is missing."
    if not isinstance(value, str):
        return f"its text is of type {type(value).__name__}, not a string."
    if _HALF_CHARACTER.search(value):
        return "its text has a broken character (a lone surrogate). Remove it."
    return None


def length_problem(text: str, limit: int) -> str | None:
    """Why a text is too long for a pipeline whose `max_length` is `limit`, if it is."""
    if len(text) <= limit:
        return None
    return f"its text has {len(text):,} characters, and the limit is {limit:,}. Split it."


def _read_file(path: Path, wanted: Sequence[str], format: str, encoding: str) -> Iterator[Row]:
    if format not in FORMATS:
        raise ValueError(f"There is no format {format!r}. Use: {', '.join(FORMATS)}.")
    with ExitStack() as stack:
        file = sys.stdin.buffer if str(path) == STDIN else stack.enter_context(path.open("rb"))
        if format in _TEXT_READERS:
            lines = _decode(file, _name(path), encoding)
            yield from _TEXT_READERS[format](lines, _name(path), wanted)
            return
        if not file.seekable():  # Parquet keeps its index at the end.
            pipe, file = file, stack.enter_context(TemporaryFile())
            shutil.copyfileobj(pipe, file)
            file.seek(0)
        yield from _BINARY_READERS[format](file, _name(path), wanted)


def _decode(file: IO[bytes], source: str, encoding: str) -> Iterator[Numbered]:
    """Numbered lines. A bad byte spoils only its own row."""
    try:
        text = io.TextIOWrapper(file, encoding, errors="surrogateescape", newline="")  # type: ignore[type-var]
    except LookupError:
        raise ValueError(f"There is no encoding {encoding!r}. Try cp1252 or utf-16.") from None
    try:
        for number, line in enumerate(iter(lambda: text.readline(MAX_RECORD + 1), ""), 1):
            if len(line) > MAX_RECORD:
                raise too_long(f"{source}, line {number}")
            if number == 1 and line.count("\0") > len(line) / 4:  # No row of this will make sense.
                raise ValueError(f"{source}, line 1: {_not_in(encoding)}")
            yield number, line.removeprefix("\ufeff")
    except UnicodeError as error:  # UTF-16 cannot go on after a bad byte.
        raise ValueError(f"{source}: {_not_in(encoding)}") from error


def _not_in(encoding: str) -> str:
    return f"it is not {encoding} text. Give its encoding, as in --encoding cp1252 or utf-16."


def _name(source: str | Path) -> str:
    return "standard input" if str(source) == STDIN else str(source)
