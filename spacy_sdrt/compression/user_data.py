"""A user's table as a corpus."""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..fairness.columns import parse_groups, parse_label, parse_rationale
from ..fairness.mentions import find_mentions
from ..fairness.terms import load_terms
from ..files import Row
from .corpus import Corpus, Example

MAX_CLASSES = 20
_SPLITS = {"train": "train", "val": "val", "validation": "val", "dev": "val", "test": "test"}
_TENTHS = ["train"] * 8 + ["val", "test"]


@dataclass(frozen=True)
class Columns:
    text: str = "text"
    label: str = "label"
    group: str | None = None
    rationale: str | None = None
    split: str | None = None

    @property
    def besides_text(self) -> list[str]:
        return [name for name in (self.label, self.group, self.rationale, self.split) if name]


def read_corpus(rows: Iterable[Row], columns: Columns, harmless: str | None = None) -> Corpus:
    """Labels are binary, unless `harmless` names the one class that is not toxic."""
    records = []
    for row in rows:
        if row.problem:
            raise ValueError(row.complaint)
        try:
            records.append(_parse(row, columns, harmless))
        except ValueError as error:
            raise ValueError(f"{row.place}: {error}") from None
    names = {record[1] for record in records}
    first = "harmless" if harmless is None else _class_name(harmless)
    if first not in names or not 2 <= len(names) <= MAX_CLASSES:
        raise ValueError(
            f"The column {columns.label!r} needs the class {first!r} and 1 to {MAX_CLASSES - 1} "
            f"others. It has {len(names)}: {', '.join(sorted(names)[:MAX_CLASSES])}."
        )
    classes = (first, *sorted(names - {first}))
    splits: dict[str, list[Example]] = {"train": [], "val": [], "test": []}
    for split, name, words, rationale, groups in records:
        splits[split].append(Example(words, classes.index(name), rationale, groups))
    for split, examples in splits.items():
        if absent := set(classes) - {classes[example.label] for example in examples}:
            raise ValueError(
                f"The {split} split ({len(examples)} texts) has none of class {min(absent)!r}. "
                "Add rows, or assign the splits yourself with --split-column."
            )
    return Corpus(classes, **splits)


def _parse(row: Row, columns: Columns, harmless: str | None) -> tuple[Any, ...]:
    words = tuple(unicodedata.normalize("NFC", row[columns.text]).split())
    if not words:
        raise ValueError("the text is blank. Fill or remove the row.")
    text = " ".join(words)
    if columns.group:
        groups = parse_groups(row[columns.group])
    else:
        groups = sorted({mention.group for mention in find_mentions(text, load_terms())})
    rationale = _marks(words, row[columns.rationale] if columns.rationale else None)
    # By its text, so that a row's split outlasts edits to the table and copies stay together.
    split = _TENTHS[zlib.crc32(text.casefold().encode(errors="replace")) % len(_TENTHS)]
    if columns.split:
        split = _SPLITS.get(str(row[columns.split]).strip().lower(), "")
        if not split:
            raise ValueError(f"the split {row[columns.split]!r} is not train, val or test.")
    return split, _label(row[columns.label], harmless), words, rationale, tuple(groups)


def _label(value: Any, harmless: str | None) -> str:
    if harmless is not None:
        return _class_name(value)
    try:
        return "toxic" if parse_label(value) else "harmless"
    except ValueError as error:
        raise ValueError(f"{error} For named classes, give --harmless CLASS.") from None


def _class_name(value: Any) -> str:
    name = "" if value is None else str(value).strip().casefold()
    if name in ("", "nan"):
        raise ValueError("the label is blank. Fill or remove the row.")
    return re.sub(r"^(\d+)[.,]0+$", r"\1", name)  # A spreadsheet may write class 2 as 2.0.


def _marks(words: tuple[str, ...], cell: Any) -> tuple[bool, ...]:
    marks = tuple(parse_rationale(cell))
    if marks and len(marks) != len(words):
        raise ValueError(
            f"the rationale has {len(marks)} marks for {len(words)} words. "
            "Give one 0 or 1 for each word between spaces, or leave it empty."
        )
    return marks or (False,) * len(words)
