"""Measure the parser and the role labeller."""

import json
from pathlib import Path
from typing import Any

from .common import check_split


def evaluate_semantics(corpora: Path, output: Path, weights: str = "", split: str = "test") -> None:
    """Score the networks in WEIGHTS, or the shipped ones, and save the figures in OUTPUT."""
    from ..corpora.ewt import read_ewt
    from ..evaluation.semantics import score_documents, score_sentences
    from ..factories import READINGS
    from ..layers.shim import SHIPPED
    from ..semantics.parsing import SentenceParser

    check_split(split)
    documents = read_ewt(corpora, split)
    sentences = [sentence for document in documents for sentence in document]
    parser = SentenceParser.from_folder(Path(weights or SHIPPED), READINGS)
    unranked = SentenceParser(parser.networks, parser.trunk, readings=1)
    scores: dict[str, Any] = {
        "given sentences and predicates": score_sentences(parser, sentences),
        "the same without reranking": score_sentences(unranked, sentences),
        "running text": score_documents(parser, documents),
    }
    output.mkdir(parents=True, exist_ok=True)
    (output / f"semantics-{split}.json").write_text(json.dumps(scores, indent=2))
    for setting, row in scores.items():
        print(f"{setting}: {', '.join(f'{name} {value}' for name, value in row.items())}")
