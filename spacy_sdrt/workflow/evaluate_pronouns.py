"""Measure pronoun resolution and clarifying questions."""

from pathlib import Path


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

    if split not in ("dev", "test") or not set(names.split(",")) <= MEASURES.keys():
        raise ValueError(f"Give the split as dev or test, and names from {','.join(MEASURES)}.")
    nlp = pipeline_with(
        Network.from_disk(Path(weights, "pronouns.safetensors")) if weights else None
    )
    figures = [row for name in names.split(",") for row in MEASURES[name](nlp, corpora, split)]
    table = markdown(figures, {})
    output.mkdir(parents=True, exist_ok=True)
    (output / f"pronouns-{split}.md").write_text(f"{table}\n", encoding="utf-8")
    print(table)
