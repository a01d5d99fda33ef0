"""Learn GUM's units and links from its syntax trees, and label another treebank with them.

Most of segmentation follows from a correct tree, so a small model on gold trees is more accurate
than a large one on bare text. It only links units within a sentence.
"""

from collections.abc import Sequence
from itertools import accumulate, combinations
from typing import Any

import numpy as np

from ..corpora.ewt import Sentence
from ..corpora.gum import Document, Word
from ..discourse.decoding import decode, span_trees
from ..discourse.graph import candidates, link_class
from ..extras import require

Row = list[str]


class _Tree:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence, self.heads, self.labels = sentence, sentence.heads, sentence.labels
        self.size = len(self.heads)
        self.paths = [self._path(word) for word in range(self.size)]
        self.first, self.last = list(range(self.size)), list(range(self.size))
        self.children: list[list[int]] = [[] for _ in self.heads]
        for word, path in enumerate(self.paths):
            if self.labels[word] == "punct":
                continue
            if path[1:]:
                self.children[path[1]].append(word)
            for above in path:
                self.first[above] = min(self.first[above], word)
                self.last[above] = max(self.last[above], word)

    def _path(self, word: int) -> list[int]:
        path = [word]
        while self.heads[path[-1]] != path[-1]:
            path.append(self.heads[path[-1]])
        return path

    def boundary_row(self, word: int) -> Row:
        """The largest phrases that begin at a word and end before it, ignoring punctuation."""
        content = [index for index in range(self.size) if self.labels[index] != "punct"]
        following = next((index for index in content if index >= word), word)
        previous = next((index for index in reversed(content) if index < word), 0)
        opens = [above for above in self.paths[following] if self.first[above] == following]
        closes = [above for above in self.paths[previous] if self.last[above] == previous]
        text, spaces = self.sentence.words, self.sentence.spaces
        return [
            *self._phrase(opens[-1] if opens else following),
            *self._phrase(closes[-1] if closes else previous),
            *(text[index].lower() for index in (word - 1, word, following)),
            *(self.sentence.tags[index] for index in (word - 1, word, following)),
            self.labels[following],
            f"{min(following - word, 2)} {spaces[word - 1]} {spaces[word]} {previous >= word}",
            str(any(self.sentence.tags[above].startswith("V") for above in closes)),
        ]

    def link_row(self, units: Sequence[range], earlier: int, later: int) -> Row:
        spans = units[earlier], units[later]
        tops = [min(span, key=lambda word: self._depth(word)) for span in spans]
        governed = [self.heads[top] in span for top, span in zip(tops, spans[::-1], strict=True)]
        touching = any(self.heads[w] in b for a, b in (spans, spans[::-1]) for w in a)
        return [
            *(feature for top in tops for feature in self._phrase(top)),
            *(self.sentence.words[span[0]].lower() for span in spans),
            *(self.sentence.words[span[-1]].lower() for span in spans),
            *(self.sentence.lemmas[top] for top in tops),
            f"{governed} {touching} {self.heads[tops[0]] == self.heads[tops[1]]}",
            f"{governed} {self.labels[tops[governed[1]]]}",
            f"{governed} {self.labels[tops[governed[1]]]} {self._marker(tops[governed[1]])}",
            str(min(later - earlier, 4)),
        ]

    def _depth(self, word: int) -> int:
        return len(self.paths[word]) + self.size * (self.labels[word] == "punct")

    def _marker(self, top: int) -> str:
        markers = (c for c in self.children[top] if self.labels[c] in ("mark", "cc", "case"))
        return next((self.sentence.words[child].lower() for child in markers), "")

    def _phrase(self, top: int) -> Row:
        head, tags = self.heads[top], self.sentence.tags
        below = {self.labels[child].split(":")[0] for child in self.children[top]}
        is_clause = tags[top].startswith("V") or "cop" in below
        return [
            f"{self.labels[top]} {is_clause}",
            tags[top],
            tags[head],
            self.labels[head],
            self.sentence.lemmas[head],
            self._marker(top),
            " ".join(sorted(below & {"nsubj", "obj", "mark", "cc", "ccomp"})),
            f"{head < top} {(self.last[top] - self.first[top]).bit_length()}",
        ]


class SyntaxTeacher:
    def __init__(self, gold: Sequence[tuple[Document, list[Sentence]]]) -> None:
        words: list[Row] = []
        begins, pairs, kinds = [], [], []
        for document, sentences in gold:
            unit_at = {
                at: unit for unit, at in enumerate(accumulate(map(len, document.units), initial=0))
            }
            links, done = dict(map(link_class, document.relations)), 0
            for tree in map(_Tree, sentences):
                words += map(tree.boundary_row, range(1, tree.size))
                begins += [done + word in unit_at for word in range(1, tree.size)]
                if done in unit_at:
                    units = _ranges([w for w in range(tree.size) if done + w in unit_at], tree.size)
                    for a, b in combinations(range(len(units)), 2):
                        pairs.append(tree.link_row(units, a, b))
                        kinds.append(links.get((unit_at[done] + a, unit_at[done] + b), -1))
                done += tree.size
        linked = np.array(kinds) >= 0
        self.boundaries = _boosted(len(words[0])).fit(words, begins)
        self.links = _boosted(len(pairs[0])).fit(pairs, linked)
        self.classes = _linear().fit(np.array(pairs, object)[linked], np.array(kinds)[linked])

    def __call__(self, documents: Sequence[Sequence[Sentence]]) -> list[Document]:
        trees = [_Tree(sentence) for document in documents for sentence in document]
        rows = [tree.boundary_row(word) for tree in trees for word in range(1, tree.size)]
        begins = iter(self.boundaries.predict(rows))
        cuts = [_ranges([0, *(w for w in range(1, t.size) if next(begins))], t.size) for t in trees]
        parsed = iter(zip(cuts, self._graphs(trees, cuts), strict=True))
        labelled = []
        for sentences in documents:
            document = Document([], [])
            for sentence, (units, graph) in zip(sentences, parsed, strict=False):
                shift, words = len(document.units), _words(sentence)
                document.units.extend(words[unit.start : unit.stop] for unit in units)
                document.relations.extend(
                    link._replace(head=link.head + shift, dependent=link.dependent + shift)
                    for link in graph
                )
            labelled.append(document)
        return labelled

    def _graphs(self, trees: Sequence[_Tree], cuts: Sequence[list[range]]) -> list[list]:
        counts = list(map(len, cuts))
        speakers = [""] * sum(counts)
        pairs = candidates(counts, speakers)
        places = [
            (t, units, u) for t, units in zip(trees, cuts, strict=True) for u in range(len(units))
        ]
        rows = []
        for earlier, later in zip(pairs.earlier.tolist(), pairs.later.tolist(), strict=True):
            tree, units, unit = places[later]
            rows.append(tree.link_row(units, unit - (later - earlier), unit))
        scores, kinds = self.links.predict_proba(rows)[:, 1], self.classes.predict(rows)
        return [decode(text, ()) for text in span_trees(counts, speakers, pairs, scores, kinds, 1)]


def _ranges(starts: list[int], size: int) -> list[range]:
    return list(map(range, starts, [*starts[1:], size]))


def _words(sentence: Sentence) -> list[Word]:
    gaps = ["\n" if sentence.starts_paragraph else " ", *(" " * s for s in sentence.spaces[:-1])]
    return [Word(text, gaps[index], index == 0) for index, text in enumerate(sentence.words)]


def _boosted(columns: int) -> Any:
    sklearn = require("sklearn", "train")
    encoder = sklearn.preprocessing.OrdinalEncoder(
        handle_unknown="use_encoded_value",
        unknown_value=np.nan,
        min_frequency=8,
        max_categories=120,
    )
    model = sklearn.ensemble.HistGradientBoostingClassifier(
        max_iter=150, max_features=0.3, categorical_features=[True] * columns, early_stopping=False,
        l2_regularization=1.0, random_state=0,
    )  # fmt: skip
    return sklearn.pipeline.make_pipeline(encoder, model)


def _linear() -> Any:
    sklearn = require("sklearn", "train")
    return sklearn.pipeline.make_pipeline(
        sklearn.preprocessing.OneHotEncoder(handle_unknown="ignore"),
        sklearn.linear_model.LogisticRegression(max_iter=300),
    )
