"""Silver discourse units for comments and encyclopaedia sentences."""

from pathlib import Path
from random import Random

from ..cli.loading import load_segmenter

_SOURCES = ("civil_comments", "toxic_spans", "wiki_context", "bold")
# Shorter texts have few boundaries to learn from.
_SHORTEST = 120


def label_texts(
    teacher: str, corpus: Path, silver: Path, count: int = 8000, gpu_id: int = -1
) -> None:
    """Have the pipeline TEACHER parse COUNT training texts of the converted CORPUS."""
    from ..corpora.converted import read_converted
    from ..corpora.silver import document_of, write_silver
    from ..pipeline.loading import segmenting_pipes

    data = read_converted(corpus).toxicity
    texts = sorted({row.record.text for name in _SOURCES for row in data[name]})
    texts = [text for text in texts if len(text) >= _SHORTEST]
    Random(0).shuffle(texts)
    docs = segmenting_pipes(load_segmenter(teacher, gpu_id))(texts[:count])
    write_silver(list(map(document_of, docs)), silver, "taught")
