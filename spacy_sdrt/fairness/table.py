"""From the rows of a file to the cases of an audit."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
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

    @property
    def needs_text(self) -> bool:
        return not (self.score and (self.group or self.identities))


@dataclass(frozen=True)
class Table:
    """A file, a folder or standard input, and how to read it."""

    source: str
    layout: Layout
    format: str | None = None
    encoding: str = "utf-8"
    allow_empty: bool = False

    def part(self, file: Path) -> "Table":
        """One file of the folder."""
        return replace(self, source=str(file), allow_empty=True)

    def cases(self) -> Iterator[columns.Case]:
        """A bad row is an error: leaving it out would skew the figures unseen."""
        layout = self.layout
        wanted: dict[str, tuple[str | None, Callable[[Any], Any]]] = {
            "label": (layout.label, columns.parse_label),
            "score": (layout.score, columns.parse_score),
            "baseline": (layout.baseline, columns.parse_score),
            "groups": (layout.group, columns.parse_groups),
            "rationale": (layout.rationale, columns.parse_rationale),
        }
        parsers = {key: (name, parse) for key, (name, parse) in wanted.items() if name}
        for row in read_rows(
            self.source,
            text_column=layout.text if layout.needs_text else None,
            columns=[*(name for name, _ in parsers.values()), *layout.identities],
            format=self.format,
            encoding=self.encoding,
            allow_empty=self.allow_empty,
        ):
            if row.problem:
                raise ValueError(row.complaint)
            cells = {key: _cell(row, name, parse) for key, (name, parse) in parsers.items()}
            if layout.identities:
                cells["groups"] = [*cells.get("groups", ()), *_identities(row, layout.identities)]
            text = row.values.get(find_column(layout.text, row.values) or "")
            yield columns.Case(row.place, text=None if text_problem(text) else text, **cells)


def _identities(row: Row, names: Iterable[str]) -> list[str]:
    return [name for name in names if _cell(row, name, columns.parse_membership)]


def _cell(row: Row, name: str, parse: Callable[[Any], Any]) -> Any:
    try:
        return parse(row[name])
    except ValueError as error:
        raise ValueError(f"{row.place}, column {name!r}: {error}") from None
