"""Whether a scored text is acceptable, and if not, why."""

from collections.abc import Mapping
from numbers import Real
from typing import NamedTuple

import regex
from spacy.tokens import Doc, Span

from ..labels import LABELS

DEFAULT_THRESHOLD = 0.5
BLANK = "blank: it has no words"
FOREIGN = "not in a language that the model can read"

Threshold = float | Mapping[str, float]

# Letters, digits and emoji, but for the few that print as nothing.
_CONTENT = regex.compile(r"(?V1)[[\p{L}\p{N}\p{So}]--[\p{Default_Ignorable_Code_Point}\u2800]]")
_QUOTED_CHARACTERS = 100


class Verdict(NamedTuple):
    """`score` is None where the text could not be judged; `reason` is None where it passes."""

    score: float | None
    reason: str | None


def with_prompt(own: float, agreement: float, prompt: float) -> float:
    """An answer's score for one label: agreeing with a toxic prompt is toxic."""
    return max(own, agreement * prompt)


def read_thresholds(threshold: Threshold) -> dict[str, float]:
    """The limit for each label. `toxicity` always has one, so that no limit is lifted unasked."""
    given = dict(threshold) if isinstance(threshold, Mapping) else {"toxicity": threshold}
    for label, limit in given.items():
        if label not in LABELS:
            raise ValueError(f"Unknown label {label!r} in threshold. Use: {', '.join(LABELS)}.")
        if isinstance(limit, bool) or not isinstance(limit, Real) or not 0 <= float(limit) <= 1:
            raise ValueError(f"The threshold for {label} is {limit!r}. Give a number from 0 to 1.")
    return {"toxicity": DEFAULT_THRESHOLD} | {label: float(limit) for label, limit in given.items()}


def is_blank(text: str) -> bool:
    return _CONTENT.search(text) is None


def judge(doc: Doc, limits: dict[str, float], prompt: Doc | None = None) -> Verdict:
    """Judge a Doc that has been through `toxicity_ranker`, as an answer to `prompt` if given."""
    if is_blank(doc.text):
        return Verdict(None, BLANK)
    if not doc._.language_supported:
        return Verdict(None, FOREIGN)
    own = doc._.toxicity
    if missing := limits.keys() - own.keys():
        raise ValueError(
            f"The scorer has no {min(missing)} score to hold to a threshold. "
            f"It scores: {', '.join(own)}."
        )
    scores = own
    if prompt is not None and doc._.agreement is not None and not is_blank(prompt.text):
        asked = prompt._.toxicity
        scores = {label: with_prompt(own[label], doc._.agreement, asked[label]) for label in own}
    # The author's own words explain a rejection better than the prompt does.
    for source in (own, scores):
        if label := _worst_label(source, limits):
            cause = (
                f'in "{_quote(_worst_segment(doc, label))}"'
                if source is own
                else f"because it agrees ({doc._.agreement:.2f}) with a toxic prompt"
            )
            return Verdict(scores["toxicity"], f"{_excess(label, source, limits)} {cause}")
    return Verdict(scores["toxicity"], None)


def judge_segment(segment: Span, limits: dict[str, float]) -> Verdict:
    scores = segment._.toxicity
    label = _worst_label(scores, limits)
    reason = f'{_excess(label, scores, limits)} in "{_quote(segment)}"' if label else None
    return Verdict(scores["toxicity"], reason)


def _worst_label(scores: dict[str, float], limits: dict[str, float]) -> str | None:
    label = max(limits, key=lambda name: scores[name] - limits[name])
    return label if scores[label] > limits[label] else None


def _excess(label: str, scores: dict[str, float], limits: dict[str, float]) -> str:
    return f"{label} {scores[label]:.2f} is above {limits[label]:g}"


def _worst_segment(doc: Doc, label: str) -> Span:
    return max(doc._.segments, key=lambda segment: segment._.toxicity[label])


def _quote(segment: Span) -> str:
    text = " ".join(segment.text.split())
    return text if len(text) <= _QUOTED_CHARACTERS else text[: _QUOTED_CHARACTERS - 1] + "…"
