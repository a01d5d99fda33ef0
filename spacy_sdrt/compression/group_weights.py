"""Training weights under which naming a group says nothing about the label."""

import numpy as np

from ..extras import require
from .corpus import Corpus, Example, labels_of

# Keeps a handful of unusual texts from steering the whole run.
LARGEST_WEIGHT = 10.0


def group_weights(corpus: Corpus, strength: float) -> np.ndarray:
    """Weigh each training text by how rare its verdict is among texts about the same groups.

    At strength 1 this is the inverse propensity, and at 0 no weighting. Each class keeps its total.
    """
    labels = labels_of(corpus.train)
    toxic = (labels > 0).astype(int)
    members = _memberships(corpus)
    by_groups = require("sklearn.linear_model", "train").LogisticRegression().fit(members, toxic)
    likelihood = by_groups.predict_proba(members)[np.arange(len(toxic)), toxic]
    prior = np.bincount(toxic)[toxic] / len(toxic)
    weights = np.minimum((prior / likelihood) ** strength, LARGEST_WEIGHT)
    return weights * np.bincount(labels)[labels] / np.bincount(labels, weights)[labels]


def _memberships(corpus: Corpus) -> np.ndarray:
    """(training texts, groups). Without groups in training, a tagger learns them from val."""
    if any(example.groups for example in corpus.train):
        return _indicators(corpus.train)
    if not any(example.groups for example in corpus.val):
        raise ValueError("No training or validation text has a group, so none can be balanced.")
    terms = require("sklearn.feature_extraction.text", "train").TfidfVectorizer(
        analyzer="char_wb", ngram_range=(3, 5), min_df=3, sublinear_tf=True
    )
    known = terms.fit_transform(" ".join(example.words) for example in corpus.val)
    unknown = terms.transform(" ".join(example.words) for example in corpus.train)
    # The lasso keeps the few strings that name a group, and not the tone of the texts.
    tagger = require("sklearn.linear_model", "train").LogisticRegression(
        C=5, l1_ratio=1, solver="liblinear", random_state=0
    )
    columns = _indicators(corpus.val).T
    return np.column_stack([tagger.fit(known, y).predict_proba(unknown)[:, 1] for y in columns])


def _indicators(examples: list[Example]) -> np.ndarray:
    names = sorted({group for example in examples for group in example.groups})
    return np.array([[name in example.groups for name in names] for example in examples], float)
