from graphlib import TopologicalSorter
from itertools import combinations

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree

from spacy_sdrt.discourse.decoding import STRETCH, decode, k_best, span_trees
from spacy_sdrt.discourse.graph import LINK_CLASSES, REACH, SOURCE_LAST, candidates
from spacy_sdrt.discourse.relations import RELATIONS
from spacy_sdrt.discourse.reranking import FEATURES, OFF_FRONTIER


def scored(units, scores, classes=None, least=0.1, speaker=""):
    speakers = [speaker] * units
    classes = np.zeros(len(scores), int) if classes is None else classes
    pairs = candidates([units], speakers)
    return span_trees([units], speakers, pairs, np.array(scores), classes, least)[0]


def pairs_of(units):
    pairs = candidates([units], [""] * units)
    return list(zip(pairs.earlier.tolist(), pairs.later.tolist(), strict=True))


def is_connected(links, units):
    rows, columns = zip(*(link[:2] for link in links), strict=True)
    matrix = coo_array((np.ones(len(rows)), (rows, columns)), (units, units))
    return connected_components(matrix, directed=False)[0] == 1


def test_candidates_stay_within_a_text_and_know_the_speakers():
    pairs = candidates([3, 0, 2], ["ann", "bo", "ann", "", ""])
    found = set(zip(pairs.earlier, pairs.later, pairs.speakers, strict=True))
    assert found == {(0, 1, 2), (1, 2, 2), (0, 2, 1), (3, 4, 0)}
    assert list(pairs.before) == [0, 0, 1, 3, 3]
    assert list(pairs.after) == [1, 2, 2, 4, 4]


@pytest.mark.parametrize("units", [2, 7, 3 * REACH])
def test_unsure_scores_decode_to_the_best_spanning_tree(units):
    pairs = pairs_of(units)
    scores = np.random.default_rng(units).uniform(0.01, 0.7, len(pairs))
    tree = minimum_spanning_tree(
        coo_array((-scores, np.transpose(pairs)), (units, units)).toarray()
    )
    for weights in ([], [0.0] * FEATURES):
        graph = decode(scored(units, scores), weights)
        assert {link[:2] for link in graph} == set(zip(*tree.nonzero(), strict=True))


@pytest.mark.parametrize("seed", range(5))
def test_the_k_best_are_those_of_an_exhaustive_search(seed):
    pairs = pairs_of(5)
    scores = np.random.default_rng(seed).uniform(0.01, 0.7, len(pairs))
    value = dict(zip(pairs, np.log(scores), strict=True))
    trees = [tree for tree in combinations(pairs, 4) if is_connected(tree, 5)]
    trees.sort(key=lambda tree: -sum(map(value.get, tree)))
    graphs = k_best(scored(5, scores, least=0), [], 40)
    assert [{link[:2] for link in g.relations} for g in graphs] == list(map(set, trees[:40]))
    assert graphs[7].link_score == pytest.approx(sum(map(value.get, trees[7])))


@pytest.mark.parametrize("seed", range(10))
def test_any_reranker_leaves_a_long_text_connected_and_without_a_cycle(seed):
    units, chance = 3 * STRETCH + 1, np.random.default_rng(seed)
    count = len(pairs_of(units))
    classes = chance.integers(SOURCE_LAST - 1, LINK_CLASSES, count)
    text = scored(units, chance.random(count) ** 30, classes, speaker="ann" * (seed % 2))
    weights = chance.normal(size=FEATURES).tolist()
    others = [graph.relations for graph in k_best(text, weights, 3)]
    assert decode(text, weights, k=1) == others[0]
    # In dialogue, sure links are kept whichever tree wins.
    assert text.speakers[0] or others[0] not in (decode(text, weights), others[1])
    for graph in (decode(text, weights), *others):
        heads = {u: [link.head for link in graph if link.dependent == u] for u in range(units)}
        assert len(list(TopologicalSorter(heads).static_order())) == units
        assert is_connected(graph, units)


@pytest.mark.parametrize(
    ("label", "open_score", "head"),
    [("Narration", 0.45, 1), ("Narration", 0.25, 0), ("Elaboration", 0.45, 0)],
)
def test_the_frontier_outweighs_a_small_lead_and_yields_to_a_large_one(label, open_score, head):
    weights = [0.0] * FEATURES
    weights[OFF_FRONTIER] = -0.5
    assert pairs_of(3) == [(0, 1), (1, 2), (0, 2)]
    text = scored(3, [0.99, open_score, 0.5], np.full(3, RELATIONS.index(label)))
    assert [link[:2] for link in decode(text, weights)] == [(0, 1), (head, 2)]


def test_a_sure_link_gives_a_turn_a_second_head():
    text = scored(3, [0.99, 0.9, 0.95], speaker="ann")
    assert [link[:2] for link in decode(text, [])] == [(0, 1), (0, 2), (1, 2)]


def test_a_source_that_comes_last_is_the_head_even_if_it_has_another_link():
    text = scored(3, [0.01, 0.9, 0.9], np.array([0, SOURCE_LAST, 0]))
    assert [link[:3] for link in decode(text, [])] == [(0, 2, RELATIONS[0]), (2, 1, "Attribution")]
