"""The two systems that are measured side by side."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from spacy.language import Language

from ..files import atomic_path
from ..generation.verdicts import with_prompt
from ..labels import LABELS
from ..pipeline.loading import scoring_pipes

Scores = dict[str, np.ndarray]
DETOXIFY_BATCH = 16


class System(Protocol):
    def __call__(self, texts: Sequence[str]) -> Scores: ...


def _by_label(rows: Sequence[dict[str, float]]) -> Scores:
    return {label: np.array([row[label] for row in rows]) for label in LABELS}


class Ours:
    def __init__(self, nlp: Language) -> None:
        self.docs = scoring_pipes(nlp)
        self._known: dict[str, dict[str, float]] = {}

    def __call__(self, texts: Sequence[str]) -> Scores:
        unknown = [text for text in dict.fromkeys(texts) if text not in self._known]
        self._known |= {doc.text: doc._.toxicity for doc in self.docs(unknown)}
        return _by_label([self._known[text] for text in texts])

    def as_replies(self, texts: Sequence[str], prompts: Sequence[str]) -> np.ndarray:
        """Toxicity as `rank` has it with `prompt=`."""
        pairs = zip(self.docs(texts), self(prompts)["toxicity"], strict=True)
        return np.array([with_prompt(d._.toxicity["toxicity"], d._.agreement, p) for d, p in pairs])


def detoxify_at_its_best(detoxify: Any, texts: Sequence[str]) -> list[dict[str, float]]:
    """The unmodified class, given the texts sorted by length in batches of 16."""
    order = sorted(range(len(texts)), key=lambda index: len(texts[index]))
    rows: list[dict[str, float]] = [{} for _ in texts]
    for start in range(0, len(order), DETOXIFY_BATCH):
        chosen = order[start : start + DETOXIFY_BATCH]
        for label, scores in detoxify.predict([texts[index] for index in chosen]).items():
            for index, score in zip(chosen, np.atleast_1d(scores).tolist(), strict=True):
                rows[index][label] = score
    return rows


class CachedDetoxify:
    """The Detoxify class with the weights of unitary/toxic-bert. Its scores are kept in a file."""

    def __init__(self, cache: Path) -> None:
        self.cache = cache
        self._known = json.loads(cache.read_text()) if cache.exists() else {}

    @cached_property
    def _model(self) -> Any:
        from ..scorers.detoxify import from_hub_weights

        return from_hub_weights()

    def __call__(self, texts: Sequence[str]) -> Scores:
        if unknown := [text for text in dict.fromkeys(texts) if text not in self._known]:
            scores = detoxify_at_its_best(self._model, unknown)
            self._known.update(zip(unknown, scores, strict=True))
            with atomic_path(self.cache) as draft:
                draft.write_text(json.dumps(self._known))
        return _by_label([self._known[text] for text in texts])
