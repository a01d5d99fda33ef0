"""Train the segmenter alone, on a frozen trunk."""

from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from ..cli.loading import load_segmenter, use_gpu

if TYPE_CHECKING:
    from spacy.language import Language


def train_segmenter(
    config: Path,
    corpora: Path,
    output: Path,
    silver: Path = Path("silver"),
    start: str = "",
    teacher: str = "",
    gpu_id: int = -1,
) -> None:
    """Save a pipeline in OUTPUT/trained, and its 8-bit form in OUTPUT/exported.

    Training starts from CONFIG's encoder if it names one, else from START or the shipped weights.
    SILVER is the folder that label-treebank wrote, and TEACHER a segmenter that splits chat turns.
    """
    import torch
    from thinc.api import Config, get_torch_default_device

    from ..layers.export import export
    from ..pipeline.assembly import networks_in, replace_networks
    from ..training.discourse_sources import Sources
    from ..training.segmenter import Schedule, SegmenterTrainer

    use_gpu(gpu_id)
    settings = Config().from_disk(config)
    schedule = Schedule(**settings["schedule"])
    torch.manual_seed(schedule.seed)
    nlp = _starting_pipeline(settings, start)
    splitter = load_segmenter(teacher) if teacher else None
    sources = Sources(corpora, silver, Random(schedule.seed), splitter)
    trainer = SegmenterTrainer(networks_in(nlp), schedule, sources, str(get_torch_default_device()))
    trainer.train_both(settings["shares"])
    draws = settings["linker_examples"].items()
    trainer.train_linker([example for draw in draws for example in trainer.pool(*draw)])
    output.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output / "trained")
    replace_networks(nlp, export)
    nlp.to_disk(output / "exported")


def _starting_pipeline(settings: dict[str, Any], start: str) -> "Language":
    import spacy

    from ..layers.linking import LINKER_SETTINGS
    from ..layers.network import Network
    from ..pipeline.assembly import put_networks
    from ..pipeline.loading import find_segmenter
    from ..training.pretrained import cut_encoder

    if "encoder" in settings:
        encoder = dict(settings["encoder"])
        nlp = spacy.blank(encoder.pop("language"))
        trunk = {"@architectures": "spacy_sdrt.Trunk.v1", "shipped": False}
        nlp.add_pipe("sdrt_segmenter", config={"model": {"pretrained": False, "encoder": trunk}})
        put_networks(nlp, cut_encoder(**encoder, judge_depth=0, mode=None))
        return nlp
    nlp = load_segmenter(start)
    networks = find_segmenter(nlp).networks
    if networks["linker"].settings != LINKER_SETTINGS:
        networks["linker"] = Network("linker", LINKER_SETTINGS)
    return nlp
