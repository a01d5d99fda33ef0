"""The corpora as DocBins, for `spacy train`."""

from pathlib import Path
from random import Random


def docbins(
    config: Path, corpora: Path, corpus: Path, output: Path, batches: int = 1000, dev: int = 500
) -> None:
    """Write train.spacy, with BATCHES of CONFIG's batches, and dev.spacy, with DEV texts a set."""
    from thinc.api import Config

    from ..corpora.converted import read_converted
    from ..corpora.gum import read_gum
    from ..corpora.rendering import render
    from ..corpora.toxicity import read_source
    from ..pipeline.gold import write_docbin
    from ..training.mix import Mix

    settings = Config().from_disk(config)
    schedule = settings["schedule"]
    mix = Mix(read_converted(corpus), settings["shares"], settings["trust"])
    train = []
    for _ in range(batches):
        train += [record for draw in mix.draws(schedule["batch_size"]) for record in draw]
        train += mix.discourse_batch(schedule["excerpts"], schedule["dialogues"])
    Random(0).shuffle(train)
    write_docbin(train, output / "train.spacy")
    held_out = [render(document) for document in read_gum(corpora, "dev")[:dev]]
    for name in ("jigsaw", "hatexplain"):
        held_out += read_source(corpora, name, "dev")[:dev]
    write_docbin(held_out, output / "dev.spacy")
