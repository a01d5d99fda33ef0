"""Treebank sentences as the parser meets them: alone, or several to a window."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from ..corpora.ewt import Sentence, read_ewt
from ..grammar import DEPENDENCIES, ROLES, TAGS
from ..text.pieces import AFTER_SPACE, MAX_WINDOW, STARTS_LINE, Splitter
from ..text.words import word_pieces

# Few batch shapes, since the CPU compiles a kernel for each.
_LENGTHS = np.array([8, 12, 16, 20, 24, 28, 32, 40, 48, 56, 64, 80, 96, 128, 160, MAX_WINDOW + 2])
# The pieces that a passage may grow to. Most hold one or two sentences.
_LIMITS = (0, 0, 0, 0, 0, 0, 0, 22, 30, 30, 46, 46, 62, 62, 94, 126, 158, MAX_WINDOW)


def training_sentences(corpora: Path, held_out_every: int) -> tuple[list[Sentence], list[Sentence]]:
    """Those for the networks, and those for the reranker, which must see the networks err."""
    sentences = [sentence for document in read_ewt(corpora, "train") for sentence in document]
    held_out = sentences[::held_out_every]
    del sentences[::held_out_every]
    return sentences, held_out


class Lesson(NamedTuple):
    """A sentence as arrays."""

    ids: np.ndarray
    shapes: np.ndarray
    # By word: the three columns of `word_pieces`, tag, head, label, and whether it is a predicate
    # (-1 where that is not known).
    words: np.ndarray
    # For each predicate in turn, the role class of each word.
    roles: np.ndarray
    starts_paragraph: bool


def lesson(sentence: Sentence, splitter: Splitter) -> Lesson:
    spaced = [word + " " * gap for word, gap in zip(sentence.words, sentence.spaces, strict=True)]
    pieces = splitter("".join(spaced))
    starts = np.array([0, *accumulate(map(len, spaced))][:-1])
    frames = sentence.frames or {}
    predicates = np.full(len(starts), -1 if sentence.frames is None else 0)
    predicates[list(frames)] = 1
    roles = np.zeros((len(frames), len(starts)), np.int64)
    for row, arguments in zip(roles, frames.values(), strict=True):
        for start, end, label in arguments:
            if label in ROLES:
                row[start:end] = 2 * ROLES.index(label) + 2
                row[start] -= 1
    columns = (
        word_pieces(pieces, starts, starts + [len(word) for word in sentence.words]),
        [TAGS.index(tag) for tag in sentence.tags],
        sentence.heads,
        [DEPENDENCIES.index(label) for label in sentence.labels],
        predicates,
    )
    words = np.column_stack(columns)
    return Lesson(pieces.ids, pieces.shapes, words, roles.ravel(), sentence.starts_paragraph)


class Batch(NamedTuple):
    ids: np.ndarray
    shapes: np.ndarray
    mask: np.ndarray
    # As in `Lesson`, with pieces and heads counted over the whole batch.
    words: np.ndarray
    roles: np.ndarray
    # Where each sentence starts among the words, and where the last one ends.
    bounds: np.ndarray


def batches(lessons: Sequence[Lesson], splitter: Splitter, size: int, seed: str) -> list[Batch]:
    """One pass over the lessons, in batches of about `size` positions."""
    chance = Random(seed)
    passages = list(_passages(lessons, chance))
    chance.shuffle(passages)
    passages.sort(key=_length, reverse=True)
    made, done = [], 0
    while done < len(passages):
        rows = max(size // _length(passages[done]), 1)
        made.append(_batch(passages[done : done + rows], splitter, chance))
        done += rows
    chance.shuffle(made)
    return made


def _passages(lessons: Sequence[Lesson], chance: Random) -> Iterator[list[Lesson]]:
    passage: list[Lesson] = []
    room = 0
    for sentence in lessons:
        if len(sentence.ids) > MAX_WINDOW:
            continue
        if len(sentence.ids) > room:
            if passage:
                yield passage
            passage, room = [], chance.choice(_LIMITS)
        passage.append(sentence)
        room -= len(sentence.ids)
    yield passage


def _length(passage: list[Lesson]) -> int:
    return int(_LENGTHS[_LENGTHS.searchsorted(sum(len(part.ids) for part in passage) + 2)])


def _batch(passages: list[list[Lesson]], splitter: Splitter, chance: Random) -> Batch:
    length = _length(passages[0])
    ids, shapes = np.zeros((2, len(passages), length), np.int64)
    mask = np.zeros(ids.shape, bool)
    words, roles, bounds = [], [], [0]
    for row, passage in enumerate(passages):
        done = 1
        for part in passage:
            end = done + len(part.ids)
            ids[row, done:end], shapes[row, done:end] = part.ids, part.shapes
            if done > 1 or chance.random() < 0.2:
                new_line = part.starts_paragraph and chance.random() < 0.8
                shapes[row, done] |= AFTER_SPACE | STARTS_LINE * new_line
            first = row * length + done
            words.append(part.words + [first, first, 0, 0, bounds[-1], 0, 0])
            roles.append(part.roles)
            bounds.append(bounds[-1] + len(part.words))
            done = end
        # Hard-wrapped text breaks lines inside its sentences.
        if chance.random() < 0.1:
            wrapped = shapes[row, chance.randrange(2, 16) : done : 15]
            wrapped |= STARTS_LINE * (wrapped & AFTER_SPACE)
        ids[row, [0, done]] = splitter.first, splitter.last
        mask[row, : done + 1] = True
    return Batch(ids, shapes, mask, np.concatenate(words), np.concatenate(roles), np.array(bounds))
