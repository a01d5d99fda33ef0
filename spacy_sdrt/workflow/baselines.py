"""Train the baselines, and compare them with our pipeline on Jigsaw."""

from pathlib import Path
from typing import Annotated

import typer


def baselines(
    configs: Path,
    corpora: Path,
    output: Path,
    model: Annotated[str | None, typer.Option(help="A pipeline in place of the default.")] = None,
) -> None:
    """Print the table. A baseline is trained and scored once; our pipeline is scored each time."""
    from rich.console import Console

    from ..baselines.comparison import Jigsaw, as_table, baseline_row, quality, speed
    from ..pipeline.loading import load
    from ..scorers import as_scorer

    paths = sorted(configs.glob("*.cfg"))
    if not paths:
        raise ValueError(f"{configs} holds no .cfg file. Give a folder such as configs/baselines.")
    jigsaw = Jigsaw.read(corpora)
    rows = {path.stem: baseline_row(path, jigsaw, output / path.stem) for path in paths}
    ours = as_scorer(load(model or None, bias=False))
    rows["spacy-sdrt"] = quality(ours, jigsaw) | speed(ours, jigsaw)
    Console().print(as_table(rows))
