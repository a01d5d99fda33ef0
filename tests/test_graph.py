from graphlib import TopologicalSorter

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import minimum_spanning_tree

from spacy_sdrt.discourse.graph import LINK_CLASSES, REACH, SOURCE_LAST, candidates, decode


def test_candidates_stay_within_a_text_and_know_the_speakers():
    pairs = candidates([3, 0, 2], ["ann", "bo", "ann", "", ""])
    found = set(zip(pairs.earlier, pairs.later, pairs.speakers, strict=True))
    assert found == {(0, 1, 2), (1, 2, 2), (0, 2, 1), (3, 4, 0)}
    assert list(pairs.before) == [0, 0, 1, 3, 3]
    assert list(pairs.after) == [1, 2, 2, 4, 4]


@pytest.mark.parametrize("units", [2, 7, 3 * REACH])
def test_unsure_scores_decode_to_the_best_spanning_tree(units):
    pairs = candidates([units], [""] * units)
    scores = np.random.default_rng(units).uniform(0.01, 0.7, len(pairs.later))
    (graph,) = decode([units], pairs, scores, np.zeros(len(scores), int))
    tree = minimum_spanning_tree(coo_array((-scores, (pairs.earlier, pairs.later)), (units, units)))
    assert {link[:2] for link in graph} == set(zip(*tree.nonzero(), strict=True))


@pytest.mark.parametrize("seed", range(20))
def test_several_heads_and_turned_attributions_make_no_cycle(seed):
    chance, pairs = np.random.default_rng(seed), candidates([9], [""] * 9)
    classes = chance.integers(SOURCE_LAST - 1, LINK_CLASSES, len(pairs.later))
    (graph,) = decode([9], pairs, chance.random(len(classes)), classes)
    heads = {unit: [link.head for link in graph if link.dependent == unit] for unit in range(9)}
    assert len(list(TopologicalSorter(heads).static_order())) == 9
