"""Molweni (Li et al., 2020): SDRT graphs over the turns of Ubuntu chats."""

from pathlib import Path
from typing import NamedTuple

from ..discourse.relations import RELATIONS, Relation
from .files import read_json

_FILES = {"train": "mrc_train.json", "dev": "dp_dev.json", "test": "dp_test.json"}


class Dialogue(NamedTuple):
    turns: list[tuple[str, str]]
    relations: list[Relation]


def read_molweni(root: Path, split: str) -> list[Dialogue]:
    data = read_json(Path(root) / "discourse" / "molweni", _FILES[split])
    dialogues = []
    for entry in data["data"]["dialogues"] if split == "train" else data:
        links = (
            Relation(link["x"], link["y"], link["type"].replace("QAP", "Question-answer_pair"))
            for link in entry["relations"]
        )
        turns = [(unit["speaker"], unit["text"]) for unit in entry["edus"]]
        dialogues.append(Dialogue(turns, [link for link in links if link.label in RELATIONS]))
    return dialogues
