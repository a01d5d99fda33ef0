"""Measure a pipeline beside Detoxify."""

import json
from pathlib import Path

from ..cli.loading import load_pipeline
from .common import check_split, save_table


def evaluate(
    corpora: Path,
    output: Path,
    model: str = "",
    split: str = "test",
    detoxify: bool = True,
    gpu_id: int = -1,
) -> None:
    """Print the tables for MODEL, or for the shipped weights, and save them in OUTPUT."""
    from ..evaluation.report import report
    from ..evaluation.systems import CachedDetoxify

    check_split(split)
    output.mkdir(parents=True, exist_ok=True)
    nlp = load_pipeline(model or None, gpu_id=gpu_id, bias=False)
    baseline = CachedDetoxify(output / "detoxify.json") if detoxify else None
    figures, tables = report(nlp, corpora, split, baseline)
    scores = {figure.name: figure.value for figure in figures}
    (output / f"{split}.json").write_text(json.dumps(scores, indent=2))
    save_table(tables, output / f"{split}.md")
