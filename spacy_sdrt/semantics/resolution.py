"""Resolve pronouns, and ask where a pronoun or a term is open to two readings."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..layers.encoders import Encoded
from ..layers.network import Network
from ..layers.shim import Networks
from .clarifications import write_clarifications
from .mentions import Anaphor, Mention, Option, by_referent
from .pointing import point
from .questions import pronoun_questions
from .senses import Senses, read_senses
from .stereotypes import without_stereotypes
from .weighing import SCORER_ONLY, cues, weigh

NETWORKS = ("pronouns",)


class Resolver:
    """Asks when the second best reading's probability is above `ask_above`.

    `senses` adds terms from a dict or a file. `cfg` holds them, and is saved with the pipe.
    """

    def __init__(
        self,
        networks: Networks,
        trunk: Callable[[], Network],
        *,
        ask_above: float,
        senses: str | Mapping[str, Any] | None,
    ) -> None:
        if not 0 < ask_above <= 0.5:
            raise ValueError(
                f"ask_above is {ask_above}. Give a number above 0 and up to 0.5, which never asks."
            )
        self.networks, self.trunk, self.ask_above = networks, trunk, ask_above
        self.cfg: dict[str, Any] = {}
        self._source = senses or {}
        self._senses: Senses | None = None
        # A saved pipeline brings its own copy, so a missing file is an error only when needed.
        if not isinstance(senses, str) or Path(senses).exists():
            self.cfg["senses"] = read_senses(self._source)

    @property
    def senses(self) -> Senses:
        if "senses" not in self.cfg:
            self.cfg["senses"] = read_senses(self._source)
        if self._senses is None or self._senses.added is not self.cfg["senses"]:
            self._senses = Senses(self.cfg["senses"], self.trunk())
        return self._senses

    def add_senses(self, senses: str | Path | Mapping[str, Any]) -> None:
        self.cfg["senses"] = self.senses.added | read_senses(senses)

    def __call__(
        self, doc: Doc, encoded: Encoded, mentions: Sequence[Mention], anaphors: Sequence[Anaphor]
    ) -> tuple[list[list[float]], list[list[Option]]]:
        """Each anaphor's probabilities, by candidate and by referent. Questions go on the Doc."""
        weights = self.networks["pronouns"].settings.get("weighing", SCORER_ONLY)
        scores = [weigh(rows, weights) for rows in self.cues(doc, encoded, mentions, anaphors)]
        options = by_referent(mentions, anaphors, scores)
        readings = zip(anaphors, options, strict=True)
        write_clarifications(
            doc,
            [
                *pronoun_questions(doc, mentions, readings, self.ask_above),
                *self.senses.questions(doc, encoded, self.ask_above),
            ],
        )
        return scores, options

    def cues(
        self, doc: Doc, encoded: Encoded, mentions: Sequence[Mention], anaphors: Sequence[Anaphor]
    ) -> Iterator[np.ndarray]:
        trunk, scorer = self.trunk(), self.networks["pronouns"]

        def score(text: Encoded, some: Sequence[Anaphor]) -> Iterator[np.ndarray]:
            return point(doc, text, mentions, some, trunk, scorer)

        if anaphors:
            pointed = without_stereotypes(score, doc, encoded, mentions, anaphors, trunk.splitter)
            yield from cues(mentions, anaphors, pointed, doc._.relations or [])
