"""Grids of runs, from a config with one section for each study."""

from dataclasses import fields, replace
from itertools import product
from pathlib import Path
from typing import Any

from thinc.api import Config

from .classifier import read_config
from .finetuning import Run
from .pruning import layers_to_remove
from .store import INT8

FULL = "full"


def read_grid(path: Path) -> dict[str, list[Run]]:
    """The runs of each study, by name."""
    return {name: expand(settings) for name, settings in Config().from_disk(path).items()}


def expand(settings: dict[str, Any]) -> list[Run]:
    """Every combination of the settings that are lists, checked before any is trained.

    `remove` is half of the model's layers unless it is given.
    """
    known = [field.name for field in fields(Run)]
    if unknown := set(settings) - set(known):
        raise ValueError(f"A run has no setting {min(unknown)!r}. It has: {', '.join(known)}.")
    choices = [value if isinstance(value, list) else [value] for value in settings.values()]
    runs = [dict(zip(settings, values, strict=True)) for values in product(*choices)]
    depths = {name: read_config(name).num_hidden_layers for name in {run["model"] for run in runs}}
    return list(dict.fromkeys(_checked(run, depths[run["model"]]) for run in runs))


def _checked(settings: dict[str, Any], depth: int) -> Run:
    run = Run(**{"remove": depth // 2, **settings})
    # 1 and 1.0 are the same run, and must have the same folder.
    run = replace(
        run, attention_weight=float(run.attention_weight), group_balance=float(run.group_balance)
    )
    if run.strategy in (None, FULL):
        return replace(run, strategy=None, remove=0)
    if run.strategy == INT8:
        return replace(run, remove=0)
    layers_to_remove(str(run.strategy), run.remove, depth, lambda: [0.0] * depth)
    return run


def reference_of(run: Run) -> Run:
    """The full model that a run is held against: int8's own source, or else one with no remedy."""
    full = replace(run, strategy=None, remove=0)
    if run.strategy == INT8:
        return full
    return replace(full, attention_weight=0.0, group_balance=0.0)
