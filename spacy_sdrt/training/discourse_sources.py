"""Endless streams of training examples, from the discourse corpora that a config names."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from ..corpora.annodis import read_annodis
from ..corpora.gum import Document, read_gum
from ..corpora.molweni import read_molweni
from ..corpora.rendering import (
    STYLES,
    as_dialogue,
    excerpt,
    render,
    render_dialogue,
    sentence_starts,
)
from ..corpora.silver import read_silver
from ..corpora.stac import Dialogue, read_stac
from ..records import Record

_PROSE: dict[str, Callable[[Path], list[Document]]] = {
    "gum": lambda root: read_gum(root, "train"),
    "gum_turns": lambda root: read_gum(root, "train"),
    "gum_all_genres": lambda root: read_gum(root, "train", every_genre=True),
    "annodis": lambda root: read_annodis(root, "train"),
}
_DIALOGUES = {"molweni": read_molweni, "stac": read_stac}
# The file in the silver folder. Its links stop at the end of each sentence.
_SILVER = "treebank"
_STYLE_WEIGHTS = (4, 4, 1, 0.5, 0.5)


class Sources:
    def __init__(self, corpora: Path, silver: Path, chance: Random) -> None:
        self.corpora, self.silver, self.chance = corpora, silver, chance
        self._read: dict[str, list] = {}

    def stream(self, name: str, lengths: Sequence[int]) -> Iterator[Record]:
        """Pass after pass over a corpus. Prose comes in excerpts of about `lengths` units."""
        if name not in self._read:
            self._read[name] = self._load(name)
        while True:
            texts = self._read[name]
            if name not in _DIALOGUES:
                texts = [part for document in texts for part in self._excerpts(document, lengths)]
            for text in self.chance.sample(texts, len(texts)):
                yield self._record(text, name)

    def _load(self, name: str) -> list:
        if name in _PROSE:
            return _PROSE[name](self.corpora)
        if name in _DIALOGUES:
            return _DIALOGUES[name](self.corpora, "train")
        if name == _SILVER:
            return read_silver(self.silver, name)
        raise ValueError(f"Unknown corpus {name!r}. Use some of {[*_PROSE, *_DIALOGUES, _SILVER]}.")

    def _excerpts(self, document: Document, lengths: Sequence[int]) -> Iterator[Document]:
        start, length = 0, self.chance.choice(lengths)
        for end in [*sentence_starts(document), len(document.units)]:
            if end - start >= length or end == len(document.units):
                yield excerpt(document, start, end)
                start, length = end, self.chance.choice(lengths)

    def _record(self, text: Document | Dialogue, name: str) -> Record:
        if isinstance(text, Dialogue):
            return render_dialogue(text)
        if name == "gum_turns":
            return render_dialogue(as_dialogue(text, self.chance))
        style = self.chance.choices(STYLES, _STYLE_WEIGHTS)[0]
        return replace(render(text, style, self.chance), some_links=name == _SILVER)
