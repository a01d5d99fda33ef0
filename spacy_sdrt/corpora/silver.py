"""Documents whose units and links a teacher has labelled."""

import json
from collections.abc import Sequence
from pathlib import Path

from .files import open_text, read_json
from .gum import Document, document_from

FORMAT_VERSION = 1


def write_silver(documents: Sequence[Document], folder: Path, name: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with open_text(folder / f"{name}.json", "w") as file:
        file.write(json.dumps({"format": FORMAT_VERSION, "documents": documents}))


def read_silver(folder: Path, name: str) -> list[Document]:
    data = read_json(folder, f"{name}.json")
    if data["format"] != FORMAT_VERSION:
        raise ValueError(f"{folder} was labelled by another version. Run that step again.")
    return [document_from(*row) for row in data["documents"]]
