"""Run the pronoun scorer, and gather its scores for pieces into scores for mentions."""

from collections.abc import Iterator, Sequence

import numpy as np
from spacy.tokens import Doc

from ..layers.encoders import Encoded
from ..layers.network import Network
from ..text.pieces import MAX_WINDOW, Window
from .forms import PRONOUN
from .mentions import Anaphor, Mention, Referents

# A window holds at least so many pieces before and after a pronoun that it scores.
_BEHIND, _AHEAD = 100, 20


def point(
    doc: Doc,
    encoded: Encoded,
    mentions: Sequence[Mention],
    anaphors: Sequence[Anaphor],
    trunk: Network,
    pointer: Network,
) -> Iterator[np.ndarray]:
    """For each anaphor, the probability of each candidate, of inaccessible ones and of none."""
    pieces = encoded.pieces
    spans = (doc[mention.start : mention.end] for mention in mentions)
    edges = pieces.starts.searchsorted([(span.start_char, span.end_char) for span in spans])
    owners = _owners(mentions, edges, len(pieces))
    is_pronoun = np.isin(pieces.starts, [found.start() for found in PRONOUN.finditer(pieces.text)])
    places = [min(edges[anaphor.pronoun][0], len(pieces) - 1) for anaphor in anaphors]
    windows = _windows(places, len(pieces))
    distinct = list(dict.fromkeys(windows))
    logits = dict(zip(distinct, _run(distinct, encoded, trunk, pointer), strict=True))
    for anaphor, place, window in zip(anaphors, places, windows, strict=True):
        own, inside = place - window.start, slice(window.start, window.end)
        row = logits[window][own + 1, window.core].astype(np.float64)
        row[own + 1 :][is_pronoun[place + 1 : window.end]] = -np.inf
        shares = np.exp(row - row.max())
        shares /= shares.sum()
        none, shares[own] = shares[own], 0
        theirs = (owners[inside] == np.array(anaphor.candidates)[:, None]) @ shares
        # What binding rules out is a mistake of the scorer's, and what a box hides is not.
        others = (*anaphor.candidates, *anaphor.disjoint, -1)
        hidden = shares[:own] @ ~np.isin(owners[window.start : place], others)
        yield np.array([*theirs, hidden, none])


def _owners(mentions: Sequence[Mention], edges: np.ndarray, count: int) -> np.ndarray:
    """The smallest mention around each piece, or -1: "Anna" is no part of "Anna's sister".

    A part with the same referent as the whole, as in "a cat or a dog", counts for the whole.
    """
    owners, referents = np.full(count + 1, -1), Referents(mentions)
    for index in np.argsort(edges[:, 0] - edges[:, 1], kind="stable").tolist():
        start, end = edges[index]
        if owners[start] < 0 or referents.of(owners[start]) != referents.of(index):
            owners[start:end] = index
    return owners


def _windows(places: Sequence[int], count: int) -> list[Window]:
    """One for each place, shared where it can be. The trunk's own have too little context."""
    windows: list[Window] = []
    for place in places:
        if windows and windows[-1].start <= place and min(place + _AHEAD, count) <= windows[-1].end:
            windows.append(windows[-1])
        else:
            start = max(min(place - _BEHIND, count - MAX_WINDOW), 0)
            windows.append(Window(start, start, min(start + MAX_WINDOW, count)))
    return windows


def _run(
    windows: list[Window], encoded: Encoded, trunk: Network, pointer: Network
) -> list[np.ndarray]:
    pieces, states = encoded
    if windows != pieces.windows:
        markers = trunk.splitter.first, trunk.splitter.last
        feeds = [{"ids": window.take(pieces.ids, *markers)} for window in windows]
        states = [outputs[0] for outputs in trunk.run_windows(feeds)]
    feeds = [
        {"states": own[: window.size], "shapes": window.take(pieces.shapes)}
        for window, own in zip(windows, states, strict=True)
    ]
    return [outputs[0] for outputs in pointer.run_windows(feeds)]
