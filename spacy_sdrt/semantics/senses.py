"""Terms with several senses, and which of them a context supports."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Doc

from ..fairness.grammar import read_yaml
from ..layers.encoders import Encoded, trunk_feeds
from ..layers.network import Network
from .clarifications import Clarification, one_of

# For each term, each sense's name and description.
Inventory = dict[str, dict[str, str]]

_WORD = re.compile(r"[^\W\d_]{2,}")
_STOP = re.compile(r"[.!?]\s|\n")
# The context is so many content words on either side of each use of the term.
_REACH = 20
_OTHER_SENTENCE = 0.5
# Unrelated words are about this close, so only more counts as support.
_CHANCE_COSINE = 0.2
_NEAREST_SHARE = 0.3
_WORDS_COUNTED = 3
_SHARPNESS = 7.5


def read_senses(source: str | Path | Mapping[str, Any]) -> Inventory:
    """Check an inventory, given as a dict or as a YAML or JSON file."""
    terms = source if isinstance(source, Mapping) else read_yaml(Path(source))
    if not isinstance(terms, Mapping):
        raise ValueError(
            f"{source} must map each term to its senses, as docs/clarifications.md shows."
        )
    inventory = {}
    for term, senses in terms.items():
        if isinstance(senses, list | tuple) and all(isinstance(name, str) for name in senses):
            senses = dict.fromkeys(senses, "")
        if not (
            isinstance(term, str)
            and term.strip()
            and isinstance(senses, Mapping)
            and len(senses) != 1
            and all(isinstance(text, str) for sense in senses.items() for text in sense)
        ):
            raise ValueError(
                f"The term {term!r} has the senses {senses!r}. Give a term two or more, as a list "
                "of names or as names with descriptions, all of them text. [] removes a term."
            )
        inventory[term.strip()] = dict(senses)
    return inventory


@cache
def _shipped() -> Inventory:
    return read_senses(Path(__file__).with_name("senses.yml"))


class Senses:
    """The shipped inventory with the `added` terms, judged by the trunk's states."""

    def __init__(self, added: Inventory, trunk: Network) -> None:
        self.added = added
        self.inventory = {term: senses for term, senses in (_shipped() | added).items() if senses}
        self._trunk = trunk
        self._words: dict[str, list[np.ndarray]] = {}
        terms = sorted(self.inventory, key=len, reverse=True)
        forms = (f"(?i:{re.escape(t)})" if t.islower() else re.escape(t) for t in terms)
        self._pattern = re.compile(rf"(?<!\w)({'|'.join(forms) or '(?!)'})s?(?!\w)")

    def judge(self, encoded: Encoded) -> Iterator[tuple[str, tuple[int, int], np.ndarray]]:
        """Each term in a text, its first place and its senses' probabilities over all its uses."""
        uses: dict[str, list[tuple[int, int]]] = {}
        for found in self._pattern.finditer(encoded.pieces.text):
            term = found[1] if found[1] in self.inventory else found[1].lower()
            if term in self.inventory:
                uses.setdefault(term, []).append(found.span())
        if not uses:
            return
        starts, vectors = _content_words(encoded)
        stops = [stop.start() for stop in _STOP.finditer(encoded.pieces.text)]
        sentences = np.searchsorted(stops, starts)
        for term, places in uses.items():
            weights, edges = np.zeros(len(starts)), np.searchsorted(starts, places)
            for first, last in edges:
                weights[max(first - _REACH, 0) : last + _REACH] = _OTHER_SENTENCE
            own = np.isin(sentences, np.searchsorted(stops, [start for start, _ in places]))
            weights[own & (weights > 0)] = 1
            for first, last in edges:
                weights[first:last] = 0
            near = weights > 0
            support = [_support(vectors[near], weights[near], one) for one in self._describe(term)]
            odds = np.exp(_SHARPNESS * np.array(support))
            yield term, places[0], odds / odds.sum()

    def questions(self, doc: Doc, encoded: Encoded, ask_above: float) -> Iterator[Clarification]:
        for term, place, chances in self.judge(encoded):
            # The best two are compared alone, so that a term of many senses is no harder to ask of.
            close = chances / (chances + chances.max()) > ask_above
            span = doc.char_span(*place, alignment_mode="expand")
            if close.sum() > 1 and span:
                options = [
                    name for name, own in zip(self.inventory[term], close, strict=True) if own
                ]
                question = f'By "{span.text}", do you mean {one_of(options)}?'
                yield Clarification(span, options, question, "term", chances[close].tolist())

    def _describe(self, term: str) -> list[np.ndarray]:
        """The words of each of the term's senses."""
        if term not in self._words:
            described = []
            for name, description in self.inventory[term].items():
                pieces = self._trunk.splitter(f"{name}: {description}")
                outputs = self._trunk.run_windows(trunk_feeds(self._trunk, pieces))
                described.append(_content_words(Encoded(pieces, [one[0] for one in outputs]))[1])
            self._words[term] = described
        return self._words[term]


def _support(context: np.ndarray, weights: np.ndarray, description: np.ndarray) -> float:
    """How close a context's best words are to a description as a whole, and to its nearest word."""
    whole = context @ _unit(description.sum(0, keepdims=True))[0]
    nearest = (context @ description.T).max(1, initial=0)
    closeness = (1 - _NEAREST_SHARE) * whole + _NEAREST_SHARE * nearest - _CHANCE_COSINE
    return float(np.sort(weights * closeness.clip(min=0))[-_WORDS_COUNTED:].sum())


def _content_words(encoded: Encoded) -> tuple[np.ndarray, np.ndarray]:
    """Where each starts, and the mean state of its pieces as a unit vector."""
    pieces = encoded.pieces
    windows = zip(pieces.windows, encoded.states, strict=True)
    states = np.concatenate([states[window.core] for window, states in windows])
    found = (word for word in _WORD.finditer(pieces.text) if word[0].lower() not in STOP_WORDS)
    extents = np.array([word.span() for word in found], np.int64).reshape(-1, 2)
    sums = [states[first:last].sum(0) for first, last in np.searchsorted(pieces.starts, extents)]
    return extents[:, 0], _unit(np.array(sums).reshape(len(extents), states.shape[1]))


def _unit(vectors: np.ndarray) -> np.ndarray:
    scaled: np.ndarray = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-6)
    return scaled
