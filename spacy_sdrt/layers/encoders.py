"""Encoders give the upper layers their input: for each text, pieces and each window's states."""

import threading
from collections.abc import Callable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model, to_numpy

from ..text.pieces import Pieces
from .network import Network
from .shim import Networks


class Encoded(NamedTuple):
    pieces: Pieces
    states: list[np.ndarray]  # (positions, width) a window


Encoder = Model[list[Doc], list[Encoded]]
Backprop = Callable[[list[list[np.ndarray]]], Any]


class _HandedOn(threading.local):
    """States that one pipe has left for the next, so that the trunk runs once a text."""

    def __init__(self) -> None:
        self.by_doc: WeakKeyDictionary[Doc, tuple[Network, Encoded]] = WeakKeyDictionary()


_HANDED_ON = _HandedOn()
# A pipe that `disable` skips takes no states, so they would pile up. This is two batches' worth.
_MOST_PIECES_WAITING = 50_000


def build_trunk_encoder(*, shipped: bool) -> Encoder:
    """The shared trunk. It is frozen, so that retraining one component cannot break another."""
    shim = Networks(["trunk"], pretrained=shipped)
    return Model("sdrt_trunk", _run_trunk, init=_init_trunk, dims={"nO": None}, shims=[shim])


def trunk_of(encoder: Encoder) -> Network | None:
    shim = encoder.shims[0] if encoder.shims else None
    return shim["trunk"] if isinstance(shim, Networks) else None


def hand_on(encoder: Encoder, docs: list[Doc], encoded: list[Encoded]) -> None:
    """Keep the states until the next pipe on the same trunk takes them."""
    if trunk := trunk_of(encoder):
        waiting = _HANDED_ON.by_doc
        if sum(len(text.pieces) for _, text in waiting.values()) > _MOST_PIECES_WAITING:
            waiting.clear()
        waiting.update((doc, (trunk, text)) for doc, text in zip(docs, encoded, strict=True))


def trunk_feeds(trunk: Network, pieces: Pieces) -> list[dict[str, np.ndarray]]:
    markers = trunk.splitter.first, trunk.splitter.last
    return [{"ids": window.take(pieces.ids, *markers)} for window in pieces.windows]


def _init_trunk(model: Encoder, X: Any = None, Y: Any = None) -> None:
    trunk = trunk_of(model)
    assert trunk is not None
    model.set_dim("nO", trunk.settings["width"])


def _run_trunk(model: Encoder, docs: list[Doc], is_train: bool) -> tuple[list[Encoded], Backprop]:
    trunk = trunk_of(model)
    assert trunk is not None
    encoded, fresh = [], []
    for doc in docs:
        maker, kept = _HANDED_ON.by_doc.pop(doc, (None, None))
        if kept is None or maker is not trunk:
            kept = Encoded(trunk.splitter(doc.text), [])
            fresh.append(kept)
        encoded.append(kept)
    feeds = [feed for text in fresh for feed in trunk_feeds(trunk, text.pieces)]
    outputs = iter(trunk.run_windows(feeds))
    for text in fresh:
        text.states.extend(next(outputs)[0][: window.size] for window in text.pieces.windows)
    return encoded, lambda gradients: []


def build_token_encoder(tok2vec: Model) -> Encoder:
    """Any spaCy token-to-vector layer, such as a transformer listener. A piece is then a token."""
    return Model(
        "sdrt_token_encoder", _run_tokens, init=_init_tokens, dims={"nO": None}, layers=[tok2vec]
    )


def _init_tokens(model: Encoder, X: list[Doc] | None = None, Y: Any = None) -> None:
    tok2vec = model.layers[0].initialize(X=X)
    # A chain that ends in pooling does not know its width, but the listener inside it does.
    sized = [node for node in tok2vec.walk() if node.has_dim("nO")]
    model.set_dim("nO", sized[0].get_dim("nO"))


def _run_tokens(model: Encoder, docs: list[Doc], is_train: bool) -> tuple[list[Encoded], Backprop]:
    vectors, backprop_vectors = model.layers[0](docs, is_train)
    encoded, window_rows = [], []
    for doc, table in zip(docs, vectors, strict=True):
        words = [token for token in doc if not token.is_space]
        starts = [token.idx for token in words]
        ends = [token.idx + len(token) for token in words]
        pieces = Pieces.locate(doc.text, [token.i for token in words], starts, ends)
        # The markers around a window read an extra row of zeros.
        rows = [window.take(pieces.ids, -1, -1) for window in pieces.windows]
        table = np.pad(to_numpy(table), ((0, 1), (0, 0)))
        encoded.append(Encoded(pieces, [table[row] for row in rows]))
        window_rows.append(rows)

    def backprop(gradients: list[list[np.ndarray]]) -> Any:
        tables = []
        for table, rows, by_window in zip(vectors, window_rows, gradients, strict=True):
            total: Any = np.zeros(table.shape, np.float32)
            for row, gradient in zip(rows, by_window, strict=True):
                total[row[1:-1]] += gradient[1:-1]
            tables.append(model.ops.asarray(total))
        return backprop_vectors(tables)

    return encoded, backprop
