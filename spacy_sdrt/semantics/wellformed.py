"""Make a sentence's trees and tags agree with each other and with English grammar.

The parser scores each head and each tag alone, so its best tree may give a verb two subjects.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..grammar import DEPENDENCIES, TAGS
from .forms import AUXILIARIES, plain
from .trees import BARRED, best_tree, best_trees

FINITE_TAGS = ("VBD", "VBP", "VBZ", "MD")
_VERBS = np.array([tag.startswith("VB") for tag in TAGS])
_ROOT = DEPENDENCIES.index("root")
_SUBJECTS = {"nsubj", "nsubj:pass", "csubj", "csubj:pass"}
_NEVER_FINITE = {"nsubj", "nsubj:pass", "obj", "iobj", "flat", "compound", "xcomp"}
_AUXILIARY = {"aux", "aux:pass", "cop"}
_OF_FULL_CLAUSE = {*_SUBJECTS, *_AUXILIARY, "expl"}
# With one of these a noun is a clause, or what is left of one.
_OF_CLAUSE = {*_SUBJECTS, "cop", "orphan", "case", "mark"}
_THIRD_PERSON = re.compile(r"[^asu]s$")
# In log probability, chosen on the dev split: a fault's cost, and how unlikely a verb may be.
_FAULT, _UNLIKELY_VERB = 4.0, -6.0
_MOST_REPAIRS = 4


class Tree(NamedTuple):
    heads: np.ndarray
    labels: np.ndarray
    tags: list[str]
    # For each fault, the words of which one must have the wrong head.
    faults: list[list[int]]


class Checker:
    """Takes log probabilities of `tags` (words, tags) and logits of `labels` (words, heads, …)."""

    def __init__(self, words: Sequence[str], tags: np.ndarray, labels: np.ndarray) -> None:
        self._labels, self._places = labels, np.arange(len(words))
        verbs = np.where(_VERBS, tags, -np.inf)
        self._can_be_verb = verbs.max(1) > _UNLIKELY_VERB
        self._words = lower = list(map(plain, words))
        verbs[[not word.endswith("s") for word in lower], TAGS.index("VBZ")] = -np.inf
        for tag in ("VB", "VBP"):
            verbs[[bool(_THIRD_PERSON.search(word)) for word in lower], TAGS.index(tag)] = -np.inf
        self._verb_tags = [TAGS[best] for best in verbs.argmax(1).tolist()]
        self.tags = [
            verb if _VERBS[best] else TAGS[best]
            for verb, best in zip(self._verb_tags, tags.argmax(1).tolist(), strict=True)
        ]

    def trees(self, arcs: np.ndarray, count: int) -> list[Tree]:
        """The best tree once its faults are counted, and its rivals that have no more faults."""
        arcs, best = self._repaired(arcs)
        rivals = map(self._checked, best_trees(arcs, count, best.heads)[1:])
        return [best, *(tree for tree in rivals if len(tree.faults) <= len(best.faults))]

    def _repaired(self, arcs: np.ndarray) -> tuple[np.ndarray, Tree]:
        """Bar one faulty arc after another, and keep the best of the trees met on the way."""

        def merit(attempt: tuple[np.ndarray, Tree]) -> float:
            return arcs[self._places, attempt[1].heads].sum() - _FAULT * len(attempt[1].faults)

        met = [(arcs, self._checked(best_tree(arcs)))]
        for _ in range(_MOST_REPAIRS):
            (allowed, tree), attempts = met[-1], []
            for word in {word for fault in tree.faults[:_MOST_REPAIRS] for word in fault}:
                fewer = allowed.copy()
                fewer[word, tree.heads[word]] = BARRED
                attempts.append((fewer, self._checked(best_tree(fewer))))
            if attempts:
                met.append(max(attempts, key=merit))
        return max(met, key=merit)

    def _checked(self, heads: np.ndarray) -> Tree:
        logits = self._labels[self._places, heads]
        logits[:, _ROOT] = np.where(heads == self._places, np.inf, -np.inf)
        labels = logits.argmax(1)
        arcs = list(zip(heads.tolist(), [DEPENDENCIES[i] for i in labels.tolist()], strict=True))
        below: list[set[str]] = [set() for _ in arcs]
        for head, label in arcs:
            below[head].add(label)
        tags = self._tags_for(arcs, below)
        return Tree(heads, labels, tags, list(self._faults(arcs, below, tags)))

    def _tags_for(self, arcs: list[tuple[int, str]], below: list[set[str]]) -> list[str]:
        """A word with a subject and no "be" is a verb, as is the "smoke" of "drink or smoke"."""
        tags, words = list(self.tags), self._words
        for word, (head, label) in enumerate(arcs):
            if "nsubj" in below[word] and "cop" not in below[word]:
                is_verb = self._can_be_verb[word] and tags[word] != "MD"
            else:
                is_verb = (
                    (label, head, below[word]) == ("conj", word - 2, {"cc"})
                    and tags[word] in ("NN", "NNS")
                    and tags[head] in ("VB", "VBP", "VBZ")
                    and words[head].endswith("s") == words[word].endswith("s")
                )
            if is_verb:
                tags[word] = self._verb_tags[word]
        return tags

    def _faults(
        self, arcs: list[tuple[int, str]], below: list[set[str]], tags: list[str]
    ) -> Iterator[list[int]]:
        # A clause has one subject and one auxiliary with a tense.
        taken: dict[tuple[int, bool], int] = {}
        for word, (head, label) in enumerate(arcs):
            tag = tags[word]
            is_auxiliary = tag in FINITE_TAGS and label in _AUXILIARY
            is_single = label in _SUBJECTS or (is_auxiliary and label != "cop")
            if is_single and (other := taken.setdefault((head, is_auxiliary), word)) != word:
                yield [other, word]
            if is_auxiliary:
                # A short word may be a contraction without its apostrophe.
                text = self._words[word]
                is_faulty = tag != "MD" and len(text) > 3 and text not in AUXILIARIES
            elif tag in FINITE_TAGS:
                is_bare = label.startswith("acl") and below[word].isdisjoint(_OF_FULL_CLAUSE)
                is_faulty = is_bare or label in _NEVER_FINITE
            else:
                is_noun = tag.startswith(("NN", "PRP")) and below[word].isdisjoint(_OF_CLAUSE)
                is_faulty = label == "conj" and is_noun and tags[head].startswith("VB")
            if is_faulty:
                yield [word]
