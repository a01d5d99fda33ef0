"""Do a list of runs, and report each setting beside its full model."""

from collections import defaultdict
from dataclasses import asdict, replace
from statistics import mean, stdev
from typing import Any

from ..extras import require
from .finetuning import Run
from .grid import reference_of
from .measures import measure
from .store import INT8, Store

REPORT_VERSION = 1


def run_study(
    store: Store, runs: list[Run], *, split: str = "test", keep_models: bool = False
) -> dict[str, Any]:
    """A JSON-safe report with one result for each setting, which holds its seeds."""
    if split not in ("val", "test"):
        raise ValueError(f"There is no split {split!r} to report on. Use val or test.")
    supervised = any(run.attention_weight for run in runs)
    if supervised and not any(any(example.rationale) for example in store.corpus.train):
        raise ValueError("The attention loss needs rationales, and no training text has one.")
    # Every run would warn that its new classification layer is untrained.
    logging = require("transformers", "train").logging
    logging.set_verbosity_error()
    logging.disable_progress_bar()

    runs = list(dict.fromkeys(each for run in runs for each in (reference_of(run), run)))
    int8_sources = {reference_of(run) for run in runs if run.strategy == INT8}
    by_setting = defaultdict(list)
    for run in runs:
        keep = keep_models or run in int8_sources
        outcome = store.outcome(run, keep_model=keep)
        measures = measure(outcome, store.outcome(reference_of(run)), store.corpus, split)
        model = str(store.model_of(run)) if keep else None
        seed = {"seed": run.seed, "saved_model": model, **outcome.facts, **measures}
        by_setting[replace(run, seed=0)].append(seed)
    return {
        "version": REPORT_VERSION,
        "classes": list(store.corpus.classes),
        "split": split,
        "texts": {name: len(getattr(store.corpus, name)) for name in ("train", "val", "test")},
        "results": [_over_seeds(run, seeds) for run, seeds in by_setting.items()],
    }


def _over_seeds(run: Run, seeds: list[dict[str, Any]]) -> dict[str, Any]:
    settings = {name: value for name, value in asdict(run).items() if name != "seed"}
    figures = {}
    for name in seeds[0]["figures"]:
        values = [seed["figures"][name] for seed in seeds]
        if None not in values:
            figures[name] = {"mean": mean(values), "sd": stdev(values) if values[1:] else None}
    return {"settings": settings, "figures": figures, "seeds": seeds}
