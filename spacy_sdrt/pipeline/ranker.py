"""The `toxicity_ranker` pipe."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from torch import Tensor

from ..discourse.relations import Relation
from ..extensions import SEGMENTS_KEY, TOXIC_KEY, store
from ..factories import make_segmenter_model, make_trunk
from ..layers.encoders import Encoded, Encoder, trunk_of
from ..layers.judging import Structure, judge
from ..layers.objectives import WindowBatch, ranker_loss
from ..text.pieces import Pieces
from .base import NetworkPipe
from .gold import record_of, spans_from
from .scoring import score_toxicity
from .segmenter import Segmenter
from .verdicts import Verdict, read_judgement, read_scores


class Segments(NamedTuple):
    spans: list[Span]
    relations: list[Relation]

    def structure(self, pieces: Pieces) -> Structure:
        starts = np.array([span.start_char for span in self.spans[1:]], np.int64)
        ids = starts.searchsorted(pieces.starts, "right")
        return Structure(ids, max(len(self.spans), 1), self.relations)


class ToxicityRanker(NetworkPipe):
    """Scores each segment in its context. A text's score is that of its worst segment.

    A Doc that has no segments yet gets those of the shipped segmenter. `threshold` is the score
    from which a text has toxic spans. `scorer` names another model to score with.
    """

    def __init__(
        self, nlp: Language, model: Encoder, name: str, *, threshold: float, scorer: str | None
    ) -> None:
        super().__init__(nlp, model, name)
        if not 0 <= threshold <= 1:
            raise ValueError(f"The threshold of {name} is {threshold}. Give one from 0 to 1.")
        self.threshold = threshold
        self.scorer_spec = scorer

    @cached_property
    def _segmenter(self) -> Segmenter:
        return Segmenter(self.nlp, make_segmenter_model(make_trunk()), "sdrt_segmenter")

    @cached_property
    def _other_scorer(self) -> Callable[[list[str]], list[dict[str, float]]]:
        from ..scorers import as_scorer

        return as_scorer(self.scorer_spec)

    def predict(self, docs: Iterable[Doc]) -> list[tuple[Segments, Verdict]]:
        docs = list(docs)
        encoded = self.encode(docs)
        segments = self._segments(docs, encoded)
        if self.scorer_spec:
            return list(zip(segments, self._ask_other_scorer(docs, segments), strict=True))
        structures = [s.structure(text.pieces) for s, text in zip(segments, encoded, strict=True)]
        judgements = judge(self.networks["judge"], encoded, structures)
        return [
            (found, read_judgement(doc, text.pieces, structure.segment_ids, judged, self.threshold))
            for doc, text, found, structure, judged in zip(
                docs, encoded, segments, structures, judgements, strict=True
            )
        ]

    def set_annotations(
        self, docs: Iterable[Doc], predictions: Sequence[tuple[Segments, Verdict]]
    ) -> None:
        for doc, (segments, verdict) in zip(docs, predictions, strict=True):
            if SEGMENTS_KEY not in doc.spans:
                doc.spans[SEGMENTS_KEY] = segments.spans
                doc._.relations = segments.relations
            attributes = doc._
            attributes.toxicity, attributes.agreement = verdict.toxicity, verdict.agreement
            store(doc, "attention", verdict.attention)
            doc.spans[TOXIC_KEY] = [Span(doc, *bounds, TOXIC_KEY) for bounds in verdict.toxic]
            for span, scores, stance in zip(
                segments.spans, verdict.by_segment, verdict.stances, strict=False
            ):
                attributes = span._
                attributes.toxicity, attributes.stance = scores, stance

    def windows(self, doc: Doc) -> list[tuple[int, int, int]]:
        """The offsets at which each window's context starts, and its core starts and ends."""
        trunk, text = trunk_of(self.model.get_ref("encoder")), doc.text
        if trunk is None or self.scorer_spec:
            # Another encoder or scorer cuts the text in its own way.
            return [(0, 0, len(text))]
        pieces = trunk.splitter(text)
        offsets = [0, *pieces.starts[1:].tolist(), len(text)]
        return [(offsets[a], offsets[b], offsets[c]) for a, b, c in pieces.windows]

    def loss(self, examples: Sequence[Example], states: Tensor, batch: WindowBatch) -> Tensor:
        records = [record_of(example.reference) for example in examples]
        segments = self._segments([example.predicted for example in examples])
        structures = [s.structure(text) for s, text in zip(segments, batch.texts, strict=True)]
        return ranker_loss(self.networks["judge"].module, states, batch, records, structures)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return score_toxicity(examples)

    def _segments(self, docs: list[Doc], encoded: list[Encoded] | None = None) -> list[Segments]:
        bare = [index for index, doc in enumerate(docs) if SEGMENTS_KEY not in doc.spans]
        parses = {}
        if bare:
            segmenter, bare_docs = self._segmenter, [docs[index] for index in bare]
            own, shipped = (trunk_of(pipe.model.get_ref("encoder")) for pipe in (self, segmenter))
            if encoded is not None and own is shipped:
                states = [encoded[index] for index in bare]
            else:
                states = segmenter.model.predict(bare_docs)
            parses = dict(zip(bare, segmenter.parse(bare_docs, states), strict=True))
        return [
            Segments(spans_from(doc, parse.firsts, parse.speakers), parse.relations)
            if (parse := parses.get(index))
            else Segments(doc._.segments, doc._.relations or [])
            for index, doc in enumerate(docs)
        ]

    def _ask_other_scorer(self, docs: list[Doc], segments: list[Segments]) -> list[Verdict]:
        spans = [span for found in segments for span in found.spans]
        scores = self._other_scorer([doc.text for doc in docs] + [span.text for span in spans])
        by_segment = iter(scores[len(docs) :])
        return [
            read_scores(doc, spans, whole, list(islice(by_segment, len(spans))), self.threshold)
            for doc, (spans, _), whole in zip(docs, segments, scores, strict=False)
        ]
