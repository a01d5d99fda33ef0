"""A search that prunes poor trials, resumes, and writes the best config."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Protocol

from spacy.util import dot_to_object, set_dot_to_object
from thinc.api import Config

from ..ablation.store import digest
from ..extras import require
from ..files import atomic_path

Report = Callable[[float, int], None]


class Target(Protocol):
    """Something to tune. `keys` are the places in its `config` of the settings with short names."""

    config: Config
    keys: dict[str, str]
    direction: str

    def identity(self) -> Any:
        """What the scores depend on, besides the config."""

    def prepare(self, config: Config, names: set[str]) -> None:
        """Change `config` as the settings with these names need."""

    def score(self, config: Config, report: Report) -> float:
        """Train, reporting dev scores with their steps on the way, and return the final one."""


def search(target: Target, settings: Mapping[str, Any], folder: Path) -> Any:
    """Run the trials that the study in `folder` still lacks, and return the best."""
    optuna = require("optuna", "train")
    plan = {"trials": 20, "startup_trials": 4, "seed": 0} | settings.get("search", {})
    if not (space := settings.get("space")):
        raise ValueError("The config has no [space] to search. See configs/tune.cfg.")
    keys = {name: own.get("key") or target.keys.get(name, name) for name, own in space.items()}
    base = target.config.copy()
    target.prepare(base, set(space))
    _check(base, keys, space)

    def configured(values: Mapping[str, Any]) -> Config:
        config = base.copy()
        for name, value in values.items():
            set_dot_to_object(config, keys[name], value)
        return config

    def objective(trial: Any) -> float:
        def report(score: float, step: int) -> None:
            trial.report(score, step)
            if trial.should_prune():
                raise optuna.TrialPruned

        values = {name: _suggest(trial, name, own) for name, own in space.items()}
        return target.score(configured(values), report)

    def write_best(study: Any, trial: Any = None) -> None:
        if study.get_trials(states=[states.COMPLETE]):
            with atomic_path(folder / "best.cfg") as draft:
                configured(study.best_params).to_disk(draft, interpolate=False)

    states = optuna.trial.TrialState
    study = optuna.create_study(
        # Other settings or data make another study, since their scores cannot be compared.
        study_name=digest(base, space, target.identity()),
        storage=f"sqlite:///{folder / 'studies.db'}",
        direction=target.direction,
        pruner=optuna.pruners.MedianPruner(n_startup_trials=plan["startup_trials"]),
        load_if_exists=True,
    )
    # With the same seed, a resumed study would try its first values again.
    study.sampler = optuna.samplers.TPESampler(seed=plan["seed"] + len(study.trials))
    done = len(study.get_trials(states=[states.COMPLETE, states.PRUNED]))
    study.optimize(objective, n_trials=max(0, plan["trials"] - done), callbacks=[write_best])
    write_best(study)
    if not study.get_trials(states=[states.COMPLETE]):
        raise ValueError("No trial ended with a score. Try more trials or lower learning rates.")
    return study.best_trial


def _check(config: Config, keys: dict[str, str], space: Mapping[str, Any]) -> None:
    for name, key in keys.items():
        if space[name].keys() - {"key", "log"} not in ({"choices"}, {"low", "high"}):
            raise ValueError(f"[space.{name}] needs either `choices`, or `low` and `high`.")
        try:
            dot_to_object(config, key)
        except KeyError:
            raise ValueError(
                f"[space.{name}] searches {key!r}, which the target's config does not set. Set it "
                "there, or give its dotted path as `key`."
            ) from None


def _suggest(trial: Any, name: str, own: Mapping[str, Any]) -> Any:
    if "choices" in own:
        return trial.suggest_categorical(name, own["choices"])
    is_whole = isinstance(own["low"], int) and isinstance(own["high"], int)
    suggest = trial.suggest_int if is_whole else trial.suggest_float
    return suggest(name, own["low"], own["high"], log=own.get("log", False))
