"""A text's segments and links by character offsets, which any tokenizer can be aligned with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..discourse.relations import Relation
from .features import no_features, seen_from, segment_features


class Outline(NamedTuple):
    """The offset at which each segment starts, and the links between segments."""

    starts: list[int]
    relations: list[Relation]

    @classmethod
    def of(cls, doc: Doc) -> "Outline":
        if doc._.segments is None:
            raise ValueError('The pipeline gives no segments. Add the pipe "sdrt_segmenter" to it.')
        return cls([segment.start_char for segment in doc._.segments], doc._.relations or [])

    def features(self, token_ends: np.ndarray) -> np.ndarray:
        """The `discourse` of a run of tokens. Each is in the segment of its last character."""
        if not self.starts or not len(token_ends):
            return no_features(len(token_ends))
        segments = np.searchsorted(self.starts[1:], token_ends)
        bounds = np.searchsorted(segments, np.arange(len(self.starts) + 1)).tolist()
        present = range(segments.min(), segments.max() + 1)
        rows = segment_features(bounds, self.relations, present)[segments - present.start]
        return seen_from(np.arange(len(token_ends)), rows)


Parser = Callable[[Sequence[str]], list[Outline]]


def parser_of(nlp: Language | Parser | None = None) -> Parser:
    """A pipeline as a parser. By default it is the shipped segmenter, loaded when first used."""
    if nlp is None or isinstance(nlp, Language):
        return _PipelineParser(nlp)
    return nlp


def outlines_of(texts: Sequence[str | Doc], parser: Parser) -> list[Outline]:
    """A Doc that has segments keeps them. Every other text is parsed."""
    known = {
        index: Outline.of(text)
        for index, text in enumerate(texts)
        if isinstance(text, Doc) and text._.segments is not None
    }
    parsed = iter(parser([str(text) for index, text in enumerate(texts) if index not in known]))
    return [known[index] if index in known else next(parsed) for index in range(len(texts))]


def aligned(encoding: Any, outlines: Sequence[Outline], shift: int = 0) -> np.ndarray:
    """The features of a tokenized text or pair, which starts `shift` characters into its outline.

    Markers such as [CLS] belong to no text, and so to no segment.
    """
    features = no_features(len(encoding))
    ends = np.array([end + shift for _, end in encoding.offsets], np.int64)
    for number, outline in enumerate(outlines):
        own = np.array([sequence == number for sequence in encoding.sequence_ids], bool)
        features[own] = outline.features(ends[own])
    return features


@dataclass(frozen=True)
class _PipelineParser:
    nlp: Language | None

    def __call__(self, texts: Sequence[str]) -> list[Outline]:
        return [Outline.of(doc) for doc in (self.nlp or _shipped()).pipe(texts)] if texts else []


@cache
def _shipped() -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("sdrt_segmenter")
    return nlp
