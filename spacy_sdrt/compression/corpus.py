"""The labelled texts that a compression study trains and reports on."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from ..corpora.hatexplain import read_posts

HATEXPLAIN_CLASSES = ("normal", "offensive", "hatespeech")
HATEXPLAIN_GROUPS = (
    "African", "Islam", "Jewish", "Homosexual", "Women",
    "Refugee", "Arab", "Caucasian", "Asian", "Hispanic",
)  # fmt: skip


@dataclass(frozen=True)
class Example:
    """A text as words. `label` indexes the classes; `rationale` marks the words that justify it."""

    words: tuple[str, ...]
    label: int
    rationale: tuple[bool, ...]
    groups: tuple[str, ...]


@dataclass(frozen=True)
class Corpus:
    """Three splits. The first class is the harmless one; every other counts as toxic."""

    classes: tuple[str, ...]
    train: list[Example]
    val: list[Example]
    test: list[Example]

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()


def labels_of(examples: list[Example]) -> np.ndarray:
    return np.array([example.label for example in examples])


def read_hatexplain(folder: Path) -> Corpus:
    """HateXplain's official splits, with the ten groups that its paper reports on."""

    def read(split: str) -> list[Example]:
        return [
            Example(
                tuple(post.tokens),
                HATEXPLAIN_CLASSES.index(post.label),
                tuple(map(bool, post.rationale)),
                tuple(group for group in HATEXPLAIN_GROUPS if group in post.targets),
            )
            for post in read_posts(folder, split)
        ]

    val, test = read("val"), read("test")
    held_out = {example.words for example in val + test}
    train = [example for example in read("train") if example.words not in held_out]
    return Corpus(HATEXPLAIN_CLASSES, train, val, test)
