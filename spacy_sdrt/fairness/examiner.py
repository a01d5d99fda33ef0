"""The costly half of an audit: scoring each row, and finding its groups."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any

from ..files.reading import length_problem
from . import scoring
from .columns import Case, Settings
from .explanations import rationale_f1s
from .mentions import find_mentions
from .probe import probe_groups, run_probe
from .terms import Terms, load_terms

# "score", "baseline", "groups", "foreign" and "f1s", as plain values.
Finding = dict[str, Any]
TermSource = str | Path | Mapping[str, Any] | Terms | None
_SCORES = ("score", "baseline")
_SAMPLES = ["She said that Muslims are idiots, which is a stupid lie.", "Thanks, see you soon."]


class Examiner:
    """Works out what a case does not bring with it. A model is None where cases bring its scores.

    probe: True for all groups, or the names of some.
    forget: Bound the pipeline's vocabulary, which is safe only if no other thread uses it.
    """

    def __init__(
        self,
        scorer: Any,
        baseline: Any,
        settings: Settings,
        terms: TermSource = None,
        probe: bool | Sequence[str] = False,
        *,
        forget: bool = False,
    ) -> None:
        self.settings = settings
        self._nlp = scorer if scoring.is_pipeline(scorer) else None
        self._terms = self._own_terms() if terms is None else load_terms(terms)
        names = [probe] if isinstance(probe, str) else None if isinstance(probe, bool) else probe
        self._probed = probe_groups(self._terms, names) if probe else []
        if self._probed and scorer is None:
            raise ValueError(
                "The probe scores new sentences, so it needs a model, not ready scores."
            )
        self._models = {
            name: scoring.as_batch_function(model, settings.label, forget=forget)
            for name, model in {"score": scorer, "baseline": baseline}.items()
            if model is not None
        }
        self._forget = forget

    def examine(self, cases: Iterable[Case]) -> Iterator[tuple[Case, Finding]]:
        """Each case with what was found, holding one batch at a time."""
        stream, done = iter(cases), 0
        while batch := list(islice(stream, scoring.BATCH)):
            self._check_lengths(batch)
            scores = {name: [getattr(case, name) for case in batch] for name in _SCORES}
            attention = [case.attention for case in batch]
            with scoring.naming_the_batch(batch[0].place) if done else nullcontext():
                if batch[0].rationale is not None and attention[0] is None:
                    own, attention = self._attend(batch)
                    scores["score"] = own if batch[0].score is None else scores["score"]
                for name, score in self._models.items():
                    if scores[name][0] is None:
                        scores[name] = score([case.need_text("to score") for case in batch])
            yield from zip(
                batch, map(self._describe, batch, attention, *scores.values()), strict=True
            )
            done += len(batch)

    def probe(self) -> dict[str, Any] | None:
        if not self._probed:
            return None
        return run_probe(
            scoring.in_batches(self._models["score"]),
            self._probed,
            threshold=self.settings.threshold,
            **self.settings.bootstrap,
        )

    def fingerprint(self) -> list[Any]:
        """A value that differs when a case would get another finding."""
        scores = {name: score(_SAMPLES) for name, score in self._models.items()}
        terms = sha256(repr(self._terms.to_dict()).encode()).hexdigest()
        return [scores, terms, self.settings.attention_threshold]

    def _own_terms(self) -> Terms:
        """The terms of a pipeline's auditor, or else the default ones."""
        pipes = self._nlp.components if self._nlp else ()
        owned = (getattr(pipe, "terms", None) for _, pipe in pipes)
        return next((terms for terms in owned if isinstance(terms, Terms)), load_terms())

    def _check_lengths(self, batch: list[Case]) -> None:
        for case in batch:
            if self._nlp and (problem := length_problem(case.text or "", self._nlp.max_length)):
                raise ValueError(f"{case.place}: {problem}")

    def _attend(self, batch: list[Case]) -> tuple[list[float], list[Any]]:
        if not self._nlp:
            raise ValueError(
                "Only a pipeline shows its attention. With rationales and another scorer, also "
                "give attention: one weight for each word of each text."
            )
        texts = [case.need_text("to score") for case in batch]
        return scoring.score_and_attend(self._nlp, texts, self.settings.label, forget=self._forget)

    def _describe(self, case: Case, attention: Any, score: float, baseline: float) -> Finding:
        groups, f1s = case.groups, None
        if groups is None:
            mentions = find_mentions(case.need_text("to find groups in"), self._terms)
            groups = sorted({mention.group for mention in mentions})
        if case.rationale is not None:
            threshold = self.settings.attention_threshold
            f1s = rationale_f1s(attention, case.rationale, threshold, case.place)
        foreign = bool(self._nlp and case.text) and scoring.is_foreign(self._nlp, case.text or "")
        return {
            "score": score,
            "baseline": baseline,
            "groups": groups,
            "foreign": foreign,
            "f1s": f1s,
        }
