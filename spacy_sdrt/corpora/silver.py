"""Documents whose units and links a teacher has labelled."""

import json
from collections.abc import Sequence
from pathlib import Path

from spacy.tokens import Doc

from .files import open_text, read_json
from .gum import Document, Word, document_from

FORMAT_VERSION = 1
_SURE = 0.8


def write_silver(documents: Sequence[Document], folder: Path, name: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with open_text(folder / f"{name}.json", "w") as file:
        file.write(json.dumps({"format": FORMAT_VERSION, "documents": documents}))


def read_silver(folder: Path, name: str) -> list[Document]:
    data = read_json(folder, f"{name}.json")
    if data["format"] != FORMAT_VERSION:
        raise ValueError(f"{folder} was labelled by another version. Run that step again.")
    return [document_from(*row) for row in data["documents"]]


def document_of(doc: Doc) -> Document:
    """A parsed Doc's units, and the links that its parser is sure of."""
    units, after_stop = [], True
    for span in doc._.segments:
        words: list[Word] = []
        for token in span:
            if not token.is_space:
                before = doc[token.i - 1] if token.i else token
                gap = (
                    "\n"
                    if "\n" in before.text
                    else " " * (before.is_space or bool(before.whitespace_))
                )
                words.append(Word(token.text, gap, after_stop and not words))
        after_stop = words[-1].text[-1] in ".!?"
        units.append(words)
    return Document(units, [link for link in doc._.relations if link.score > _SURE])
