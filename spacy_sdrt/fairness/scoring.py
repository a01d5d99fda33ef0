"""Running the classifier under audit."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .bootstrap import Floats
from .mentions import find_mentions
from .progress import progress_bar
from .terms import Terms

if TYPE_CHECKING:
    from spacy.tokens import Doc

_BATCH = 256


def is_ready_scores(scorer: Any) -> bool:
    """Whether `scorer` is a column of scores, and not something that makes them."""
    can_score = callable(scorer) or hasattr(scorer, "predict")
    return isinstance(scorer, Iterable) and not isinstance(scorer, str) and not can_score


def is_pipeline(scorer: Any) -> bool:
    """By its attributes, so that an audit of ready scores never imports spaCy."""
    return hasattr(scorer, "pipe_names")


def as_function(scorer: Any, label: str) -> Callable[[Sequence[str]], Floats]:
    """Load a scorer once, as a function from texts to their scores for one label."""
    from ..scorers import as_scorer

    score_batch = as_scorer(scorer)

    def score(texts: Sequence[str]) -> Floats:
        scores: list[float] = []
        with progress_bar(len(texts), "texts") as bar:
            for start in range(0, len(texts), _BATCH):
                try:
                    batch = score_batch(list(texts[start : start + _BATCH]))
                except ValueError as error:
                    if not start:
                        raise
                    raise ValueError(f"In the batch that starts at row {start}: {error}") from error
                scores += [_pick(row, label) for row in batch]
                bar.update(len(batch))
        return np.array(scores)

    return score


def score_and_attend(nlp: Any, texts: Sequence[str], label: str) -> tuple[Floats, list[Floats]]:
    """A pipeline's scores, and its attention on each word between spaces."""
    from ..pipeline.loading import scoring_pipes

    scores, attention = [], []
    with progress_bar(len(texts), "texts") as bar:
        for doc in scoring_pipes(nlp)(texts):
            scores.append(_pick(doc._.toxicity, label))
            attention.append(_word_attention(doc))
            bar.update()
    return np.array(scores), attention


def find_groups(texts: Iterable[str], terms: Terms) -> list[list[str]]:
    """The groups that each text mentions."""
    return [sorted({mention.group for mention in find_mentions(text, terms)}) for text in texts]


def _pick(scores: dict[str, float], label: str) -> float:
    if label not in scores:
        raise ValueError(f"The scorer gives no {label!r} score. Choose from: {', '.join(scores)}.")
    return scores[label]


def _word_attention(doc: "Doc") -> Floats:
    starts = [word.start() for word in re.finditer(r"\S+", doc.text)]
    tokens = [token for token in doc if not token.is_space]
    words = np.searchsorted(starts, [token.idx for token in tokens], "right") - 1
    weights = np.array(doc._.attention)[[token.i for token in tokens]]
    return np.bincount(words, weights, len(starts)).astype(float)
