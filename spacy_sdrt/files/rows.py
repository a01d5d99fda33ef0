"""A row of an input, and how column names are matched."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

TEXT = "text"
MAX_RECORD = 50_000_000  # Characters. A line is read whole, so an endless one must be refused.
Record = dict[str, Any]


@dataclass
class Row:
    """One record. A bad one has a `problem`, and whatever values could be read."""

    place: str
    values: Record
    problem: str | None = None
    types: Record = field(default_factory=dict, repr=False)  # Arrow types, from Parquet.

    def __getitem__(self, name: str) -> Any:
        """The value of a column, whatever the letter case and spacing of its name."""
        column = find_column(name, self.values)
        if column is None:
            raise KeyError(name)
        return self.values[column]

    @property
    def complaint(self) -> str:
        """The problem with its place, as in `posts.csv, line 7: ...`."""
        return f"{self.place}: {self.problem}"


def find_column(name: str, columns: Iterable[str]) -> str | None:
    """The column with exactly that name, else the only one that differs in case or spacing."""
    columns = list(columns)
    if name in columns:
        return name
    similar = [column for column in columns if _plain(column) == _plain(name)]
    return similar[0] if len(similar) == 1 else None


def absent_columns(wanted: Iterable[str], columns: Sequence[str]) -> list[str]:
    """The wanted names that match none of the columns."""
    return [name for name in wanted if find_column(name, columns) is None]


def no_such_column(source: str, name: str, columns: Sequence[str]) -> ValueError:
    """The error for an input that lacks a column."""
    listed = ", ".join(repr(column[:40]) for column in columns[:30])
    return ValueError(
        f"{source} has no column {name!r}. Its columns are: {listed}. Name one of them with "
        "the matching option, such as --text-column, or add a header row."
    )


def too_long(place: str) -> ValueError:
    """The error for a line or document that could not be held."""
    return ValueError(
        f"{place} has over {MAX_RECORD:,} characters, which is more than a row may have. "
        "Split it, or check --format and --encoding."
    )


def _plain(name: str) -> str:
    return re.sub(r"[\s_\-\ufeff\u200b]+", "", name).casefold()
