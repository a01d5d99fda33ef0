"""The JSON in which STAC, Molweni and MSDC give dialogues with their graphs, and STAC's splits."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from ..discourse.relations import Relation
from .files import corpus_reader, locate, read_text
from .spellings import relation_named

# STAC has no dev split. These games are DISRPT 2023's.
_DEV_GAMES = (
    "pilot20",
    "s1-league3-game4",
    "s1-league3-game5",
    "s2-league8-game2",
    "s2-leagueM-game2",
    "s2-practice3",
)
_SHAPE = '[{"edus": [{"speaker": ..., "text": ...}], "relations": [{"x": 0, "y": 1, "type": ...}]}]'


class Dialogue(NamedTuple):
    turns: list[tuple[str, str]]
    relations: list[Relation]


@corpus_reader
def read_stac(root: Path, split: str) -> list[Dialogue]:
    """A split's dialogues (Asher et al., 2016). Training leaves out dev and the duplicates."""
    name = "test.json" if split == "test" else "train.json"
    entries = read_entries(locate(Path(root) / "discourse" / "stac-graphs", name))
    if split != "test":
        distinct = {json.dumps(entry): entry for entry in entries}.values()
        entries = [entry for entry in distinct if (entry["id"] in _DEV_GAMES) == (split == "dev")]
    return list(map(dialogue_of, entries))


def read_entries(path: Path) -> list[dict[str, Any]]:
    return entries_in(read_content(path), path)


def read_content(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise ValueError(f"{path} is not JSON: {error}. Give {_SHAPE}.") from None


def entries_in(data: Any, path: Path) -> list[dict[str, Any]]:
    """The dialogues of a file as they stand in it, checked."""
    # Molweni's reading-comprehension files wrap the same list.
    if isinstance(data, dict) and isinstance(data.get("data"), dict):
        data = data["data"].get("dialogues")
    if not isinstance(data, list):
        raise ValueError(f"{path} does not hold a list of dialogues. Give {_SHAPE}.")
    for number, entry in enumerate(data, 1):
        try:
            dialogue_of(entry)
        except (KeyError, TypeError, AttributeError):
            raise ValueError(
                f"{path}, dialogue {number}: a field is wrong. Give {_SHAPE}."
            ) from None
        except ValueError as error:
            raise ValueError(f"{path}, dialogue {number}: {error}") from None
    return data


def dialogue_of(entry: dict[str, Any]) -> Dialogue:
    turns = [(str(unit["speaker"]).strip(), unit["text"].strip()) for unit in entry["edus"]]
    relations = []
    for link in entry.get("relations", ()):
        ends = link["x"], link["y"]
        if not all(end in range(len(turns)) for end in ends):
            raise ValueError(f"{ends} is not a pair of its {len(turns)} units, counted from 0.")
        # Molweni's training split has a stray label "C", and units that link to themselves.
        if link["type"] != "C" and ends[0] != ends[1]:
            relations.append(Relation(int(ends[0]), int(ends[1]), relation_named(link["type"])))
    return Dialogue(turns, relations)
