from itertools import product

import numpy as np
import pytest
from scipy.special import log_softmax

from spacy_sdrt.corpora.ewt import Sentence
from spacy_sdrt.discourse.paths import paths
from spacy_sdrt.evaluation.semantics import arguments
from spacy_sdrt.grammar import DEPENDENCIES, ROLE_CLASSES, TAGS
from spacy_sdrt.semantics.lemmas import fit_lemmas, lemmatise
from spacy_sdrt.semantics.mentions import Anaphor, Mention, by_referent, chosen
from spacy_sdrt.semantics.readings import Analysis, weigh
from spacy_sdrt.semantics.roles import decode_roles
from spacy_sdrt.semantics.trees import best_tree, best_trees
from spacy_sdrt.semantics.wellformed import Checker
from spacy_sdrt.training.reranking import PARSER_ONLY, fit_reranker


def is_tree(heads):
    tops = list(heads)
    for _ in heads:
        tops = [heads[top] for top in tops]
    return len(set(tops)) == 1 and heads[tops[0]] == tops[0]


@pytest.mark.parametrize("seed", range(15))
def test_no_tree_with_the_same_root_beats_the_decoded_one(seed):
    size = 1 + seed % 5
    arcs = log_softmax(np.random.default_rng(seed).normal(size=(size, size)) * 2, 1)
    found = best_tree(arcs)
    root = next(word for word, head in enumerate(found) if word == head)
    rivals = [t for t in product(range(size), repeat=size) if is_tree(t) and t[root] == root]
    assert tuple(found) == max(rivals, key=lambda tree: arcs[range(size), tree].sum())
    trees = best_trees(arcs, 4)
    assert all(map(is_tree, trees)) and len(set(map(tuple, trees))) == len(trees)


@pytest.mark.parametrize("seed", range(10))
def test_roles_are_the_best_well_formed_sequence(seed):
    scores = np.full((1, 5, ROLE_CLASSES), -99.0)
    scores[0, :, :5] = log_softmax(np.random.default_rng(seed).normal(size=(5, 5)) * 2, 1)

    def is_allowed(classes):
        steps = zip((0, *classes), classes, strict=False)
        return classes[2] == 0 and all(
            now in (0, 1, 3) or now - 1 <= was <= now for was, now in steps
        )

    best = max(scores[0, range(5), c].sum() for c in product(range(5), repeat=5) if is_allowed(c))
    assert decode_roles(scores, np.array([2]))[1][0] == pytest.approx(best)


def test_words_are_grouped_into_phrases_as_seen_from_each_predicate():
    # The man who left saw a dog
    heads = np.array([1, 4, 3, 1, 4, 6, 4])
    rows = paths(heads, np.zeros(7, int), np.array([0, 7]), np.array([4, 3]))
    assert rows.phrase_head.reshape(2, 7).tolist() == [[1, 1, 1, 1, 4, 6, 6], [0, 1, 2, 3, 4, 6, 6]]


def test_the_reranker_learns_to_overrule_the_parser():
    gold = Sentence([], [], [], [], [1, 1, 1], ["nsubj", "root", "obj"], False)
    two_subjects = Analysis([1, 1, 1], ["nsubj", "root", "nsubj"], {}, (-0.5, 0, 0))
    right = Analysis(gold.heads, gold.labels, {}, (-1.0, 0, 0))
    assert weigh([right, two_subjects], PARSER_ONLY)[0] < 0.5
    weights = fit_reranker([(gold, [two_subjects, right])] * 20)
    assert weigh([right, two_subjects], weights)[0] > 0.5


def test_lemma_rules_carry_over_to_new_words():
    seen = {"walked": "walk", "jumped": "jump", "asked": "ask", "tried": "try", "cried": "cry"}
    table = fit_lemmas((word, "VBD", lemma) for word, lemma in (seen | {"ran": "run"}).items())
    found = [lemmatise(table, w, "VBN", {"bake"}.__contains__) for w in ("Fried", "baked", "ran")]
    assert found == ["fry", "bake", "run"]


def test_a_split_argument_is_scored_as_one():
    spans = [(0, 2, "ARG1"), (2, 3, "ARG0"), (4, 6, "C-ARG1")]
    assert arguments(spans) == [("ARG1", (0, 2), (4, 6)), ("ARG0", (2, 3))]


def test_a_pronoun_avoids_the_referent_of_its_own_subject():
    kinds = "noun", "noun", "pronoun", "pronoun"
    mentions = [Mention(i, i + 1, i, kind, "other", False, 0, 0, 0) for i, kind in enumerate(kinds)]
    anaphors = [Anaphor(2, [0, 1]), Anaphor(3, [0, 1], [2])]
    he, it = by_referent(mentions, anaphors, [[0.9, 0.1], [0.6, 0.3]])
    assert (chosen(he), chosen(it)) == (0, 1)
    assert it[0].probability == pytest.approx(0.75)


def scores(names, *rows):
    """Log probabilities, from each row's probabilities by name."""
    return np.log([[row.get(name, 1e-9) for name in names] for row in rows])


@pytest.mark.parametrize(("chance", "head"), [(0.3, 1), (0.0001, 4)])
def test_a_verb_keeps_one_subject_unless_the_parser_is_sure_of_two(chance, head):
    words = ["Tom", "saw", "Anna", "she", "left"]
    tags = scores(TAGS, *({tag: 1} for tag in ("NNP", "VBD", "NNP", "PRP", "VBD")))
    arcs = scores(range(5), {1: 1}, {1: 1}, {1: chance, 4: 1 - chance}, {4: 1}, {1: 1})
    labels = np.zeros((5, 5, len(DEPENDENCIES)))
    named = {(0, 1): "nsubj", (2, 1): "obj", (2, 4): "nsubj", (3, 4): "nsubj", (4, 1): "ccomp"}
    for pair, label in named.items():
        labels[pair][DEPENDENCIES.index(label)] = 9
    [best] = Checker(words, tags, labels).trees(arcs, 1)
    assert best.heads.tolist() == [1, 1, head, 4, 1]


def test_a_word_with_a_subject_is_a_verb_of_its_spelling():
    tags = scores(TAGS, {"NNP": 1}, {"NNS": 0.7, "VBP": 0.2, "VBZ": 0.1})
    labels = np.zeros((2, 2, len(DEPENDENCIES)))
    labels[0, 1, DEPENDENCIES.index("nsubj")] = 9
    [best] = Checker(["Tom", "smokes"], tags, labels).trees(scores(range(2), {1: 1}, {1: 1}), 1)
    assert best.tags == ["NNP", "VBZ"]
