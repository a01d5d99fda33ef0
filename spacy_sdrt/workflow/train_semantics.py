"""Train the parser and the role labeller."""

import math
from pathlib import Path

from ..cli.loading import use_gpu
from .common import save_networks


def train_semantics(
    config: Path, corpora: Path, output: Path, minutes: float = math.inf, gpu_id: int = -1
) -> None:
    """Save the full-precision networks in OUTPUT. A stopped run goes on from its last checkpoint.

    The run stops after MINUTES, even if steps are left.
    """
    import torch
    from thinc.api import Config

    from ..layers.network import Network
    from ..layers.shim import load_shipped
    from ..training.parsing import ParserTrainer, Schedule
    from ..training.passages import lesson, training_sentences
    from ..training.pretrained import cut_encoder

    use_gpu(gpu_id)
    settings = Config().from_disk(config)
    schedule = Schedule(**settings["schedule"])
    torch.manual_seed(schedule.seed)
    trunk = load_shipped("trunk")
    start = cut_encoder(
        settings["encoder"]["name"],
        trunk_depth=trunk.settings["depth"],
        segmenter_depth=settings["encoder"]["depth"],
        judge_depth=0,
        mode=None,
    )["boundaries"]
    size = {key: start.settings[key] for key in ("width", "heads", "depth")}
    networks = {kind: Network(kind, {}) for kind in ("syntax", "roles")}
    networks["parser"] = Network("parser", size)
    layers = start.module.get_submodule("layers").state_dict()
    networks["parser"].module.get_submodule("layers").load_state_dict(layers)

    sentences, _ = training_sentences(corpora, settings["readings"]["held_out_every"])
    lessons = [lesson(sentence, trunk.splitter) for sentence in sentences]
    output.mkdir(parents=True, exist_ok=True)
    checkpoint = output / "checkpoint"
    is_finished = ParserTrainer(trunk, networks, schedule).train(lessons, checkpoint, minutes)
    save_networks(networks.values(), output)
    if is_finished:
        # The next run, with another config or trunk, would find no step left to do.
        checkpoint.unlink(missing_ok=True)
    else:
        print("Steps are left. Run the same command again to go on.")
