"""Inputs and outputs of the toxicity ranker's network."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..discourse.features import by_dependent, discourse_arrays
from ..discourse.relations import Relation
from ..labels import OUTPUTS, STANCES
from ..text.pieces import Pieces
from .encoders import Encoded
from .network import Network
from .runtime import Feed


class Structure(NamedTuple):
    """A text's discourse: the segment of each piece, the number of segments, and their links."""

    segment_ids: np.ndarray
    segments: int
    relations: Iterable[Relation]


class Judgement(NamedTuple):
    """Logits by segment, and by piece its share of its segment's attention and its logit."""

    outputs: np.ndarray
    stances: np.ndarray
    attention: np.ndarray
    toxic: np.ndarray


def judge_feeds(pieces: Pieces, structure: Structure) -> list[Feed]:
    """The discourse arrays of each window. Row 0 is the segment of the window's first piece."""
    ids, heads = structure.segment_ids, by_dependent(structure.relations)
    feeds = []
    for window in pieces.windows:
        first, last = int(ids[window.context]), int(ids[window.end - 1])
        feeds.append(discourse_arrays(window.take(ids, -1, -1), heads, first, last - first + 1))
    return feeds


def judge(
    network: Network, texts: Sequence[Encoded], structures: Sequence[Structure]
) -> list[Judgement]:
    """Run the network. A segment that lies in several windows' cores keeps its highest logits."""
    feeds = [
        {"states": states, **feed}
        for text, structure in zip(texts, structures, strict=True)
        for states, feed in zip(text.states, judge_feeds(text.pieces, structure), strict=True)
    ]
    outputs = iter(network.run_windows(feeds))
    judgements = []
    for (pieces, _), (ids, count, _) in zip(texts, structures, strict=True):
        logits = np.full((count, len(OUTPUTS) + len(STANCES)), -np.inf, np.float32)
        attention, toxic = np.empty((2, len(pieces)), np.float32)
        for window in pieces.windows:
            verdicts, pooling, piece_logits = next(outputs)
            core = slice(window.start, window.end)
            owners = ids[core]
            logits[owners] = np.maximum(logits[owners], verdicts[owners - ids[window.context]])
            attention[core], toxic[core] = pooling[window.core], piece_logits[window.core]
        judgements.append(
            Judgement(logits[:, : len(OUTPUTS)], logits[:, len(OUTPUTS) :], attention, toxic)
        )
    return judgements
