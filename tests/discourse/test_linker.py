import numpy as np
import pytest
import torch

import spacy_sdrt
from spacy_sdrt.discourse.relations import Relation
from spacy_sdrt.discourse.reranking import OFF_FRONTIER
from spacy_sdrt.layers.link_loss import link_loss, pool_units
from spacy_sdrt.layers.linking import UNIT_WIDTH, GraphLinker
from spacy_sdrt.layers.network import Network
from spacy_sdrt.layers.segmenting import link_units, score_links, unit_edges, unit_vectors
from spacy_sdrt.records import Record

STORY = "We left early because it was cold. The bus was late, so we walked. Ann said it was fine. "


def test_training_and_prediction_pool_the_same_unit_vectors():
    features = np.random.default_rng(0).normal(size=(9, 4)).astype("f")
    edges = unit_edges(np.array([0, 3, 3, 4, 9]), 9)
    vectors = unit_vectors(features, edges)
    np.testing.assert_allclose(
        vectors[0], [*features[0], *features[2], *features[:3].mean(0)], 1e-5
    )
    pooled = pool_units(torch.tensor(features), torch.tensor(edges)).numpy()
    np.testing.assert_allclose(vectors[[0, 2]], pooled[[0, 2]], atol=1e-6)
    edges = unit_edges(np.array([0, 2, 5]), 9)
    pooled = pool_units(torch.tensor(features), torch.tensor(edges)).numpy()
    np.testing.assert_allclose(unit_vectors(features, edges), pooled, atol=1e-6)


def test_the_cpu_form_of_the_linker_agrees_with_torch(nlp):
    shipped = nlp.get_pipe("sdrt_segmenter").networks["linker"]
    weights = {name: tensor.numpy() for name, tensor in shipped.module.state_dict().items()}
    units = np.random.default_rng(0).normal(size=(30, UNIT_WIDTH)).astype("f")
    speakers = [""] * 25 + list("abaca")
    ours, exact = (
        score_links(linker, [25, 5], units, speakers)
        for linker in (shipped, Network("linker", shipped.settings, "", weights))
    )
    np.testing.assert_allclose(ours.scores, exact.scores, atol=1e-4)
    assert ours.reranker == exact.reranker


def test_a_linker_saved_without_rounds_still_links():
    units = np.ones((3, UNIT_WIDTH), "f")
    assert len(link_units(Network("linker", {}), units, [3], [""] * 3)[0]) == 2


def test_a_graph_does_not_depend_on_its_batch(nlp):
    together = list(nlp.pipe([STORY * 6, "Hello.", STORY]))
    for doc in together:
        alone = nlp(doc.text)._.relations
        assert [link[:3] for link in doc._.relations] == [link[:3] for link in alone]


def test_the_reranker_learns_to_prefer_the_frontier():
    linker = GraphLinker(1)
    torch.nn.init.zeros_(linker.output.weight)
    torch.nn.init.zeros_(linker.output.bias)
    links = [Relation(0, 1, "Narration"), Relation(1, 2, "Narration")]
    record = Record("a b c", units=[0, 2, 4], relations=links)
    link_loss(linker, torch.zeros(3, UNIT_WIDTH), [record]).backward()
    assert linker.reranker.grad[OFF_FRONTIER] > 0


def test_the_pipe_gives_distinct_graphs_in_order(nlp):
    segmenter, doc = nlp.get_pipe("sdrt_segmenter"), nlp(STORY)
    graphs = segmenter.k_best(doc, 8)
    assert len({frozenset(graph.relations) for graph in graphs}) > 1
    assert graphs == sorted(graphs, key=lambda graph: -graph.link_score)
    assert doc._.relations in [graph.relations for graph in graphs]
    assert [graph.relations for graph in segmenter.k_best(nlp(""))] == [[]]
    with pytest.raises(ValueError, match="k is 0"):
        segmenter.k_best(doc, 0)


def test_a_dialogue_with_an_empty_turn_is_linked(nlp):
    doc = spacy_sdrt.dialogue(
        nlp, [("ann", "hello ?"), ("bo", ""), ("ann", "bo , are you there ?")]
    )
    assert len(doc._.segments) == 3 and len(doc._.relations) >= 2
