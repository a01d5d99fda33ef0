"""Inputs and outputs of the segmenter's two networks."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..discourse.cues import link_cues
from ..discourse.decoding import SHORTLIST, decode, span_trees
from ..discourse.graph import LINK_CLASSES, Candidates, candidates
from ..discourse.relations import Relation
from ..text.pieces import Pieces
from .encoders import Encoded
from .link_chunks import run_linker
from .linking import UNIT_FEATURES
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


def unit_vectors(features: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """The features of each unit's first piece, of its last, and their mean: (units, UNIT_WIDTH)."""
    sizes = np.maximum(edges[:, 1:] - edges[:, :1] + 1, 1).astype(np.float32)
    means = np.add.reduceat(features, edges[:, 0]) / sizes
    return np.concatenate([features[edges].reshape(len(edges), -1), means], 1)


def linker_feed(
    has_rounds: bool, units: Any, pairs: Candidates, speakers: Sequence[str], texts: Sequence[str]
) -> dict[str, Any]:
    """The linker's inputs. One without rounds reads neither the means nor the cues."""
    if has_rounds:
        return {"units": units, **pairs._asdict(), "cues": link_cues(pairs, speakers, texts)}
    return {"units": units[:, : 2 * UNIT_FEATURES], **pairs._asdict()}


class LinkScores(NamedTuple):
    """For each candidate, the probability of a link and the logits of its classes."""

    pairs: Candidates
    scores: np.ndarray
    classes: np.ndarray
    reranker: list[float]


def score_links(
    linker: Network,
    counts: Sequence[int],
    units: np.ndarray,
    speakers: Sequence[str],
    texts: Sequence[str] = (),
) -> LinkScores:
    pairs = candidates(counts, speakers)
    if not len(pairs.later):
        return LinkScores(pairs, np.zeros(0), np.zeros((0, LINK_CLASSES)), [])
    feed = linker_feed("rounds" in linker.settings, units, pairs, speakers, texts)
    links, classes, *reranker = run_linker(linker, feed)
    return LinkScores(pairs, sigmoid(links), classes, reranker[0].tolist() if reranker else [])


def link_units(
    linker: Network,
    units: np.ndarray,
    counts: Sequence[int],
    speakers: Sequence[str],
    texts: Sequence[str] = (),
    k: int = SHORTLIST,
) -> list[list[Relation]]:
    """The graph of each text, from the `unit_vectors` of all their units."""
    found = score_links(linker, counts, units, speakers, texts)
    trees = span_trees(counts, speakers, found.pairs, found.scores, found.classes.argmax(1))
    return [decode(text, found.reranker, k) for text in trees]


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * logits.astype(np.float64))
