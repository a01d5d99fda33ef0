"""Silver discourse units for the English Web Treebank."""

from pathlib import Path


def label_treebank(corpora: Path, silver: Path) -> None:
    """Learn units and links from GUM's syntax trees, and label the treebank's training split."""
    from ..corpora.ewt import read_ewt, read_sentences
    from ..corpora.gum import conllu_texts, parse
    from ..corpora.silver import write_silver
    from ..training.syntax_teacher import SyntaxTeacher

    gold = [(parse(text), read_sentences(text)) for text in conllu_texts(corpora, "train")]
    write_silver(SyntaxTeacher(gold)(read_ewt(corpora, "train")), silver, "treebank")
