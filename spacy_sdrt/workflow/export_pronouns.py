"""Finish the trained pronoun scorer: round its weights, and weigh it against the other cues."""

from pathlib import Path

from .common import refuse_rounding_in_place, save_networks


def export_pronouns(corpora: Path, trained: Path, output: Path) -> None:
    """Write the 8-bit scorer to OUTPUT. Give spacy_sdrt/weights to make it the default."""
    from ..evaluation.pronouns import pipeline_with
    from ..evaluation.weighing import fit_weighing
    from ..layers.export import export
    from ..layers.network import Network

    refuse_rounding_in_place(trained, output)
    scorer = export(Network.from_disk(trained / "pronouns.safetensors"))
    scorer.settings["weighing"] = fit_weighing(pipeline_with(scorer), corpora)
    print("The cues' weights:", scorer.settings["weighing"])
    save_networks([scorer], output)
