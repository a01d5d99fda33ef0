"""Finish the trained pronoun scorer: round its weights, and weigh it against the other cues."""

from pathlib import Path


def export_pronouns(corpora: Path, trained: Path, output: Path) -> None:
    """Write the 8-bit scorer to OUTPUT. Give spacy_sdrt/weights to make it the default."""
    from ..evaluation.pronouns import pipeline_with
    from ..evaluation.weighing import fit_weighing
    from ..layers.export import export
    from ..layers.network import Network

    if output.resolve() == trained.resolve():
        raise ValueError("Rounding the weights cannot be undone. Give another folder as OUTPUT.")
    scorer = export(Network.from_disk(trained / "pronouns.safetensors"))
    scorer.settings["weighing"] = fit_weighing(pipeline_with(scorer), corpora)
    print("The cues' weights:", scorer.settings["weighing"])
    output.mkdir(parents=True, exist_ok=True)
    (output / "pronouns.safetensors").write_bytes(scorer.to_bytes())
