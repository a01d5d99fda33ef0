"""The segmenter's readings, kept so that every run gets the same ones, and their shuffled form."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from random import Random

import spacy

from ..discourse.relations import Relation
from ..hf.outlines import Outline, Parser, parser_of
from .store import read_kept, write_kept

_WORD = re.compile(r"(?<=\s)\S")


class KeptParser:
    """A folder keeps the segmenter that was installed when it was first used, and its readings."""

    def __init__(self, folder: Path) -> None:
        self._pipeline, self._file = folder / "segmenter", folder / "outlines.json"
        self._known = read_kept(self._file) or {}
        self._saved = len(self._known)

    @cached_property
    def _parser(self) -> Parser:
        if not self._pipeline.exists():
            nlp, draft = spacy.blank("en"), self._pipeline.with_suffix(".part")
            nlp.add_pipe("sdrt_segmenter")
            nlp.to_disk(draft)
            draft.rename(self._pipeline)
        return parser_of(spacy.load(self._pipeline))

    def __call__(self, texts: Sequence[str]) -> list[Outline]:
        if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
            self._known.update(zip(new, self._parser(new), strict=True))
        rows = (self._known[text] for text in texts)
        return [Outline(starts, [Relation(*link) for link in links]) for starts, links in rows]

    def save(self) -> None:
        if len(self._known) > self._saved:
            write_kept(self._file, self._known)
            self._saved = len(self._known)


def shuffling(parser: Parser, seed: int) -> Parser:
    return lambda texts: [
        shuffled(text, outline, seed) for text, outline in zip(texts, parser(texts), strict=True)
    ]


def shuffled(text: str, outline: Outline, seed: int) -> Outline:
    """As many segments, cut at random words, with the graph's nodes dealt out among them.

    It depends on the text alone, so in a decoder it too sees only the prefix.
    """
    chance, count = Random(f"{seed} {text}"), len(outline.starts)
    if count < 2:
        return outline
    words = {match.start() for match in _WORD.finditer(text, outline.starts[0] + 1)}
    cuts = chance.sample(sorted(words.union(outline.starts[1:])), count - 1)
    order = chance.sample(range(count), count)
    links = [
        link._replace(head=order[link.head], dependent=order[link.dependent])
        for link in outline.relations
    ]
    return Outline([outline.starts[0], *sorted(cuts)], links)
