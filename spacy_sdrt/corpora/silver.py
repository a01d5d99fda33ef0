"""Documents whose units and links a teacher has labelled."""

import json
from collections.abc import Sequence
from pathlib import Path

from spacy.tokens import Doc, Token

from .files import open_text, read_json
from .gum import Document, Word, document_from

FORMAT_VERSION = 1


def document_of(doc: Doc) -> Document:
    """A segmenter's reading. A unit after a full stop or a line break begins a sentence."""

    def word(token: Token, begins_unit: bool) -> Word:
        if not token.i:
            return Word(token.text, "", True)
        before = doc[token.i - 1]
        gap = before.text if before.is_space else before.whitespace_
        gap = "\n" if "\n" in gap else " " if gap else ""
        return Word(token.text, gap, begins_unit and (gap == "\n" or before.text[-1] in ".!?"))

    units = [
        [word(token, token.i == segment.start) for token in segment if not token.is_space]
        for segment in doc._.segments
    ]
    return Document(units, doc._.relations)


def write_silver(documents: Sequence[Document], folder: Path, name: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with open_text(folder / f"{name}.json", "w") as file:
        file.write(json.dumps({"format": FORMAT_VERSION, "documents": documents}))


def read_silver(folder: Path, name: str) -> list[Document]:
    data = read_json(folder, f"{name}.json")
    if data["format"] != FORMAT_VERSION:
        raise ValueError(f"{folder} was labelled by another version. Run that step again.")
    return [document_from(*row) for row in data["documents"]]
