"""Inputs and outputs of the segmenter's two networks."""

from collections.abc import Sequence

import numpy as np

from ..discourse.graph import candidates, decode
from ..discourse.relations import Relation
from ..text.pieces import Pieces
from .encoders import Encoded
from .network import Network
from .runtime import Feed


def boundary_feeds(pieces: Pieces) -> list[Feed]:
    return [{"shapes": window.take(pieces.shapes)} for window in pieces.windows]


def score_boundaries(
    network: Network, texts: Sequence[Encoded]
) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each text, its pieces' boundary logits and linker features. No text may be blank."""
    feeds = [
        {"states": states, **feed}
        for text in texts
        for states, feed in zip(text.states, boundary_feeds(text.pieces), strict=True)
    ]
    outputs = iter(network.run_windows(feeds))
    scored = []
    for text in texts:
        cores = [[array[window.core] for array in next(outputs)] for window in text.pieces.windows]
        logits, features = map(np.concatenate, zip(*cores, strict=True))
        scored.append((logits, features))
    return scored


def unit_edges(first_pieces: np.ndarray, pieces: int) -> np.ndarray:
    """Each unit's first and last piece, (units, 2). One with no piece borrows a neighbour's."""
    edges = np.empty((len(first_pieces), 2), np.int64)
    edges[:, 0], edges[:-1, 1], edges[-1:, 1] = first_pieces, first_pieces[1:] - 1, pieces - 1
    return np.maximum(np.minimum(edges, pieces - 1), 0)


def link_units(
    linker: Network, units: np.ndarray, counts: Sequence[int], speakers: Sequence[str]
) -> list[list[Relation]]:
    """The graph of each text, from the features of all their units."""
    pairs = candidates(counts, speakers)
    if not len(pairs.later):
        return [[] for _ in counts]
    links, classes = linker.run({"units": units, **pairs._asdict()})
    return decode(counts, pairs, sigmoid(links), classes.argmax(1))


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * logits.astype(np.float64))
