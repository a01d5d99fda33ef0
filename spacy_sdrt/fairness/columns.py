"""Checking an audit's columns: labels, scores and groups, as people type them."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sized
from itertools import combinations
from typing import Any, TypeVar

import numpy as np

from .bootstrap import Flags, Floats, Rows

Value = TypeVar("Value")
_LABEL_WORDS = {"true": 1, "yes": 1, "false": 0, "no": 0}
_SEPARATOR = re.compile(r"[,;|]")


def parse_label(value: Any) -> bool:
    number = _LABEL_WORDS.get(str(value).strip().lower())
    number = _to_number(value) if number is None else number
    if number not in (0, 1):
        raise ValueError(f"the label {value!r} is not binary. Use 0/1, true/false or yes/no.")
    return bool(number)


def parse_score(value: Any) -> float:
    number = _to_number(value)
    if not math.isfinite(number):
        raise ValueError(f"the score {value!r} is not a finite number. Rescore or remove the row.")
    return number


def parse_groups(value: Any) -> list[str]:
    """A list of names, or one string of names between commas, semicolons or bars."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return []
    if isinstance(value, str):
        is_printed_list = value.strip().startswith("[")  # as pandas writes a list into a CSV file
        cell = re.sub(r"""['"]\s+['"]""", ",", value.strip(" []")) if is_printed_list else value
        value = [name.strip(" '\"") if is_printed_list else name for name in _SEPARATOR.split(cell)]
    elif isinstance(value, Mapping):
        raise ValueError(f"the groups {value!r} are a mapping. Give a list of names.")
    elif not isinstance(value, Iterable):
        value = [value]
    return [name for item in value if (name := str(item).strip())]


def _to_number(value: Any) -> float:
    try:
        if not isinstance(value, str):
            return float(value)
        cell = value.strip().replace(",", ".")
        return float(cell[:-1]) / 100 if cell.endswith("%") else float(cell)
    except (TypeError, ValueError):
        return math.nan


def parse_column(name: str, values: Iterable[Any], parse: Callable[[Any], Value]) -> list[Value]:
    """Parse each value. An error names the column and the row, counted from 0."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list with one item a row, not {type(values).__name__}.")
    parsed = []
    for row, value in enumerate(values):
        try:
            parsed.append(parse(value))
        except ValueError as error:
            raise ValueError(f"{name}, row {row}: {error}") from None
    return parsed


def as_labels(labels: Iterable[Any]) -> Flags:
    flags = np.array(parse_column("labels", labels, parse_label), dtype=bool)
    if not len(flags):
        raise ValueError("labels is empty. An audit needs at least one row.")
    return flags


def as_scores(scores: Iterable[Any], name: str = "scores") -> Floats:
    return np.array(parse_column(name, scores, parse_score), dtype=float)


def check_lengths(**columns: Sized | None) -> None:
    lengths = {name: len(column) for name, column in columns.items() if column is not None}
    if len(set(lengths.values())) > 1:
        listed = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise ValueError(f"The columns differ in length: {listed}. Give each one item a row.")


def group_rows(
    groups: Iterable[Any], *, intersections: bool = False, min_size: int = 1
) -> dict[str, Rows]:
    """The rows of each group, largest first. An intersection is named "first & second".

    Names that differ only in letter case are one group, under the first spelling.
    """
    spellings: dict[str, str] = {}
    rows = defaultdict(list)
    for row, written in enumerate(parse_column("groups", groups, parse_groups)):
        names = sorted({spellings.setdefault(name.casefold(), name) for name in written})
        pairs = [" & ".join(pair) for pair in combinations(names, 2)] if intersections else []
        for name in {*names, *pairs}:
            rows[name].append(row)
    by_size = sorted(rows, key=lambda name: (-len(rows[name]), name))
    return {name: np.array(rows[name]) for name in by_size if len(rows[name]) >= min_size}
