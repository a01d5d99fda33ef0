"""Keep the shipped weights' scores, so that they can be packaged without the corpora."""

import hashlib
import json
from pathlib import Path
from typing import Any

FORMAT_VERSION = 1
KEPT = Path("assets/scores.json")


def keep_scores(scores: Path, kept: Path = KEPT) -> None:
    """Copy the SCORES that `evaluate` gave the shipped weights, with a digest of those weights."""
    content = {"format": FORMAT_VERSION, "weights": _digest(), "scores": _read(scores)}
    kept.write_text(f"{json.dumps(content, indent=2)}\n", "utf-8")


def kept_scores(kept: Path = KEPT) -> dict[str, float] | None:
    """Those scores, or None if they are of other weights than the shipped ones."""
    content = _read(kept)
    is_current = content["format"] == FORMAT_VERSION and content["weights"] == _digest()
    return content["scores"] if is_current else None


def _read(path: Path) -> Any:
    return json.loads(path.read_text("utf-8"))


def _digest() -> str:
    from ..layers.shim import SHIPPED

    files = sorted(SHIPPED.glob("*.safetensors"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
