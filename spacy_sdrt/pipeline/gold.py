"""Between the Docs that `spacy train` reads and the Records that the losses read."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import spacy
from spacy.tokens import Doc, DocBin, Span

from ..extensions import SEGMENTS_KEY, TOXIC_KEY, UNITS_KEY
from ..labels import OUTPUTS, STANCES
from ..records import Part, Record

STANCE_KEY = "stance"


def record_of(doc: Doc) -> Record:
    """Read a reference Doc. docs/training.md lists where each annotation goes."""
    record = Record(doc.text, {name: doc.cats[name] for name in OUTPUTS if name in doc.cats})
    for name, value in record.labels.items():
        if not 0 <= value <= 1:
            raise ValueError(
                f"The label {name} is {value} for {doc.text[:60]!r}. Give a number from 0 to 1, or "
                "leave an unknown label out of doc.cats."
            )
    if TOXIC_KEY in doc.spans:
        record.spans = [(span.start_char, span.end_char) for span in doc.spans[TOXIC_KEY]]
    for span in doc.spans.get(STANCE_KEY, ()):
        if span.label_ not in STANCES:
            raise ValueError(f"Unknown stance {span.label_!r}. Use one of {STANCES}.")
        record.parts.append(Part(span.start_char, span.end_char, {}, span.label_))
    record.turns = SEGMENTS_KEY not in doc.spans
    if units := doc.spans.get(UNITS_KEY if record.turns else SEGMENTS_KEY):
        record.units = [span.start_char for span in units]
        record.speakers = [span.label_ for span in units]
        record.relations = doc._.relations
    return record


def annotate(doc: Doc, record: Record) -> Doc:
    """Write `record` onto a Doc of its text."""

    def span(start: int, end: int, label: str = "") -> list[Span]:
        found = doc.char_span(start, end, label, alignment_mode="expand")
        return [found] if found else []

    doc.cats = dict(record.labels)
    if record.spans is not None:
        doc.spans[TOXIC_KEY] = [found for bounds in record.spans for found in span(*bounds)]
    stances = [span(part.start, part.end, part.stance) for part in record.parts if part.stance]
    if stances:
        doc.spans[STANCE_KEY] = [found for spans in stances for found in spans]
    if record.units is not None:
        firsts = [span(start, start + 1)[0].start for start in record.units]
        key = UNITS_KEY if record.turns else SEGMENTS_KEY
        doc.spans[key] = spans_from(doc, firsts, record.speakers or [""] * len(firsts))
        if record.relations is not None:
            doc._.relations = record.relations
    return doc


def write_docbin(records: Iterable[Record], path: Path) -> None:
    nlp = spacy.blank("en")
    path.parent.mkdir(parents=True, exist_ok=True)
    docs = (annotate(nlp.make_doc(record.text), record) for record in records)
    DocBin(docs=docs, store_user_data=True).to_disk(path)


def spans_from(doc: Doc, firsts: Sequence[int], labels: Sequence[str]) -> list[Span]:
    """Spans from each first token up to the next, less the white space at their ends."""
    spans = []
    for start, end, label in zip(firsts, [*firsts[1:], len(doc)], labels, strict=False):
        while end > start + 1 and doc[end - 1].is_space:
            end -= 1
        spans.append(Span(doc, start, end, label))
    return spans
