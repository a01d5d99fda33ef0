"""From the rows of a file to the arguments of `audit`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..files import Row, read_rows
from ..files.reading import text_problem
from ..files.rows import find_column
from . import columns


@dataclass(frozen=True)
class Layout:
    """The names of a table's columns. Each of `identities` is one group's own column."""

    text: str = "text"
    label: str = "label"
    score: str | None = None
    baseline: str | None = None
    group: str | None = None
    identities: Sequence[str] = ()
    rationale: str | None = None


def read_table(
    source: str | Path, layout: Layout, *, format: str | None = None, encoding: str = "utf-8"
) -> dict[str, list[Any]]:
    """The columns "labels", and where the table has them "texts", "scores", "baseline", "groups"
    and "rationales". A bad row is an error: leaving it out would skew the figures unseen.
    """
    wanted: dict[str, tuple[str | None, Callable[[Any], Any]]] = {
        "labels": (layout.label, columns.parse_label),
        "scores": (layout.score, columns.parse_score),
        "baseline": (layout.baseline, columns.parse_score),
        "groups": (layout.group, columns.parse_groups),
        "rationales": (layout.rationale, columns.parse_rationale),
    }
    parsers = {key: (name, parse) for key, (name, parse) in wanted.items() if name}
    needs_text = not (layout.score and (layout.group or layout.identities))
    rows = read_rows(
        source,
        text_column=layout.text if needs_text else None,
        columns=[*(name for name, _ in parsers.values()), *layout.identities],
        format=format,
        encoding=encoding,
    )
    table: dict[str, list[Any]] = {}
    for row in rows:
        if row.problem:
            raise ValueError(row.complaint)
        cells = {key: _cell(row, name, parse) for key, (name, parse) in parsers.items()}
        if layout.identities:
            cells["groups"] = [*cells.get("groups", ()), *_identities(row, layout.identities)]
        text = row.values.get(find_column(layout.text, row.values) or "")
        for key, value in {**cells, "texts": "" if text_problem(text) else text}.items():
            table.setdefault(key, []).append(value)
    if not needs_text and not any(table["texts"]):
        del table["texts"]
    return table


def _identities(row: Row, names: Iterable[str]) -> list[str]:
    return [name for name in names if _cell(row, name, columns.parse_membership)]


def _cell(row: Row, name: str, parse: Callable[[Any], Any]) -> Any:
    try:
        return parse(row[name])
    except ValueError as error:
        raise ValueError(f"{row.place}, column {name!r}: {error}") from None
