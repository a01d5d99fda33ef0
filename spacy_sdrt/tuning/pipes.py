"""Tuning any config for `spacy train`, by the weighted score that picks its best checkpoint."""

import io
from pathlib import Path
from typing import Any

from spacy import registry
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import load_model_from_config
from thinc.api import Config

from ..ablation.store import file_digest
from .search import Report

_LOGGER = "spacy_sdrt.TrialLogger.v1"


class PipeTarget:
    direction = "maximize"

    def __init__(self, config: Config, data: Path | None, gpu_id: int) -> None:
        # With spaCy's defaults filled in, any of them can be searched.
        self.config = load_model_from_config(config, auto_fill=True).config
        self.gpu_id, paths = gpu_id, self.config["paths"]
        for split in ("train", "dev"):
            paths[split] = paths.get(split) or (data and str(data / f"{split}.spacy"))
            if not paths[split] or not Path(paths[split]).exists():
                raise FileNotFoundError(
                    f"There is no {split} set at {paths[split]}. Set paths.{split} in the config, "
                    "or make one from your table with `spacy project run split-table`."
                )
        rate = self.config["training"]["optimizer"]["learn_rate"]
        within = [f".{key}" for key in ("initial_rate", "rate") if key in _block(rate)]
        self.keys = {
            "learning_rate": "training.optimizer.learn_rate" + "".join(within[:1]),
            "batch_size": "training.batcher.size",
        }

    def identity(self) -> list[str]:
        places = [Path(self.config["paths"][split]) for split in ("train", "dev")]
        files = [file for path in places for file in (path, *sorted(path.rglob("*")))]
        return [file_digest(file) for file in files if file.is_file()]

    def prepare(self, config: Config, names: set[str]) -> None:
        if "batch_size" in names:
            # The other batchers count their size in words.
            batcher = {"@batchers": "spacy.batch_by_sequence.v1", "size": 32, "get_length": None}
            config["training"]["batcher"] = batcher

    def score(self, config: Config, report: Report) -> float:
        scores = []

        def log_step(info: dict[str, Any] | None) -> None:
            # At step 0 every trial is still the untrained model.
            if info is not None and info["step"]:
                scores.append(info["score"])
                report(max(scores), info["step"])

        registry.loggers.register(_LOGGER, func=lambda: lambda *_: (log_step, lambda: None))
        config["training"]["logger"] = {"@loggers": _LOGGER}
        train(init_nlp(config, use_gpu=self.gpu_id), use_gpu=self.gpu_id, stdout=io.StringIO())
        if not scores:
            raise ValueError("Training ended before it was scored. Lower training.eval_frequency.")
        return float(max(scores))


def _block(setting: Any) -> dict[str, Any]:
    return setting if isinstance(setting, dict) else {}
