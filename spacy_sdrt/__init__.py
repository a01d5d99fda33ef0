"""Discourse-aware toxicity scoring and bias audits for spaCy."""

from importlib import import_module
from typing import Any

# Every `spacy.blank` in the environment imports this package, so its functions load on first use.
_HOMES = {
    "load": "pipeline.loading",
    "dialogue": "pipeline.dialogue",
    "right_frontier": "discourse.frontier",
    "read_disrpt": "exchange.disrpt",
    "write_disrpt": "exchange.disrpt",
    "read_dialogues": "exchange.dialogues",
    "write_dialogues": "exchange.dialogues",
    "rank": "generation.ranking",
    "best_of": "generation.selection",
    "check_stream": "generation.streaming",
    "sweep": "generation.sweeping",
    "audit": "fairness.audit",
    "render": "display.picture",
    "to_sdrt": "hf",
    "Detoxify": "detoxify_like",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
