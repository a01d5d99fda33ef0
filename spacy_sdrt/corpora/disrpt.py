"""DISRPT's files: tokens with unit marks in `.tok` and `.conllu`, and pairs of units in `.rels`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..discourse.relations import Relation
from .files import read_lines
from .spellings import relation_named

BEGINS, LATER_BEGINS, LATER_INSIDE = "BeginSeg=Yes", "Seg=B-seg", "Seg=O"
_NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:[_ ]id)?\s*=?\s*(.*)", re.IGNORECASE)
_SPEAKER = re.compile(r"#\s*speaker\s*=\s*(.*)", re.IGNORECASE)
# A word, or else a fused word's range or an empty node, which are not tokens.
_NUMBER = re.compile(r"\d+([-.][1-9]\d*)?")
_NEEDED = ("doc", "unit1_toks", "unit2_toks", "dir", "label")


class Token(NamedTuple):
    text: str
    begins_unit: bool
    begins_sentence: bool
    speaker: str
    # Its place among the file's lines.
    line: int


@dataclass
class Text:
    name: str
    tokens: list[Token] = field(default_factory=list)

    @property
    def unit_starts(self) -> list[int]:
        return [index for index, token in enumerate(self.tokens) if token.begins_unit or not index]


class Pair(NamedTuple):
    """A row of a `.rels` file. Its units are given by their first tokens, counted from 0."""

    document: str
    head: int
    dependent: int
    label: str
    line: int

    def relation(self, source: Path) -> str:
        """Our name for its label."""
        try:
            return relation_named(self.label)
        except ValueError as error:
            raise ValueError(f"{source}, line {self.line + 1}: {error}") from None


def has_mark(notes: str, *marks: str) -> bool:
    """Whether a token's last column holds one of `marks`, in any letter case."""
    return not {mark.lower() for mark in marks}.isdisjoint(map(str.strip, notes.lower().split("|")))


def parse_tokens(lines: Iterable[str], source: Path) -> list[Text]:
    """The documents of a `.tok` or `.conllu` file."""
    texts, speaker, after_blank = [Text(source.name.split(".")[0])], "", True
    for number, line in enumerate(lines):
        if not line.strip():
            speaker, after_blank = "", True
        elif found := _NEW_DOCUMENT.match(line):
            texts.append(Text(found[1].strip()))
            after_blank = True
        elif found := _SPEAKER.match(line):
            speaker = found[1].strip()
        elif not line.startswith("#"):
            columns = [column.strip() for column in line.split("\t")]
            if len(columns) != 10 or not _NUMBER.fullmatch(columns[0]):
                raise ValueError(
                    f"{source}, line {number + 1}: a token needs ten columns with tabs between "
                    "them, and its number in the first."
                )
            if not columns[1]:
                raise ValueError(f"{source}, line {number + 1}: the token has no text.")
            if columns[0].isdigit():
                begins = has_mark(columns[9], BEGINS, LATER_BEGINS)
                texts[-1].tokens.append(Token(columns[1], begins, after_blank, speaker, number))
                after_blank = False
    if not (texts := [text for text in texts if text.tokens]):
        raise ValueError(f"{source} has no tokens.")
    return texts


def parse_pairs(lines: Sequence[str], source: Path) -> list[Pair]:
    rows = [(number, line.split("\t")) for number, line in enumerate(lines) if line.strip()]
    header = [name.strip().lower() for name in rows[0][1]] if rows else []
    if not set(_NEEDED) <= set(header) or header[-1] != "label":
        raise ValueError(
            f"{source} must begin with a header, with tabs between its columns, that has "
            f"{', '.join(_NEEDED[:-1])} and, last, label."
        )
    pairs = []
    for number, cells in rows[1:]:
        row = {name: cell.strip() for name, cell in zip(header, cells, strict=False)}
        units = [re.match(r"[1-9]\d*", row.get(f"unit{n}_toks", "")) for n in (1, 2)]
        if len(cells) != len(header) or not all(units) or row["dir"] not in ("1>2", "1<2"):
            raise ValueError(
                f"{source}, line {number + 1}: a row needs {len(header)} columns, token ranges "
                "such as 4-9, and a dir of 1>2 or 1<2."
            )
        ends = [int(unit[0]) - 1 for unit in units if unit]
        # In the SDRT corpora the arrow leaves the head.
        head, dependent = ends if row["dir"] == "1>2" else ends[::-1]
        pairs.append(Pair(row["doc"], head, dependent, row["label"], number))
    return pairs


def locate_pairs(
    texts: Sequence[Text], pairs: Iterable[Pair], source: Path
) -> Iterator[tuple[int, int, int]]:
    """For each pair, the index of its text, and those of its head and dependent among the units."""
    units = {
        (text.name, start): (index, unit)
        for index, text in enumerate(texts)
        for unit, start in enumerate(text.unit_starts)
    }
    copies = Counter(text.name for text in texts)
    for pair in pairs:
        if copies[pair.document] > 1:
            raise ValueError(
                f"{source}, line {pair.line + 1}: the token file has {copies[pair.document]} "
                f"documents named {pair.document!r}. Give each its own newdoc_id."
            )
        for token in (pair.head, pair.dependent):
            if (pair.document, token) not in units:
                raise ValueError(
                    f"{source}, line {pair.line + 1}: no unit of {pair.document!r} begins at token "
                    f"{token + 1}. Give the token file of the same split, with its unit marks."
                )
        yield *units[pair.document, pair.head], units[pair.document, pair.dependent][1]


def read_graphs(texts: Sequence[Text], rels: Path) -> list[list[Relation]]:
    """The links of each text."""
    pairs = parse_pairs(read_lines(rels), rels)
    graphs: list[list[Relation]] = [[] for _ in texts]
    for pair, (text, head, dependent) in zip(pairs, locate_pairs(texts, pairs, rels), strict=True):
        graphs[text].append(Relation(head, dependent, pair.relation(rels)))
    return graphs
