"""What the readers and writers share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import smart_open
from spacy.tokens import Doc, Span

from ..discourse.relations import Relation
from ..extensions import SEGMENTS_KEY, UNITS_KEY, store, stored
from ..files import atomic_path


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def named(doc: Doc, name: Any) -> Doc:
    store(doc, "name", name)
    return doc


def name_of(doc: Doc, number: int) -> Any:
    """The name that a reader gave the Doc, or else its place."""
    name = stored(doc, "name")
    return f"doc{number}" if name is None else name


def graph_of(doc: Doc) -> tuple[list[Span], list[Relation]]:
    for key in (SEGMENTS_KEY, UNITS_KEY):
        if key in doc.spans:
            return list(doc.spans[key]), doc._.relations or []
    raise ValueError(
        f"The Doc {doc.text[:40]!r} has no segments. Run it through a pipeline with sdrt_segmenter."
    )


def write_lines(lines: Iterable[str], path: Path) -> None:
    compression = ".gz" if path.suffix.lower() == ".gz" else "disable"
    with (
        atomic_path(path) as draft,
        smart_open.open(
            draft, "w", encoding="utf-8", newline="\n", compression=compression
        ) as file,
    ):
        file.writelines(f"{line}\n" for line in lines)
