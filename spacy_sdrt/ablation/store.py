"""Results kept on disk, under names made from the settings that gave them."""

import hashlib
import json
from pathlib import Path
from typing import Any

from ..files import atomic_path

FORMAT_VERSION = 1


def digest(*settings: Any) -> str:
    text = json.dumps([FORMAT_VERSION, *settings], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def file_digest(path: str | Path) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_kept(path: Path) -> Any:
    """What `write_kept` wrote, or None if there is no such file."""
    if not path.exists():
        return None
    kept = json.loads(path.read_text(encoding="utf-8"))
    if kept["format"] != FORMAT_VERSION:
        raise ValueError(f"{path} is from another version of spacy-sdrt. Use a new folder.")
    return kept["value"]


def write_kept(path: Path, value: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_path(path) as draft:
        draft.write_text(json.dumps({"format": FORMAT_VERSION, "value": value}), encoding="utf-8")
