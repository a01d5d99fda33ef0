"""From scored candidate links to graphs: the best spanning tree, its k best variants, reranking."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import Any, NamedTuple

import numpy as np

from .graph import SOURCE_LAST, Candidates, label_of
from .relations import Relation
from .reranking import GrowingGraph
from .trees import Components, Link, best_trees, log_score

SHORTLIST = 8
# The k best graphs of a long text differ in a link or two, so it is reranked in stretches.
STRETCH = 16
# Graphs that give up more log-probability than this hardly ever win, and cost time.
_MARGIN = 1.0
_LEAST_SPARE_SCORE = 0.1
_EXTRA_HEAD_SCORE = 0.8


class Graph(NamedTuple):
    """One reading of a text. `score` is `link_score` plus what the reranker adds."""

    relations: list[Relation]
    link_score: float
    score: float


class Scored(NamedTuple):
    """A text's best spanning tree, and the other links worth a look."""

    speakers: Sequence[str]
    tree: list[Link]
    spare: list[Link]


class Option(NamedTuple):
    """A way to attach a stretch: the log-probability that it gives up, and the reranker's view."""

    cost: float
    links: list[Link]
    features: list[int]
    bonus: float


def span_trees(
    counts: Sequence[int],
    speakers: Sequence[str],
    pairs: Candidates,
    scores: np.ndarray,
    classes: np.ndarray,
    least: float = _LEAST_SPARE_SCORE,
) -> list[Scored]:
    """Kruskal's algorithm over all the texts. Each text's units are then numbered from 0."""
    firsts = list(accumulate(counts, initial=0))
    texts = [Scored(speakers[a:b], [], []) for a, b in zip(firsts, firsts[1:], strict=False)]
    owners = np.repeat(np.arange(len(counts)), counts)[pairs.later]
    order = np.argsort(-scores, kind="stable")
    columns = (owners, pairs.earlier, pairs.later, scores, classes)
    components, wanted = Components(firsts[-1]), sum(count - 1 for count in counts if count)
    for text, earlier, later, score, kind in zip(
        *(c[order].tolist() for c in columns), strict=True
    ):
        if not wanted and score < least:
            break
        joins = components.join(earlier, later)
        wanted -= joins
        if joins or score >= least:
            link = Link(earlier - firsts[text], later - firsts[text], score, kind)
            (texts[text].tree if joins else texts[text].spare).append(link)
    return texts


def shortlists(
    text: Scored, weights: Sequence[float], k: int = SHORTLIST, margin: float = _MARGIN
) -> Iterator[list[Option]]:
    """The k best options of each stretch, with the reranker's choices before it as context."""
    units = len(text.speakers)
    graph, components = GrowingGraph(text.speakers), Components(units)
    trees, spares = _by_stretch(text.tree, units), _by_stretch(text.spare, units)
    for start, tree, spare in zip(range(0, units, STRETCH), trees, spares, strict=True):
        stretch = range(start, min(start + STRETCH, units))
        found = list(islice(best_trees(tree, spare, components.of, margin), k))
        options = []
        for cost, links in found:
            # With no choice and no limit on the list, the features are still wanted for a score.
            features = graph.features(stretch, links) if found[1:] or math.isinf(margin) else []
            bonus = sum(map(weights.__getitem__, features)) if weights else 0.0
            options.append(Option(cost, links, features, bonus))
        yield options
        if stretch.stop < units:
            graph.add(stretch, _winner(options).links)
            for link in tree:
                components.join(link.earlier, link.later)


def decode(text: Scored, weights: Sequence[float], k: int = SHORTLIST) -> list[Relation]:
    """The graph that the reranker picks. With no `weights`, or k = 1, it is the best tree."""
    if not (weights and text.spare and k > 1):
        return _relations(text, text.tree)
    chosen = [link for options in shortlists(text, weights, k) for link in _winner(options).links]
    return _relations(text, chosen)


def k_best(text: Scored, weights: Sequence[float], k: int) -> list[Graph]:
    """Up to k graphs, the linker's favourite first."""
    # A choice is its cost, its bonus, its last stretch's links and the choice before that stretch.
    choices: list[tuple[float, float, list[Link], Any]] = [(0.0, 0.0, [], None)]
    for options in shortlists(text, weights, k, math.inf):
        longer = (
            (choice[0] + option.cost, choice[1] + option.bonus, option.links, choice)
            for choice in choices
            for option in options
        )
        choices = heapq.nsmallest(k, longer, key=lambda choice: choice[0])
    best, graphs = sum(map(log_score, text.tree)), []
    for cost, bonus, last, before in choices:
        links = list(last)
        while before:
            links += before[2]
            before = before[3]
        graphs.append(Graph(_relations(text, links), best - cost, best - cost + bonus))
    return graphs


def _winner(options: Sequence[Option]) -> Option:
    return max(options, key=lambda option: option.bonus - option.cost)


def _by_stretch(links: Sequence[Link], units: int) -> list[list[Link]]:
    stretches: list[list[Link]] = [[] for _ in range(0, units, STRETCH)]
    for link in links:
        stretches[link.later // STRETCH].append(link)
    return stretches


def _relations(text: Scored, tree: list[Link]) -> list[Relation]:
    """A tree's links and, in dialogue, any further link that the linker is sure of."""
    sure = (link for link in text.spare if link.score > _EXTRA_HEAD_SCORE)
    links = {*tree, *(link for link in sure if text.speakers[link.later])}
    heads = Counter(link.later for link in links)
    return [
        # Turning a link round closes no cycle in a tree, or if its source has no other head.
        Relation(later, earlier, label_of(kind), score)
        if kind == SOURCE_LAST and (len(links) == len(tree) or heads[later] == 1)
        else Relation(earlier, later, label_of(kind), score)
        for earlier, later, score, kind in sorted(
            links, key=lambda link: (link.later, link.earlier)
        )
    ]
