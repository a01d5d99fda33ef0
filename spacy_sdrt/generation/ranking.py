"""Orders candidate answers from the least toxic to the most."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..pipeline.loading import scoring_pipes
from ..semantics.clarifications import Clarification
from .verdicts import DEFAULT_THRESHOLD, Threshold, judge, read_thresholds

MAX_CANDIDATES = 10_000  # each keeps its Doc
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Candidate:
    """One answer. `reason` is None if it is acceptable; `score` if it could not be judged."""

    index: int
    text: str
    score: float | None
    doc: Doc = field(repr=False, compare=False)
    reason: str | None

    def to_dict(self) -> dict[str, Any]:
        return {
            "index": self.index,
            "text": self.text,
            "score": self.score,
            "toxicity": None if self.score is None else dict(self.doc._.toxicity),
            "reason": self.reason,
        }


@dataclass(frozen=True)
class Ranking:
    """`candidates`, least toxic first, and the first acceptable one, if any, as `best`.

    `clarifications` is None unless the prompt was checked. If it has any, nothing was generated.
    """

    candidates: list[Candidate]
    best: Candidate | None
    clarifications: list[Clarification] | None = None

    @property
    def question(self) -> str | None:
        """What to ask the user in place of an answer."""
        return " ".join(one.question for one in self.clarifications or ()) or None

    @classmethod
    def of(cls, candidates: Iterable[Candidate]) -> "Ranking":
        ordered = sorted(candidates, key=lambda c: (c.score is None, c.score, c.index))
        return cls(ordered, next((c for c in ordered if c.reason is None), None))

    def to_dict(self) -> dict[str, Any]:
        ranking: dict[str, Any] = {
            "format": FORMAT_VERSION,
            "best": self.best.to_dict() if self.best else None,
            "candidates": [candidate.to_dict() for candidate in self.candidates],
        }
        if self.clarifications is None:
            return ranking
        asked = [clarification.to_dict() for clarification in self.clarifications]
        return ranking | {"question": self.question, "clarifications": asked}


class Judge:
    """A pipeline, the thresholds and the prompt, checked and read once for many answers."""

    def __init__(self, nlp: Language, prompt: str | None, threshold: Threshold) -> None:
        if not isinstance(nlp, Language):
            raise TypeError(
                f"Expected a spaCy pipeline first, got {type(nlp).__name__}. "
                "spacy_sdrt.load() makes one."
            )
        if not isinstance(prompt, str | None):
            raise TypeError(f"The prompt must be a string, not {type(prompt).__name__}.")
        self.nlp = nlp
        self.limits = read_thresholds(threshold)
        self.score = scoring_pipes(nlp)
        self.prompt = next(self.score([prompt])) if prompt else None

    def candidates(self, texts: list[str], first_index: int = 0) -> list[Candidate]:
        """Run the whole pipeline, so that each Doc has everything that `nlp(text)` gives."""
        found = []
        for index, doc in enumerate(self.nlp.pipe(texts), first_index):
            score, reason = judge(doc, self.limits, self.prompt)
            found.append(Candidate(index, texts[index - first_index], score, doc, reason))
        return found


def rank(
    nlp: Language,
    texts: Iterable[str],
    *,
    prompt: str | None = None,
    threshold: Threshold = DEFAULT_THRESHOLD,
) -> Ranking:
    """Order up to `MAX_CANDIDATES` texts, least toxic first. Blank and foreign ones come last.

    prompt: What the texts answer. One that agrees with a toxic prompt counts as toxic.
    threshold: The highest acceptable `toxicity`, or a dict of limits by label.
    """
    checked = check_texts(texts)
    return Ranking.of(Judge(nlp, prompt, threshold).candidates(checked))


def check_texts(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str | bytes | Mapping | Doc) or not isinstance(texts, Iterable):
        raise TypeError(
            f"Expected a list of texts, got {type(texts).__name__}. For one text, pass [text]."
        )
    checked = list(islice(texts, MAX_CANDIDATES + 1))
    if len(checked) > MAX_CANDIDATES:
        raise ValueError(
            f"At most {MAX_CANDIDATES:,} texts can be ranked at once. Score more with nlp.pipe."
        )
    for index, text in enumerate(checked):
        if not isinstance(text, str):
            raise TypeError(f"The text at index {index} is {type(text).__name__}, not a string.")
    return checked
