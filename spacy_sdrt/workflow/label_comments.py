"""Silver discourse units for comments, from a larger segmenter."""

from pathlib import Path
from random import Random

from ..cli.loading import load_segmenter

_CORPORA = ("civil_comments", "toxic_spans", "wiki_context", "bold")
_LEAST_CHARACTERS = 120


def label_comments(
    converted: Path, teacher: str, silver: Path, count: int = 12_000, gpu_id: int = -1
) -> None:
    """Let TEACHER parse COUNT of the training texts that `convert` wrote to CONVERTED."""
    from ..corpora.converted import read_converted
    from ..corpora.silver import document_of, write_silver

    corpora = read_converted(converted).toxicity
    texts = sorted({row.record.text for name in _CORPORA for row in corpora[name]})
    texts = [text for text in texts if len(text) >= _LEAST_CHARACTERS]
    docs = load_segmenter(teacher, gpu_id).pipe(Random(0).sample(texts, min(count, len(texts))))
    write_silver(list(map(document_of, docs)), silver, "comments")
