"""Writes files whole or not at all, and never over an input."""

import csv
import json
import os
import pickle
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from .reading import STDIN
from .rows import Record

OUTPUT_FORMATS = ("jsonl", "csv", "tsv", "parquet")
_BATCH = 1024
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+\-]?[\d.,]+([eE][+\-]?\d+)?%?")


def refuse_overwrite(output: Path, *sources: str | Path | None, folder: bool = False) -> None:
    """Raise if `output` is an input under any name, lies in an input folder, or can't be made."""
    for source in filter(None, sources):
        if str(source) == STDIN:
            same = False
            with suppress(OSError, ValueError):  # As in `--output a.csv < a.csv`.
                same = os.path.samestat(os.fstat(sys.stdin.fileno()), output.stat())
        else:
            path = Path(source)
            same = output.exists() and path.exists() and output.samefile(path)
            same = same or (path.is_dir() and output.resolve().is_relative_to(path.resolve()))
        if same:
            raise ValueError(f"Writing {output} would change the input. Choose another output.")
    if output.exists() and not (output.is_dir() if folder else output.is_file()):
        wanted = "folder" if folder else "file"  # A finished draft would replace even a device.
        raise ValueError(f"{output} is not a plain {wanted}. Choose another output.")
    if not output.parent.is_dir():
        raise ValueError(f"There is no folder {output.parent} to write {output.name} in.")


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """A hidden path to write to, which takes the name `path` only if the block finishes."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        if path.exists():  # A private file stays private.
            draft.touch(path.stat().st_mode | 0o200)
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def output_format(path: Path) -> str:
    """The format that an output's suffix names."""
    format = path.suffix[1:].lower()
    if format not in OUTPUT_FORMATS:
        raise ValueError(f"The name {path} must end in .{', .'.join(OUTPUT_FORMATS)}.")
    return format


def to_json(value: Any) -> str:
    """One line of ASCII JSON, which is safe on a terminal. Dates and the like become strings."""
    try:
        return json.dumps(value, default=str, allow_nan=False)
    except ValueError:  # JSON has no NaN, which Parquet columns can hold.
        return json.dumps(json.loads(json.dumps(value, default=str), parse_constant=lambda _: None))


def write_rows(
    path: Path, records: Iterable[Record], *, types: Mapping[str, Any] | None = None
) -> None:
    """Write records in the format of the path's suffix.

    `types` fixes the types of Parquet columns. It is read after the last record.
    """
    format = output_format(path)
    if format == "jsonl":
        with atomic_path(path) as draft, draft.open("w", encoding="utf-8") as file:
            file.writelines(f"{to_json(record)}\n" for record in records)
        return
    # A table's columns and their types are known only after its last record.
    with TemporaryFile(dir=path.parent) as spool, atomic_path(path) as draft:
        columns: dict[str, None] = {}
        stream = iter(records)
        while batch := list(islice(stream, _BATCH)):
            columns |= {name: None for record in batch for name in record}
            pickle.dump(batch, spool)
        if format == "parquet":
            _write_parquet(draft, spool, list(columns), types or {})
        else:
            _write_delimited(draft, spool, list(columns), "," if format == "csv" else "\t")


def _batches(spool: IO[bytes]) -> Iterator[list[Record]]:
    spool.seek(0)
    with suppress(EOFError):
        while True:
            yield pickle.load(spool)


def _write_delimited(path: Path, spool: IO[bytes], columns: list[str], separator: str) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        # Quoting every cell also holds where a spreadsheet splits lines on another separator.
        writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL)
        writer.writerow(map(_as_cell, columns))
        for batch in _batches(spool):
            writer.writerows([_as_cell(record.get(name)) for name in columns] for record in batch)


def _as_cell(value: Any) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    text = _as_text(value) or ""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _as_text(value: Any) -> str | None:
    if value is None:
        return None
    text = to_json(value) if isinstance(value, dict | list | bool) else str(value)
    return text.encode("utf-8", "backslashreplace").decode()


def _write_parquet(
    path: Path, spool: IO[bytes], columns: list[str], types: Mapping[str, Any]
) -> None:
    import pyarrow
    import pyarrow.parquet

    found = dict.fromkeys(columns, pyarrow.null())
    mixed: set[str] = set()
    for batch in _batches(spool):
        for name in set(columns) - set(types) - mixed:
            try:
                kinds = found[name], pyarrow.array([record.get(name) for record in batch]).type
                schemas = [pyarrow.schema([(name, kind)]) for kind in kinds]
                found[name] = pyarrow.unify_schemas(schemas, promote_options="permissive").types[0]
            except (pyarrow.ArrowException, OverflowError, UnicodeError):
                mixed.add(name)
    mixed |= {name for name in columns if "struct<>" in str(found[name])}  # Parquet has none.
    found |= dict.fromkeys(mixed, pyarrow.string())
    schema = pyarrow.schema([(name, types.get(name, found[name])) for name in columns])
    with pyarrow.parquet.ParquetWriter(path, schema) as writer:
        for batch in _batches(spool):
            records = [row | {name: _as_text(row.get(name)) for name in mixed} for row in batch]
            writer.write_table(pyarrow.Table.from_pylist(records, schema))
