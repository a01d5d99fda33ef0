"""Checking an audit's columns: labels, scores and groups, as people type them."""

import math
import re
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

import numpy as np

from .bootstrap import Flags, Floats, Rows

Value = TypeVar("Value")
MAX_RESAMPLES = 100_000
_LABEL_WORDS = {"true": 1, "yes": 1, "false": 0, "no": 0}
_SEPARATOR = re.compile(r"[,;|]")


@dataclass(frozen=True)
class Settings:
    """The options of `audit` that are plain values."""

    label: str = "toxicity"
    threshold: float = 0.5
    attention_threshold: float = 1.0
    intersections: bool = False
    min_size: int = 1
    examples: int = 3
    resamples: int = 1000
    seed: int = 0

    def __post_init__(self) -> None:
        check_settings(self.threshold, self.resamples)

    @property
    def bootstrap(self) -> dict[str, Any]:
        return {"resamples": self.resamples, "seed": self.seed}


class Case(NamedTuple):
    """One checked row. A column that was not given is None."""

    place: str
    label: bool
    text: str | None = None
    groups: list[str] | None = None
    rationale: list[bool] | None = None
    attention: Sequence[float] | None = None
    score: float | None = None
    baseline: float | None = None

    def content(self) -> Sequence[Any]:
        """All but its place, which changes when the file is renamed."""
        return self[1:]

    def need_text(self, purpose: str) -> str:
        if self.text is None:
            raise ValueError(
                f"There are no texts {purpose}. Give texts, or ready scores and groups."
            )
        return self.text


def parse_text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{value!r:.60} is not a string. Fill in the text or remove the row.")
    return str(value)


def parse_label(value: Any) -> bool:
    number = _to_truth(value)
    if number not in (0, 1):
        raise ValueError(f"the label {value!r} is not binary. Use 0/1, true/false or yes/no.")
    return bool(number)


def parse_share(value: Any) -> float | None:
    """A cell that holds a label or a share of annotators. None where it is empty."""
    if _is_missing(value):
        return None
    number = _to_truth(value)
    if not 0 <= number <= 1:
        raise ValueError(f"{value!r} is neither yes, no nor a share from 0 to 1.")
    return number


def parse_membership(value: Any) -> bool:
    """A cell of one group's column."""
    return (parse_share(value) or 0) >= 0.5


def parse_rationale(value: Any) -> list[bool]:
    """A 0 or 1 for each word, as a list or in one string. Nothing means no rationale."""
    if _is_missing(value):
        return []
    marks = re.findall(r"[^\s,;\[\]]+", value) if isinstance(value, str) else np.ravel(value)
    return [parse_label(mark) for mark in marks]


def parse_score(value: Any) -> float:
    number = _to_number(value)
    if not math.isfinite(number):
        raise ValueError(f"the score {value!r} is not a finite number. Rescore or remove the row.")
    return number


def parse_groups(value: Any) -> list[str]:
    """A list of names, or one string of names between commas, semicolons or bars."""
    if _is_missing(value):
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


def _is_missing(value: Any) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return not isinstance(value, Iterable) and str(value) in ("None", "nan", "<NA>")


def _to_truth(value: Any) -> float:
    word = str(value).strip().lower()
    return _LABEL_WORDS[word] if word in _LABEL_WORDS else _to_number(value)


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
    is_clean = _is_column_of(labels, bool)
    flags = np.asarray(labels if is_clean else parse_column("labels", labels, parse_label), bool)
    if not len(flags):
        raise ValueError("labels is empty. An audit needs at least one row.")
    return flags


def as_scores(scores: Iterable[Any], name: str = "scores") -> Floats:
    is_clean = _is_column_of(scores, float) and np.isfinite(np.asarray(scores)).all()
    return np.asarray(scores if is_clean else parse_column(name, scores, parse_score), float)


def _is_column_of(values: Iterable[Any], kind: type) -> bool:
    """Parsing such an array would only make a Python object of every row."""
    return type(values) is np.ndarray and values.ndim == 1 and values.dtype == kind


def check_settings(threshold: float, resamples: int) -> None:
    if not math.isfinite(threshold):
        raise ValueError(f"The threshold is {threshold}. Give a finite number, such as 0.5.")
    if not 0 <= resamples <= MAX_RESAMPLES:
        raise ValueError(
            f"resamples is {resamples}. Use 0 for no intervals, up to {MAX_RESAMPLES}."
        )


def check_lengths(**columns: Sized | None) -> None:
    lengths = {name: len(column) for name, column in columns.items() if column is not None}
    if len(set(lengths.values())) > 1:
        listed = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise ValueError(f"The columns differ in length: {listed}. Give each one item a row.")


class Membership:
    """The rows of each group. An intersection is named "first & second".

    Names that differ only in letter case or a full stop are one group, under the first spelling.
    """

    def __init__(self, *, intersections: bool) -> None:
        self._intersections = intersections
        self._spellings: dict[str, str] = {}
        self._rows: dict[str, array[int]] = defaultdict(lambda: array("q"))

    def add(self, row: int, written: Iterable[str]) -> set[str]:
        """Put a row in its groups, and return their names."""
        names = {self._spellings.setdefault(_plain(name), name) for name in written}
        if self._intersections:
            names |= {" & ".join(pair) for pair in combinations(sorted(names), 2)}
        for name in names:
            self._rows[name].append(row)
        return names

    def rows(self) -> dict[str, Rows]:
        """Largest first."""
        by_size = sorted(self._rows, key=lambda name: (-len(self._rows[name]), name))
        return {name: np.array(self._rows[name], np.intp) for name in by_size}


def group_rows(
    groups: Iterable[Any], *, intersections: bool = False, min_size: int = 1
) -> dict[str, Rows]:
    """The `Membership` of a whole column."""
    membership = Membership(intersections=intersections)
    for row, written in enumerate(parse_column("groups", groups, parse_groups)):
        membership.add(row, written)
    return {name: rows for name, rows in membership.rows().items() if len(rows) >= min_size}


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")
