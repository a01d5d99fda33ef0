"""A text's sentences, each with its tags, lemmas and ranked readings."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax
from spacy.attrs import IDX, IS_SPACE, LENGTH, SENT_START
from spacy.tokens import Doc, Token

from ..discourse.paths import paths
from ..extensions import SEGMENTS_KEY
from ..grammar import DEPENDENCIES, FIRST_WORD_WEIGHT, ROLE_CLASSES, TAGS
from ..layers.encoders import Encoded
from ..layers.network import Network
from ..layers.segmenting import score_boundaries
from ..layers.shim import Networks
from ..text.layout import layout
from ..text.words import word_pieces
from .given import given_tree
from .lemmas import lemmatise
from .readings import Analysis, weigh
from .roles import Role, decode_frames
from .wellformed import Checker, Tree

NETWORKS = ("parser", "syntax", "roles")
# Parsing is quadratic in a sentence's length, so a longer run of words is cut.
MAX_WORDS = 120


class Sentence(NamedTuple):
    tokens: list[Token]
    tags: list[str]
    lemmas: list[str]
    # Best first.
    analyses: list[Analysis]
    probabilities: list[float]
    # The roles of each predicate, from all readings pooled by their probabilities.
    frames: dict[int, list[Role]]


class SentenceParser:
    """Parses, labels the roles of up to `readings` trees a sentence, and reranks them."""

    def __init__(self, networks: Networks, trunk: Network, readings: int) -> None:
        self.networks, self.trunk, self.readings = networks, trunk, readings

    @classmethod
    def from_folder(cls, folder: Path, readings: int) -> "SentenceParser":
        """With the networks that a workflow has saved, on the shipped trunk."""
        networks = Networks(["trunk"], pretrained=True)
        for kind in NETWORKS:
            networks[kind] = Network.from_disk(folder / f"{kind}.safetensors")
        return cls(networks, networks["trunk"], readings)

    def __call__(
        self, doc: Doc, encoded: Encoded, predicates: Sequence[int] | None = None
    ) -> Iterator[Sentence]:
        """`predicates` are token indices, and are found when they are not given."""
        if not len(encoded.pieces):
            return
        table = doc.to_array([IDX, LENGTH, SENT_START, IS_SPACE]).astype(np.int64).reshape(-1, 4)
        words = np.flatnonzero(table[:, 3] == 0)
        starts, lengths = table[words, :2].T
        first, last, inside = word_pieces(encoded.pieces, starts, starts + lengths).T
        ((begins, features),) = score_boundaries(self.networks["parser"], [encoded])
        logits = np.where(inside, -np.inf, begins[first])
        logits[_forced_starts(doc, encoded.pieces.text, starts)] = np.inf
        is_parsed = doc.has_annotation("DEP", require_complete=True)
        for start, end in _sentences(logits, table[:, 2], words):
            feed = {
                "pieces": (features[first[start:end]] + features[last[start:end]]) / 2,
                "inside": inside[start:end, None].astype(np.float32),
            }
            tokens = [doc[index] for index in words[start:end].tolist()]
            yield self._parse(tokens, self.networks["syntax"].run(feed), is_parsed, predicates)

    def _parse(
        self,
        tokens: list[Token],
        outputs: list[np.ndarray],
        is_parsed: bool,
        given_predicates: Sequence[int] | None,
    ) -> Sentence:
        vectors, tag_logits, is_predicate, arcs, label_logits = outputs
        settings, words = self.networks["syntax"].settings, np.arange(len(tokens))
        texts, arcs = [token.text for token in tokens], log_softmax(arcs, 1)
        checker = Checker(texts, log_softmax(tag_logits, 1), label_logits)
        trees = [_given(tokens, checker.tags)] if is_parsed else checker.trees(arcs, self.readings)
        heads, labels = np.stack([t.heads for t in trees]), np.stack([t.labels for t in trees])
        chosen = np.take_along_axis(
            log_softmax(label_logits[words, heads], -1), labels[..., None], 2
        )
        if given_predicates is None:
            predicates = np.flatnonzero(is_predicate > 0)
        else:
            predicates = np.flatnonzero([token.i in given_predicates for token in tokens])
        role_scores = self._score_roles(vectors, heads, labels, predicates)
        frames, totals = decode_frames(role_scores, predicates)
        scores = np.stack([arcs[words, heads].sum(1), chosen.sum((1, 2)), totals], 1).tolist()
        analyses = [
            Analysis(tree, [DEPENDENCIES[label] for label in row], frame, tuple(score))
            for tree, row, frame, score in zip(heads.tolist(), labels, frames, scores, strict=True)
        ]
        chances = weigh(analyses, settings["reranker"])
        if len(analyses) > 1:
            pooled = log_softmax(np.tensordot(chances, role_scores, 1), -1)
            frames, _ = decode_frames(pooled[None], predicates)
        order = np.argsort(-chances, kind="stable").tolist()
        ranked, tags = [analyses[index] for index in order], trees[order[0]].tags
        lemmas = [
            token.lemma_.lower() or lemmatise(settings["lemmas"], text, tag, self._is_one_piece)
            for token, text, tag in zip(tokens, texts, tags, strict=True)
        ]
        return Sentence(tokens, tags, lemmas, ranked, chances[order].tolist(), frames[0])

    def _is_one_piece(self, word: str) -> bool:
        return len(self.trunk.splitter(word)) == 1

    def _score_roles(
        self, vectors: np.ndarray, heads: np.ndarray, labels: np.ndarray, predicates: np.ndarray
    ) -> np.ndarray:
        """Log probabilities, (trees, predicates, words, classes)."""
        trees, size = heads.shape
        if not len(predicates):
            return np.zeros((trees, 0, size, ROLE_CLASSES))
        bounds = np.arange(trees + 1) * size
        starts = bounds[:-1, None]
        rows = paths(
            (heads + starts).ravel(), labels.ravel(), bounds, (predicates + starts).ravel()
        )
        feed = {"words": np.tile(vectors, (trees, 1)), **rows._asdict()}
        (logits,) = self.networks["roles"].run(feed)
        logits[:, 1::2] -= np.log(FIRST_WORD_WEIGHT)
        scores: np.ndarray = log_softmax(logits, 1)
        return scores.reshape(trees, len(predicates), size, -1)


def _given(tokens: list[Token], own_tags: list[str]) -> Tree:
    """Another pipe's tree, with its tags where they are Penn's."""
    tags = [t.tag_ if t.tag_ in TAGS else own for t, own in zip(tokens, own_tags, strict=True)]
    heads, labels = given_tree(tokens, tags)
    return Tree(np.array(heads), np.array(list(map(DEPENDENCIES.index, labels))), tags, [])


def _forced_starts(doc: Doc, text: str, starts: np.ndarray) -> np.ndarray:
    """The words at which the layout or a new speaker begins a sentence."""
    turns, previous = [], ""
    for segment in doc.spans.get(SEGMENTS_KEY, ()):
        speaker, start = segment.label_, segment.start_char
        if speaker and text.startswith(f"{speaker}:", start):
            turns += [start, start + len(speaker) + 1]
        elif speaker != previous:
            turns.append(start)
        previous = speaker
    forced = starts.searchsorted([*layout(text)[0], *turns])
    return forced[forced < len(starts)]


def _sentences(
    logits: np.ndarray, marks: np.ndarray, words: np.ndarray
) -> Iterator[tuple[int, int]]:
    """Ranges of words. `marks` is spaCy's SENT_START by token, which overrules the logits."""
    begins = (logits > 0) & (marks[words] == 0)
    # A mark on white space holds for the word after it.
    marked = words.searchsorted(np.flatnonzero(marks == 1))
    begins[marked[marked < len(words)]] = begins[0] = True
    for start, end in pairwise([*np.flatnonzero(begins).tolist(), len(words)]):
        while end - start > MAX_WORDS:
            earliest = start + MAX_WORDS // 2
            cut = earliest + int(logits[earliest : start + MAX_WORDS + 1].argmax())
            yield start, cut
            start = cut
        yield start, end
