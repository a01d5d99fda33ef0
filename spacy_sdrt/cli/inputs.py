"""Where `analyze` and `rank` get their rows, and how they end."""

import sys
from collections.abc import Iterator, Sequence
from itertools import chain
from os.path import exists
from pathlib import Path

import typer

from ..batch.stream import Tally
from ..files import Row, read_rows, refuse_overwrite
from ..files.reading import STDIN, SUFFIXES, text_problem
from ..files.writing import output_format
from .errors import Status, warn

_DOCTYPE = b"<!doctype html>"
_DATA_SUFFIXES = (*SUFFIXES, "xlsx", "xls", "ods", "docx", "pdf", "gz", "zip")


def choose_source(texts: list[str] | None, source: str | None) -> str | None:
    """What to read, or None for the arguments. With neither, a pipe on standard input."""
    if texts and source:
        raise ValueError("Give texts or --input, not both.")
    if texts == [STDIN] or not (texts or source or sys.stdin.isatty()):
        return STDIN
    if not texts and not source:
        raise ValueError("Give one or more texts in quotes, or --input FILE.")
    for text in texts or []:
        is_path = text.rpartition(".")[2].lower() in _DATA_SUFFIXES or text.endswith("/")
        # Unlike Path.exists, this takes a text of any length.
        if is_path and text.strip("./") and exists(text):  # noqa: PTH110
            raise ValueError(f"{text} is a file or folder. To read it, give --input {text}")
    return source


def open_rows(
    texts: list[str] | None,
    source: str | None,
    text_column: str,
    format: str | None,
    encoding: str,
    columns: Sequence[str] = (),
) -> Iterator[Row]:
    """The rows, with the first already read: a wrong column is refused before a model loads."""
    if source is None:
        if columns:
            raise ValueError(f"There is no column {columns[0]!r} without --input FILE.")
        numbered = enumerate(texts or [], 1)
        return (Row(f"text {n}", {text_column: text}, text_problem(text)) for n, text in numbered)
    rows = read_rows(
        source, text_column=text_column, columns=columns, format=format, encoding=encoding
    )
    return chain([next(rows)], rows)


def check_output(output: Path | None, source: str | None) -> None:
    """Refuse an output that could not be written, before the work."""
    if output:
        output_format(output)
        refuse_overwrite(output, source)


def check_page(page: Path | None, source: str | None) -> None:
    """The same for --html, which is easily taken for a switch that an input follows."""
    if not page:
        return
    refuse_overwrite(page, source)
    if page.exists() and page.suffix.lower() not in (".html", ".htm"):
        with page.open("rb") as file:
            if file.read(len(_DOCTYPE)) not in (b"", _DOCTYPE):
                raise ValueError(f"--html would replace {page}. To read it, give --input {page}")


def finish(tally: Tally, output: Path | None) -> None:
    """Say what was written and what needs attention, and exit if some rows were bad."""
    if output:
        warn(f"Wrote {tally.rows:,} {'row' if tally.rows == 1 else 'rows'} to {output}.")
    if tally.foreign:
        warn(f"{tally.foreign:,} of {tally.rows:,} texts are in an unsupported language.")
    if tally.bad:
        warn(f"{tally.bad:,} of {tally.rows:,} rows could not be read.")
        raise typer.Exit(Status.BAD_ROWS)
