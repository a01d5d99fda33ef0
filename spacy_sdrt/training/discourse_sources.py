"""Endless streams of training examples, from the discourse corpora that a config names."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from spacy.language import Language

from ..corpora.annodis import read_annodis
from ..corpora.gum import Document, read_gum
from ..corpora.molweni import read_molweni
from ..corpora.rendering import (
    STYLES,
    as_dialogue,
    excerpt,
    render,
    render_dialogue,
    render_log,
    sentence_starts,
)
from ..corpora.silver import read_silver
from ..corpora.stac import Dialogue, read_stac
from ..records import Record
from .turns import split_turns

_PROSE: dict[str, Callable[[Path], list[Document]]] = {
    "gum": lambda root: read_gum(root, "train"),
    "gum_turns": lambda root: read_gum(root, "train"),
    "gum_all_genres": lambda root: read_gum(root, "train", every_genre=True),
    "annodis": lambda root: read_annodis(root, "train"),
}
# Molweni with its turns split by the teacher: each unit as a turn, or all as plain text.
_TAUGHT = ("molweni_units", "molweni_logs")
_DIALOGUES = {"molweni": read_molweni, "stac": read_stac} | dict.fromkeys(_TAUGHT, read_molweni)
# The files in the silver folder. The treebank's links stop at the end of each sentence.
_SILVER = ("treebank", "comments")
_STYLE_WEIGHTS = (4, 4, 1, 0.5, 0.5)


class Sources:
    def __init__(
        self, corpora: Path, silver: Path, chance: Random, teacher: Language | None = None
    ) -> None:
        self.corpora, self.silver, self.chance, self.teacher = corpora, silver, chance, teacher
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
        if name in _SILVER:
            return read_silver(self.silver, name)
        raise ValueError(
            f"Unknown corpus {name!r}. Use some of {[*_PROSE, *_DIALOGUES, *_SILVER]}."
        )

    def _excerpts(self, document: Document, lengths: Sequence[int]) -> Iterator[Document]:
        start, length = 0, self.chance.choice(lengths)
        for end in [*sentence_starts(document), len(document.units)]:
            if end - start >= length or end == len(document.units):
                yield excerpt(document, start, end)
                start, length = end, self.chance.choice(lengths)

    def _record(self, text: Document | Dialogue, name: str) -> Record:
        if isinstance(text, Dialogue):
            return self._taught(text, name) if name in _TAUGHT else render_dialogue(text)
        if name == "gum_turns":
            return render_dialogue(as_dialogue(text, self.chance))
        style = self.chance.choices(STYLES, _STYLE_WEIGHTS)[0]
        return replace(render(text, style, self.chance), some_links=name == "treebank")

    def _taught(self, dialogue: Dialogue, name: str) -> Record:
        if self.teacher is None:
            raise ValueError(f"{name} needs a segmenter to split its turns. Give one as --teacher.")
        if name == "molweni_units":
            return render_dialogue(split_turns(dialogue, self.teacher))
        as_typed = self.chance.random() < 0.7
        return render_log(split_turns(dialogue, self.teacher, as_typed=as_typed), self.chance)
