"""Checking an audit's columns: labels, scores and groups, as people type them."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sized
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Self, TypeVar

import numpy as np

from .bootstrap import Flags, Floats, Rows

Value = TypeVar("Value")
MAX_RESAMPLES = 100_000
_LABEL_WORDS = {"true": 1, "yes": 1, "false": 0, "no": 0}
_SEPARATOR = re.compile(r"[,;|]")


@dataclass(frozen=True)
class Corpus:
    """Checked columns of one length."""

    texts: list[str] | None
    labels: Flags
    groups: list[list[str]] | None
    rationales: list[list[bool]] | None

    @classmethod
    def parse(cls, texts: Any, labels: Any, groups: Any, rationales: Any) -> Self:
        corpus = cls(
            None if texts is None else parse_column("texts", texts, parse_text),
            as_labels(labels),
            None if groups is None else parse_column("groups", groups, parse_groups),
            None if rationales is None else parse_column("rationales", rationales, parse_rationale),
        )
        check_lengths(**vars(corpus))
        return corpus

    def need_texts(self, purpose: str) -> list[str]:
        if self.texts is None:
            raise ValueError(
                f"There are no texts {purpose}. Give texts, or ready scores and groups."
            )
        return self.texts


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
    flags = np.array(parse_column("labels", labels, parse_label), dtype=bool)
    if not len(flags):
        raise ValueError("labels is empty. An audit needs at least one row.")
    return flags


def as_scores(scores: Iterable[Any], name: str = "scores") -> Floats:
    return np.array(parse_column(name, scores, parse_score), dtype=float)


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


def group_rows(
    groups: Iterable[Any], *, intersections: bool = False, min_size: int = 1
) -> dict[str, Rows]:
    """The rows of each group, largest first. An intersection is named "first & second".

    Names that differ only in letter case or a full stop are one group, under the first spelling.
    """
    spellings: dict[str, str] = {}
    rows = defaultdict(list)
    for row, written in enumerate(parse_column("groups", groups, parse_groups)):
        names = sorted({spellings.setdefault(_plain(name), name) for name in written})
        pairs = [" & ".join(pair) for pair in combinations(names, 2)] if intersections else []
        for name in {*names, *pairs}:
            rows[name].append(row)
    by_size = sorted(rows, key=lambda name: (-len(rows[name]), name))
    return {name: np.array(rows[name]) for name in by_size if len(rows[name]) >= min_size}


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")
