"""From a network's or another scorer's output to what the ranker writes on a Doc."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.attrs import IDX
from spacy.tokens import Doc, Span

from ..labels import LABELS, STANCES
from ..layers.judging import Judgement
from ..layers.segmenting import sigmoid
from ..text.pieces import Pieces

# Chosen on the trial split of Toxic Spans.
_TOXIC_WORD_LOGIT = -0.4
# In a longer text, harmless sentences can drown an insult for a scorer that reads it whole.
_DILUTING_TOKENS = 100


class Verdict(NamedTuple):
    toxicity: dict[str, float]
    by_segment: list[dict[str, float]]
    stances: Sequence[str | None]
    agreement: float | None
    attention: list[float]
    # Token ranges.
    toxic: list[tuple[int, int]]


def read_judgement(
    doc: Doc, pieces: Pieces, segment_ids: np.ndarray, judged: Judgement, threshold: float
) -> Verdict:
    if not len(pieces):
        evenly = [1 / len(doc) for _ in doc]
        return Verdict(dict.fromkeys(LABELS, 0.0), [], [], 0.0, evenly, [])
    logits = judged.outputs
    logits[:, 0] = logits[:, : len(LABELS)].max(1)
    scores = sigmoid(logits)
    *highest, agreement = scores.max(0).tolist()
    toxicity = logits[segment_ids, 0].astype(np.float64)
    weights = judged.attention * np.exp(toxicity - toxicity.max()) + 1e-12
    offsets = doc.to_array(IDX).astype(np.int64)
    tokens = offsets.searchsorted(pieces.starts, "right") - 1
    attention = np.bincount(tokens, weights / weights.sum(), len(doc))
    toxic = []
    if highest[0] >= threshold:
        chosen = _toxic_pieces(judged.toxic, scores[segment_ids, 0], threshold)
        toxic = _merge(tokens[chosen].tolist(), offsets.searchsorted(pieces.ends[chosen]).tolist())
    return Verdict(
        toxicity=dict(zip(LABELS, highest, strict=True)),
        by_segment=[dict(zip(LABELS, row, strict=False)) for row in scores.tolist()],
        stances=[STANCES[index] for index in judged.stances.argmax(1).tolist()],
        agreement=agreement,
        attention=attention.tolist(),
        toxic=toxic,
    )


def _toxic_pieces(logits: np.ndarray, segment_scores: np.ndarray, threshold: float) -> np.ndarray:
    """Pieces of the segments that come near the threshold. A flagged text has at least one."""
    logits = np.where(segment_scores >= threshold / 2, logits, -np.inf)
    return np.flatnonzero(logits >= min(_TOXIC_WORD_LOGIT, logits.max()))


def _merge(starts: list[int], ends: list[int]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in zip(starts, ends, strict=True):
        if merged and start <= merged[-1][1]:
            start = merged.pop()[0]
        merged.append((start, end))
    return merged


def read_scores(
    doc: Doc,
    segments: Sequence[Span],
    whole: dict[str, float],
    by_segment: list[dict[str, float]],
    threshold: float,
) -> Verdict:
    """Another scorer shows no attention, so a segment's score is spread evenly over its tokens."""
    if len(doc) > _DILUTING_TOKENS:
        whole = {label: max(row[label] for row in (whole, *by_segment)) for label in whole}
    weights = np.full(len(doc), 1e-12)
    toxic = []
    for span, scores in zip(segments, by_segment, strict=True):
        score = max(scores.values(), default=0.0)
        weights[span.start : span.end] += score / len(span)
        if score >= threshold:
            toxic.append((span.start, span.end))
    attention = (weights / weights.sum()).tolist()
    return Verdict(whole, by_segment, [None] * len(segments), None, attention, toxic)
