"""Molweni (Li et al., 2020): SDRT graphs over the turns of Ubuntu chats."""

from pathlib import Path

from .files import corpus_reader, locate
from .stac import Dialogue, dialogue_of, read_entries

_FILES = {"train": "mrc_train.json", "dev": "dp_dev.json", "test": "dp_test.json"}


@corpus_reader
def read_molweni(root: Path, split: str) -> list[Dialogue]:
    path = locate(Path(root) / "discourse" / "molweni", _FILES[split])
    return list(map(dialogue_of, read_entries(path)))
