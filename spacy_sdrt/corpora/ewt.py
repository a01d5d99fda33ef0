"""The English Web Treebank: Universal Dependencies trees joined to PropBank's roles."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .files import archived, corpus_reader, locate, missing, read_text

# Its first word, the word after its last, and its label.
GoldArgument = tuple[int, int, str]


class Sentence(NamedTuple):
    words: list[str]
    spaces: list[bool]
    lemmas: list[str]
    tags: list[str]
    # The root is its own head.
    heads: list[int]
    labels: list[str]
    starts_paragraph: bool
    # The arguments of each predicate, or None where PropBank's words do not line up with these.
    frames: dict[int, list[GoldArgument]] | None = None


@corpus_reader
def read_ewt(root: Path, split: str) -> list[list[Sentence]]:
    """The documents of a split."""
    folder = Path(root) / "discourse"
    listing = read_text(locate(folder / "ud-ewt", f"files.{split}"))
    names = [Path(line).stem for line in listing.split()]
    trees = _files(folder / "ud-ewt", ".conllu", set(names))
    roles = _files(folder / "propbank-ewt", ".gold_skel", set(names))
    documents = []
    for name in names:
        sentences = read_sentences(trees[name])
        tables = _blocks(roles.get(name, ""))
        if len(tables) == len(sentences):
            sentences = [
                sentence._replace(frames=_frames(table))
                if len(table) == len(sentence.words)
                else sentence
                for sentence, table in zip(sentences, tables, strict=True)
            ]
        documents.append(sentences)
    return documents


def read_sentences(conllu: str) -> list[Sentence]:
    return [_sentence(block) for block in _blocks(conllu)]


def _files(folder: Path, suffix: str, names: set[str]) -> dict[str, str]:
    """The named documents, from loose files or from an archive of the upstream repository."""
    found = {path.stem: read_text(path) for path in folder.rglob(f"*{suffix}")}
    found.update(archived(folder, lambda name: name.suffix == suffix and name.stem in names))
    if not found:
        raise missing(folder, f"*{suffix} or *.tar.gz")
    return found


def _blocks(text: str) -> list[list[str]]:
    return [block.splitlines() for block in text.strip().split("\n\n") if block]


def _sentence(lines: list[str]) -> Sentence:
    rows, spaces, fused_until, fused_space = [], [], 0, True
    for row in (line.split("\t") for line in lines if line[0].isdigit()):
        space = "SpaceAfter=No" not in row[9]
        if "-" in row[0]:
            fused_until, fused_space = int(row[0].split("-")[1]), space
        elif row[0].isdigit():
            rows.append(row)
            fused = len(rows) <= fused_until
            spaces.append(fused_space and len(rows) == fused_until if fused else space)
    words, lemmas, tags, labels = ([row[column] for row in rows] for column in (1, 2, 4, 7))
    heads = [(int(row[6]) or int(row[0])) - 1 for row in rows]
    paragraph = any(line.startswith("# newpar") for line in lines)
    return Sentence(words, [*spaces[:-1], True], lemmas, tags, heads, labels, paragraph)


def _frames(lines: list[str]) -> dict[int, list[GoldArgument]]:
    rows = [line.split() for line in lines]
    predicates = [index for index, row in enumerate(rows) if row[7] != "-"]
    columns = zip(*(row[8:] for row in rows), strict=True)
    return {
        predicate: [span for span in _spans(column) if span[2] not in ("V", "C-V")]
        for predicate, column in zip(predicates, columns, strict=True)
    }


def _spans(column: tuple[str, ...]) -> Iterator[GoldArgument]:
    start, label = 0, ""
    for index, cell in enumerate(column):
        if cell.startswith("("):
            start, label = index, cell.strip("(*)")
        if cell.endswith(")"):
            yield start, index + 1, label
