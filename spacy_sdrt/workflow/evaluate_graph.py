"""Measure a segmenter, with its reranker and without."""

from pathlib import Path

from ..cli.loading import load_segmenter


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
    from ..evaluation.table import Figure, markdown
    from ..pipeline.loading import find_segmenter

    if split not in ("dev", "test") or not set(names.split(",")) <= MEASURES.keys():
        raise ValueError(f"Give the split as dev or test, and names from {','.join(MEASURES)}.")
    nlp = load_segmenter(model or None, gpu_id)

    def measure() -> list[Figure]:
        return [row for name in names.split(",") for row in MEASURES[name](nlp, corpora, split)]

    reranked = measure()
    find_segmenter(nlp).k = 1
    table = markdown(reranked, {"not reranked": measure()})
    output.mkdir(parents=True, exist_ok=True)
    (output / f"graph-{split}.md").write_text(f"{table}\n", encoding="utf-8")
    print(table)
