"""Measure pronoun resolution and clarifying questions."""

from pathlib import Path

from .common import measurer, save_table


def evaluate_pronouns(
    corpora: Path,
    output: Path,
    names: str = "gap,winobias,ambicoref,gum,sciad",
    weights: str = "",
    split: str = "test",
) -> None:
    """Print and save the table of the shipped pipeline, with the scorer in WEIGHTS if given."""
    from ..evaluation.pronouns import MEASURES, pipeline_with
    from ..evaluation.table import markdown
    from ..layers.network import Network

    measure = measurer(MEASURES, names, corpora, split)
    scorer = Network.from_disk(Path(weights, "pronouns.safetensors")) if weights else None
    save_table(markdown(measure(pipeline_with(scorer)), {}), output / f"pronouns-{split}.md")
