"""Measure a segmenter, with its reranker and without."""

from pathlib import Path

from ..cli.loading import load_segmenter
from .common import measurer, save_table


def evaluate_graph(
    corpora: Path,
    output: Path,
    names: str = "gum,molweni,stac",
    model: str = "",
    split: str = "test",
    gpu_id: int = -1,
) -> None:
    """Print the table of MODEL, or of the shipped weights, on the corpora NAMES, and save it."""
    from ..evaluation.discourse import MEASURES
    from ..evaluation.table import markdown
    from ..pipeline.loading import find_segmenter

    measure = measurer(MEASURES, names, corpora, split)
    nlp = load_segmenter(model or None, gpu_id)
    reranked = measure(nlp)
    find_segmenter(nlp).k = 1
    table = markdown(reranked, {"not reranked": measure(nlp)})
    save_table(table, output / f"graph-{split}.md")
