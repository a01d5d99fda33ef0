"""Running the classifier under audit."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any

import numpy as np

from ..text.vocabulary import bounded_vocabulary
from .bootstrap import Floats
from .progress import progress_bar

if TYPE_CHECKING:
    from spacy.tokens import Doc

BATCH = 256
BatchFunction = Callable[[list[str]], list[float]]


def is_ready_scores(scorer: Any) -> bool:
    """Whether `scorer` is a column of scores, and not something that makes them."""
    can_score = callable(scorer) or hasattr(scorer, "predict")
    return isinstance(scorer, Iterable) and not isinstance(scorer, str) and not can_score


def is_pipeline(scorer: Any) -> bool:
    """By its attributes, so that an audit of ready scores never imports spaCy."""
    return hasattr(scorer, "pipe_names")


def as_function(scorer: Any, label: str) -> Callable[[Sequence[str]], Floats]:
    """Load a scorer once, as a function from any number of texts to their scores for one label."""
    return in_batches(as_batch_function(scorer, label))


def as_batch_function(scorer: Any, label: str, *, forget: bool = False) -> BatchFunction:
    """The same for one batch. With `forget`, a pipeline's vocabulary stays bounded."""
    from ..scorers import as_scorer

    score_labels = as_scorer(scorer)

    def score(texts: list[str]) -> list[float]:
        with _zone(scorer, forget):
            return [pick_score(row, label) for row in score_labels(texts)]

    return score


def in_batches(score_batch: BatchFunction) -> Callable[[Sequence[str]], Floats]:
    def score(texts: Sequence[str]) -> Floats:
        scores: list[float] = []
        with progress_bar(len(texts), "texts") as bar:
            for start in range(0, len(texts), BATCH):
                with naming_the_batch(f"row {start}") if start else nullcontext():
                    scores += score_batch(list(texts[start : start + BATCH]))
                bar.update(len(scores) - start)
        return np.array(scores)

    return score


@contextmanager
def naming_the_batch(place: str) -> Iterator[None]:
    """A scorer's errors count texts from the start of a batch."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"In the batch that starts at {place}: {error}") from error


def score_and_attend(
    nlp: Any, texts: list[str], label: str, *, forget: bool
) -> tuple[list[float], list[Floats]]:
    """A pipeline's scores, and its attention on each word between spaces."""
    from ..pipeline.loading import scoring_pipes

    scores, attention = [], []
    with _zone(nlp, forget):
        for doc in scoring_pipes(nlp)(texts):
            scores.append(pick_score(doc._.toxicity, label))
            attention.append(_word_attention(doc))
    return scores, attention


def is_foreign(nlp: Any, text: str) -> bool:
    from ..text.language import is_supported

    return not is_supported(text, nlp.lang)


def _zone(scorer: Any, forget: bool) -> AbstractContextManager[Any]:
    return bounded_vocabulary(scorer) if forget and is_pipeline(scorer) else nullcontext()


def pick_score(scores: dict[str, float], label: str) -> float:
    if label not in scores:
        raise ValueError(f"The scorer gives no {label!r} score. Choose from: {', '.join(scores)}.")
    return scores[label]


def _word_attention(doc: "Doc") -> Floats:
    starts = [word.start() for word in re.finditer(r"\S+", doc.text)]
    tokens = [token for token in doc if not token.is_space]
    words = np.searchsorted(starts, [token.idx for token in tokens], "right") - 1
    weights = np.array(doc._.attention)[[token.i for token in tokens]]
    return np.bincount(words, weights, len(starts)).astype(float)
