"""Tuning a config for `ablate`, by the dev loss of its reference condition."""

from typing import Any

from thinc.api import Config

from ..ablation.fitting import fit
from ..ablation.study import Study
from ..ablation.task import Folders
from .search import Report

_CHECKS = 4


class ModelTarget:
    direction = "minimize"

    def __init__(self, config: Config, folders: Folders) -> None:
        self.config, self.folders = config, folders
        self.keys = {name: f"training.{name}" for name in ("learning_rate", "batch_size")}

    def identity(self) -> dict[str, Any]:
        return Study(self.config, self.folders).task.identity()

    def prepare(self, config: Config, names: set[str]) -> None:
        """Both short names mean here what they say."""

    def score(self, config: Config, report: Report) -> float:
        study = Study(config, self.folders)
        seed = study.seeds[0]
        subject = study.subject(study.reference, seed)
        rows, checked = study.task.rows(subject.encode, "dev"), 0
        # Trials with different batch sizes are compared after the same share of the examples.
        for done in fit(study.task, subject, study.training, seed):
            if int(done * _CHECKS) > checked:
                study.parser.save()
                checked, loss = int(done * _CHECKS), study.task.dev_loss(subject, rows)
                report(loss, checked)
        return loss
