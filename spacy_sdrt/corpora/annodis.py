"""ANNODIS (Afantenos et al., 2012): SDRT graphs over French prose, in DISRPT 2023's files."""

from pathlib import Path

from .disrpt import parse_tokens, read_graphs
from .files import corpus_reader, locate, read_lines
from .gum import Document, Word

# The files put a space between all tokens. French has none before or after these.
_NO_SPACE_BEFORE, _NO_SPACE_AFTER = (",", ".", ")", "..."), ("'", "’", "(")


def annodis_file(root: Path, split: str, suffix: str) -> Path:
    return locate(Path(root) / "discourse" / "annodis", f"fra.sdrt.annodis_{split}.{suffix}")


@corpus_reader
def read_annodis(root: Path, split: str) -> list[Document]:
    path = annodis_file(root, split, "conllu")
    texts, documents = parse_tokens(read_lines(path), path), []
    for text, graph in zip(
        texts, read_graphs(texts, annodis_file(root, split, "rels")), strict=True
    ):
        units: list[list[Word]] = []
        previous = ""
        for token in text.tokens:
            if token.begins_unit or not units:
                units.append([])
            joined = token.text in _NO_SPACE_BEFORE or previous.endswith(_NO_SPACE_AFTER)
            gap = "" if joined and units[-1] else " "
            units[-1].append(Word(token.text, gap, token.begins_sentence))
            previous = token.text
        documents.append(Document(units, graph))
    return documents
