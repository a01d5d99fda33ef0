"""An ablation's config, and its runs: one for each condition and seed."""

import inspect
import time
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, TypeVar

import torch
import transformers
from thinc.api import get_torch_default_device

from ..hf import DiscourseTokenizer, to_sdrt
from ..hf.scratch import plain_blocks
from ..hf.settings import Settings
from .fitting import Training, fit
from .language import Language
from .own_table import OwnTable
from .parsing import KeptParser, shuffling
from .store import digest, read_kept, write_kept
from .task import Folders, Measures, Subject, Task
from .toxicity import Toxicity
from .transduction import Questions, Translation

Made = TypeVar("Made")
TASKS: dict[str, Callable[..., Task]] = {
    "toxicity": Toxicity,
    "language": Language,
    "questions": Questions,
    "translation": Translation,
    "table": OwnTable,
}
# The settings of a condition that are not those of `to_sdrt`.
_CONTROLS = ("shuffled", "missing", "trained", "sd_rate")


class Study:
    def __init__(self, config: Mapping[str, Any], folders: Folders) -> None:
        if absent := {"task", "model", "training", "conditions"} - config.keys():
            raise ValueError(f"The config has no [{min(absent)}] block. See configs/attention.")
        settings = dict(config["task"])
        if (name := settings.pop("name", None)) not in TASKS:
            raise ValueError(f"Unknown task {name!r}. Set task.name to one of: {', '.join(TASKS)}.")
        self.task = _made(TASKS[name], "task", {"folders": folders, **settings})
        self.training = _made(Training, "training", config["training"])
        self.model, self.folder = config["model"], folders.output
        self.conditions = {
            name: config.get("sdrt", {}) | own for name, own in config["conditions"].items()
        }
        self.seeds = config.get("study", {}).get("seeds", [0])
        self.reference = config.get("study", {}).get("reference", "discourse")
        if self.reference not in self.conditions:
            raise ValueError(
                f"There is no condition {self.reference!r} to compare the others with. "
                f"Set study.reference to one of: {', '.join(self.conditions)}."
            )
        for name in self.conditions:
            if (chosen := self._sdrt(name)) is not None:
                _made(Settings, f"conditions.{name}", chosen)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.parser = KeptParser(self.folder)

    def path_of(self, name: str, seed: int) -> Path:
        """Named after the settings, so that no change of config meets an old result."""
        settings = self.task.identity(), self.model, asdict(self.training), self.conditions[name]
        return self.folder / "runs" / f"{name}-{seed}-{digest(*settings)}.json"

    def results(self) -> dict[str, dict[int, Measures]]:
        """The finished runs, by column and seed."""
        columns: dict[str, dict[int, Measures]] = {}
        for name in self.conditions:
            for seed in self.seeds:
                run = read_kept(self.path_of(name, seed))
                for suffix, measures in run["measures"].items() if run else ():
                    columns.setdefault(name + suffix, {})[seed] = measures
        return columns

    def run(self, name: str, seed: int, *, keep_model: bool = False) -> float:
        """Train and measure one condition, and return the seconds that it took."""
        condition, started = self.conditions[name], time.monotonic()
        subject, path = self.subject(name, seed), self.path_of(name, seed)
        if condition.get("trained", True):
            list(fit(self.task, subject, self.training, seed, condition.get("sd_rate", 1.0)))
        if keep_model:
            for part in (subject.model, subject.encode.tokenizer):
                part.save_pretrained(path.with_suffix(""))
        measures = {}
        for share in (0.0, *condition.get("missing", ())):
            torch.manual_seed(seed)
            with torch.no_grad():
                suffix = f", {share:.0%} missing" if share else ""
                measures[suffix] = self.task.measure(replace(subject, missing=share))
        self.parser.save()
        seconds = time.monotonic() - started
        write_kept(path, {"measures": measures, "seconds": seconds})
        return seconds

    def subject(self, name: str, seed: int) -> Subject:
        """An untrained model. With one seed, every condition starts from the same weights."""
        torch.manual_seed(seed)
        sizes, settings = dict(self.model), self._sdrt(name)
        source, (head, needs) = sizes.pop("name"), self.task.head()
        config = needs | sizes.pop("config", {})
        tokenizer = transformers.AutoTokenizer.from_pretrained(source)
        if sizes:
            arguments = {"tokenizer": tokenizer, "task": head, "config": config, **sizes}
            model = _made(plain_blocks, "model", arguments)
        else:
            auto = getattr(transformers, f"AutoModelFor{head}")
            model = auto.from_pretrained(source, dtype=torch.float32, **config)
        if settings is not None:
            model = to_sdrt(model, inplace=True, **settings)
        is_shuffled = self.conditions[name].get("shuffled", False)
        parser = shuffling(self.parser, seed) if is_shuffled else self.parser
        model.to(get_torch_default_device()).eval()
        return Subject(model, DiscourseTokenizer(model, tokenizer, parser))

    def _sdrt(self, name: str) -> dict[str, Any] | None:
        settings = {k: v for k, v in self.conditions[name].items() if k not in _CONTROLS}
        return None if settings.get("mode", "") is None else settings


def _made(maker: Callable[..., Made], block: str, settings: Mapping[str, Any]) -> Made:
    signature = inspect.signature(maker)
    try:
        signature.bind(**settings)
    except TypeError as error:
        names = ", ".join(name for name in signature.parameters if name != "folders")
        raise ValueError(f"The [{block}] block is wrong: {error}. It takes: {names}.") from None
    return maker(**settings)
