"""The `sdrt_segmenter` pipe."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import IDX, IS_SPACE
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from torch import Tensor

from ..discourse.decoding import SHORTLIST, Graph, k_best, span_trees
from ..discourse.graph import REACH, label_of
from ..discourse.relations import Relation
from ..extensions import SEGMENTS_KEY, UNITS_KEY
from ..layers.encoders import Encoded, Encoder
from ..layers.linking import UNIT_WIDTH
from ..layers.network import Network
from ..layers.objectives import WindowBatch, segmenter_loss
from ..layers.segmenting import (
    link_units,
    score_boundaries,
    score_links,
    unit_edges,
    unit_vectors,
)
from ..records import cut_at
from ..text.layout import layout
from ..text.pieces import Pieces
from .base import NetworkPipe
from .gold import annotate, record_of, spans_from
from .scoring import score_discourse

_MOST_GRAPHS = 100


class Parse(NamedTuple):
    """The first token and the speaker of each segment, and the links between them."""

    firsts: list[int]
    speakers: list[str]
    relations: list[Relation]


class Units(NamedTuple):
    """What the linker reads of the segments of several Docs."""

    vectors: np.ndarray
    speakers: list[str]
    texts: list[str]


class Segmenter(NetworkPipe):
    """Finds elementary discourse units and links them with SDRT relations.

    Spans in `doc.spans["sdrt_units"]` are taken as the units, and their labels as the speakers.
    The reranker picks among the `k` best graphs.
    """

    def __init__(self, nlp: Language, model: Encoder, name: str, *, k: int = SHORTLIST) -> None:
        super().__init__(nlp, model, name)
        _check_k(k)
        self.k = k

    def predict(self, docs: Iterable[Doc]) -> list[Parse]:
        docs = list(docs)
        return self.parse(docs, self.encode(docs))

    def parse(self, docs: Sequence[Doc], encoded: Sequence[Encoded]) -> list[Parse]:
        parses, units = self._segment(docs, encoded)
        if any(len(parse.firsts) > 1 for parse in parses):
            counts = [len(parse.firsts) for parse in parses]
            linker = self.networks["linker"]
            graphs = link_units(linker, units.vectors, counts, units.speakers, units.texts, self.k)
            for parse, graph in zip(parses, graphs, strict=True):
                parse.relations.extend(graph)
        return parses

    def k_best(self, doc: Doc, k: int = SHORTLIST) -> list[Graph]:
        """Up to k graphs over the Doc's segments, the most probable first."""
        _check_k(k)
        units = self._units_of(doc)
        counts = [len(units.speakers)]
        found = score_links(self.networks["linker"], counts, *units)
        kinds = found.classes.argmax(1)
        (text,) = span_trees(counts, units.speakers, found.pairs, found.scores, kinds, least=0)
        return k_best(text, found.reranker, k)

    def label_links(self, doc: Doc, links: Sequence[tuple[int, int]]) -> list[str]:
        """The best relation for each given pair of segments, linked in the graph or not."""
        units = self._units_of(doc)
        count = len(units.speakers)
        if wrong := [(a, b) for a, b in links if a == b or not (0 <= a < count and 0 <= b < count)]:
            raise ValueError(f"{wrong[0]} is not a pair of this Doc's {count} segments.")
        linker = self.networks["linker"]
        labels = _labels(linker, units, range(count))
        for a, b in {(min(link), max(link)) for link in links} - labels.keys():
            # Leaving out what lies between them brings the two within reach.
            near = [*range(a, a + REACH // 2), *range(b - REACH // 2, b + 1)]
            labels[a, b] = _labels(linker, units, near)[a, b]
        return [labels[min(link), max(link)] for link in links]

    def _units_of(self, doc: Doc) -> Units:
        return self._segment([doc], self.model.predict([doc]))[1]

    def _segment(
        self, docs: Sequence[Doc], encoded: Sequence[Encoded]
    ) -> tuple[list[Parse], Units]:
        parses = [Parse([], [], []) for _ in docs]
        filled = [index for index, text in enumerate(encoded) if len(text.pieces)]
        scored = score_boundaries(self.networks["boundaries"], [encoded[i] for i in filled])
        vectors, texts = [np.zeros((0, UNIT_WIDTH), np.float32)], []
        for index, (logits, features) in zip(filled, scored, strict=True):
            doc, pieces = docs[index], encoded[index].pieces
            table = doc.to_array([IDX, IS_SPACE]).astype(np.int64)
            words = np.flatnonzero(table[:, 1] == 0)
            offsets = table[words, 0]
            starts, speakers = _given(doc, words) or _found(offsets, pieces, logits)
            parses[index] = Parse(words[starts].tolist(), speakers, [])
            begins = offsets[starts]
            edges = unit_edges(pieces.starts.searchsorted(begins), len(pieces))
            vectors.append(unit_vectors(features, edges))
            texts += cut_at(pieces.text, begins.tolist())
        speakers = [speaker for parse in parses for speaker in parse.speakers]
        return parses, Units(np.concatenate(vectors), speakers, texts)

    def set_annotations(self, docs: Iterable[Doc], parses: Sequence[Parse]) -> None:
        for doc, parse in zip(docs, parses, strict=True):
            doc.spans[SEGMENTS_KEY] = spans_from(doc, parse.firsts, parse.speakers)
            doc._.relations = parse.relations

    def loss(self, examples: Sequence[Example], states: Tensor, batch: WindowBatch) -> Tensor:
        records = [record_of(example.reference) for example in examples]
        modules = self.networks["boundaries"].module, self.networks["linker"].module
        return segmenter_loss(*modules, states, batch, records)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return score_discourse(map(self._on_given_units, examples))

    def _on_given_units(self, example: Example) -> Example:
        """A reference's turns are input, not an answer, but `spacy evaluate` passes only text."""
        gold = example.reference
        if SEGMENTS_KEY in gold.spans or not gold.spans.get(UNITS_KEY):
            return example
        record = replace(record_of(gold), relations=None)
        doc = example.predicted.copy() if example.predicted.text == gold.text else gold.copy()
        return Example(self(annotate(doc, record)), gold)


def _labels(linker: Network, units: Units, kept: Sequence[int]) -> dict[tuple[int, int], str]:
    """The best relation for each pair within reach, in a text of the `kept` units."""
    speakers, texts = ([column[unit] for unit in kept] for column in (units.speakers, units.texts))
    pairs, _, classes, _ = score_links(linker, [len(kept)], units.vectors[kept], speakers, texts)
    rows = zip(pairs.earlier, pairs.later, classes.argmax(1), strict=True)
    return {(kept[earlier], kept[later]): label_of(kind) for earlier, later, kind in rows}


def _check_k(k: int) -> None:
    if not 1 <= k <= _MOST_GRAPHS:
        raise ValueError(f"k is {k}. Ask for 1 to {_MOST_GRAPHS} graphs.")


def _given(doc: Doc, words: np.ndarray) -> tuple[list[int], list[str]] | None:
    """The user's units, as indices into `words`. Text between two of them is a unit too."""
    if not (units := doc.spans.get(UNITS_KEY)):
        return None
    speaker_at, done = {0: ""}, 0
    for unit in sorted(units, key=lambda span: span.start):
        if unit.start < done:
            raise ValueError(
                f"The unit {unit.text[:40]!r} overlaps the one before it. The spans in "
                f"doc.spans[{UNITS_KEY!r}] must not overlap."
            )
        start, end = words.searchsorted([unit.start, unit.end]).tolist()
        speaker_at[end] = ""
        speaker_at[start] = unit.label_
        done = unit.end
    starts = sorted(start for start in speaker_at if start < len(words))
    return starts, [speaker_at[start] for start in starts]


def _found(offsets: np.ndarray, pieces: Pieces, logits: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """The words that begin a unit, judged by each word's first piece and by the layout."""
    first_piece = np.minimum(pieces.starts.searchsorted(offsets), len(pieces) - 1)
    begins = np.append((logits[first_piece] > 0) & (pieces.starts[first_piece] == offsets), False)
    cuts, whole = layout(pieces.text)
    if cuts:
        begins[offsets.searchsorted(cuts)] = True
    for start, end in whole:
        begins[offsets.searchsorted(start) + 1 : offsets.searchsorted(end)] = False
    begins[0] = True
    starts = np.flatnonzero(begins[:-1])
    return starts, [""] * len(starts)
