"""One training run, from a config and converted corpora to a pipeline in full precision."""

from pathlib import Path
from typing import Any

import torch
from spacy.language import Language
from thinc.api import get_torch_default_device

from ..corpora.converted import read_converted
from ..pipeline.assembly import assemble, networks_in
from ..pipeline.loading import load
from .joint import JointTrainer, Schedule
from .mix import Mix
from .pretrained import cut_encoder


def train_pipeline(
    config: dict[str, Any], corpus: Path, checkpoint: Path, workers: int, start: Path | None
) -> Language:
    schedule = Schedule(**config["schedule"])
    torch.manual_seed(schedule.seed)
    mix = Mix(read_converted(corpus), config["shares"], config["trust"])
    networks = networks_in(load(start)) if start else cut_encoder(**config["encoder"])
    JointTrainer(networks, schedule, str(get_torch_default_device())).train(
        mix, checkpoint, workers
    )
    return assemble(networks)
