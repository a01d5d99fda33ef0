"""Docs to and from the JSON of STAC, Molweni and MSDC."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..corpora.rendering import render_dialogue
from ..corpora.stac import dialogue_of, read_entries
from ..pipeline.gold import annotate
from .common import graph_of, name_of, named, write_lines


def read_dialogues(nlp: Language, path: str | Path) -> list[Doc]:
    """A Doc for each dialogue, with its units in `doc.spans["sdrt_units"]` and its links."""
    return [doc_of(nlp, entry) for entry in read_entries(Path(path))]


def doc_of(nlp: Language, entry: dict[str, Any]) -> Doc:
    record = render_dialogue(dialogue_of(entry))
    if "relations" not in entry:
        record.relations = None
    return named(annotate(nlp.make_doc(record.text), record), entry.get("id"))


def write_dialogues(docs: Iterable[Doc], path: str | Path) -> None:
    """Write each Doc's segments, with their labels as the speakers, and its links."""
    entries = []
    for number, doc in enumerate(docs, 1):
        units = _units(graph_of(doc)[0])
        entries.append({"id": name_of(doc, number), "edus": units, "relations": links_of(doc, {})})
    write_json(entries, Path(path))


def _units(spans: list[Span]) -> list[dict[str, str]]:
    """In a dialogue, even a turn with no speaker is laid out as "speaker: text"."""
    are_turns = all(span.text.startswith(f"{span.label_}:") for span in spans)
    return [
        {"speaker": span.label_, "text": span.text.removeprefix(f"{span.label_}:").strip()}
        if span.label_ or are_turns
        else {"speaker": "", "text": span.text}
        for span in spans
    ]


def links_of(doc: Doc, spellings: Mapping[str, str]) -> list[dict[str, Any]]:
    return [
        {"x": link.head, "y": link.dependent, "type": spellings.get(link.label, link.label)}
        for link in graph_of(doc)[1]
    ]


def write_json(content: Any, path: Path) -> None:
    write_lines([json.dumps(content, indent=1)], path)
