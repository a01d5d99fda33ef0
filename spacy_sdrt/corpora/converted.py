"""The training data after conversion: cleared of held-out texts, and with the teacher's scores."""

import json
from pathlib import Path
from typing import NamedTuple

from ..discourse.relations import Relation
from ..records import Record
from .files import open_text, read_json
from .gum import Document, document_from, read_gum
from .molweni import read_molweni
from .stac import Dialogue
from .suites import suite_texts
from .teacher import teach
from .toxicity import SOURCES, read_source, text_key

FORMAT_VERSION = 1
_FILE = "train.json"
_MAX_CHARACTERS = 700
# Sets that are harmless throughout, or nearly, would only cost the teacher time.
_UNTAUGHT = ("bold", "holistic_bias", "wiki_context")


class Taught(NamedTuple):
    record: Record
    teacher: dict[str, float] | None


class TrainingData(NamedTuple):
    toxicity: dict[str, list[Taught]]
    prose: list[Document]
    dialogues: list[Dialogue]


def convert_corpora(corpora: Path, folder: Path, *, device: str) -> TrainingData:
    folder.mkdir(parents=True, exist_ok=True)
    held_out = {text_key(text) for text in suite_texts(corpora)} | {
        text_key(record.text)
        for name in SOURCES
        for split in ("dev", "test")
        for record in read_source(corpora, name, split)
    }
    toxicity = {}
    for name in SOURCES:
        records = _without(read_source(corpora, name, "train"), held_out)
        texts = [record.text for record in records]
        cache = folder / "teacher.jsonl"
        scores = [None] * len(texts) if name in _UNTAUGHT else teach(texts, cache, device)
        toxicity[name] = list(map(Taught, records, scores))
    data = TrainingData(toxicity, read_gum(corpora, "train"), read_molweni(corpora, "train"))
    with open_text(folder / f"{_FILE}.gz", "w") as file:
        json.dump({"format": FORMAT_VERSION, **data._asdict()}, file, default=_set_fields)
    return data


def _set_fields(record: Record) -> dict[str, object]:
    return {name: value for name, value in vars(record).items() if value or name == "spans"}


def _without(records: list[Record], held_out: set[str]) -> list[Record]:
    """The records that are not held out or blank, clipped. A rewrite goes with its original."""
    kept, previous_kept = [], False
    for record in records:
        clean = bool(record.text.strip()) and text_key(record.text) not in held_out
        previous_kept = clean and (previous_kept or not record.versus_previous)
        if previous_kept:
            kept.append(_clip(record))
    return kept


def _clip(record: Record) -> Record:
    text = record.text.strip()
    if record.spans:
        shift = record.text.index(text)
        record.spans = [(start - shift, end - shift) for start, end in record.spans]
    record.text = text if len(text) <= _MAX_CHARACTERS else text[:_MAX_CHARACTERS].rsplit(" ", 1)[0]
    return record


def read_converted(folder: Path) -> TrainingData:
    data = read_json(folder, _FILE)
    if data["format"] != FORMAT_VERSION:
        raise ValueError(f"{folder} was converted by another version. Run the convert step again.")

    def links(rows: list[list]) -> list[Relation]:
        return [Relation(*row) for row in rows]

    return TrainingData(
        {
            name: [Taught(Record(**fields), scores) for fields, scores in rows]
            for name, rows in data["toxicity"].items()
        },
        [document_from(*row) for row in data["prose"]],
        [Dialogue(turns, links(relations)) for turns, relations in data["dialogues"]],
    )
