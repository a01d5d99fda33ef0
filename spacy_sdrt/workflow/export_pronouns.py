"""Give the trained pronoun scorer its fast CPU form."""

from pathlib import Path


def export_pronouns(trained: Path, output: Path) -> None:
    """Write the 8-bit scorer to OUTPUT. Give spacy_sdrt/weights to make it the default."""
    from ..layers.export import export
    from ..layers.network import Network

    if output.resolve() == trained.resolve():
        raise ValueError("Rounding the weights cannot be undone. Give another folder as OUTPUT.")
    scorer = export(Network.from_disk(trained / "pronouns.safetensors"))
    output.mkdir(parents=True, exist_ok=True)
    (output / "pronouns.safetensors").write_bytes(scorer.to_bytes())
