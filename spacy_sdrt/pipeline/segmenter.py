"""The `sdrt_segmenter` pipe."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import IDX, IS_SPACE
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from torch import Tensor

from ..discourse.relations import Relation
from ..extensions import SEGMENTS_KEY, UNITS_KEY
from ..layers.encoders import Encoded, Encoder, hand_on
from ..layers.objectives import WindowBatch, segmenter_loss
from ..layers.segmenting import link_units, score_boundaries, unit_edges
from ..text.layout import layout
from ..text.pieces import Pieces
from .base import NetworkPipe
from .gold import record_of, spans_from
from .scoring import score_discourse


class Parse(NamedTuple):
    """The first token and the speaker of each segment, and the links between them."""

    firsts: list[int]
    speakers: list[str]
    relations: list[Relation]


class Segmenter(NetworkPipe):
    """Finds elementary discourse units and links them with SDRT relations.

    Spans in `doc.spans["sdrt_units"]` are taken as the units, and their labels as the speakers.
    """

    def __init__(self, nlp: Language, model: Encoder, name: str) -> None:
        super().__init__(nlp, model, name)
        self.nlp = nlp

    def predict(self, docs: Iterable[Doc]) -> list[Parse]:
        docs = list(docs)
        encoded = self.model.predict(docs)
        parses = self.parse(docs, encoded)
        if self._has_reader():
            hand_on(self.model.get_ref("encoder"), docs, encoded)
        return parses

    def parse(self, docs: Sequence[Doc], encoded: Sequence[Encoded]) -> list[Parse]:
        parses = [Parse([], [], []) for _ in docs]
        filled = [index for index, text in enumerate(encoded) if len(text.pieces)]
        scored = score_boundaries(self.networks["boundaries"], [encoded[i] for i in filled])
        units = []
        for index, (logits, features) in zip(filled, scored, strict=True):
            doc, pieces = docs[index], encoded[index].pieces
            table = doc.to_array([IDX, IS_SPACE]).astype(np.int64)
            words = np.flatnonzero(table[:, 1] == 0)
            offsets = table[words, 0]
            starts, speakers = _given(doc, words) or _found(offsets, pieces, logits)
            parses[index] = Parse(words[starts].tolist(), speakers, [])
            edges = unit_edges(pieces.starts.searchsorted(offsets[starts]), len(pieces))
            units.append(features[edges].reshape(len(edges), -1))
        if units:
            counts = [len(parse.firsts) for parse in parses]
            speakers = [speaker for parse in parses for speaker in parse.speakers]
            graphs = link_units(self.networks["linker"], np.concatenate(units), counts, speakers)
            for parse, graph in zip(parses, graphs, strict=True):
                parse.relations.extend(graph)
        return parses

    def set_annotations(self, docs: Iterable[Doc], parses: Sequence[Parse]) -> None:
        for doc, parse in zip(docs, parses, strict=True):
            doc.spans[SEGMENTS_KEY] = spans_from(doc, parse.firsts, parse.speakers)
            doc._.relations = parse.relations

    def loss(self, examples: Sequence[Example], states: Tensor, batch: WindowBatch) -> Tensor:
        records = [record_of(example.reference) for example in examples]
        modules = self.networks["boundaries"].module, self.networks["linker"].module
        return segmenter_loss(*modules, states, batch, records)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return score_discourse(examples)

    def _has_reader(self) -> bool:
        """Whether a later pipe will take the states, which would otherwise outlive their use."""
        pipes = [pipe for _, pipe in self.nlp.pipeline if isinstance(pipe, NetworkPipe)]
        return self in pipes[:-1]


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
