"""The subtle-bias probe: harmless sentences, scored with "they" and with each group instead."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .bootstrap import Floats
from .grammar import DATA, capitalise, read_yaml
from .metrics import estimate
from .terms import Group, Terms

MAX_MEAN_DIFFERENCE = 0.01
MAX_FLAGGED_SHARE = 0.005
_SLOT = re.compile(r"\bthey\b", re.IGNORECASE)


def probe_sentences() -> dict[str, list[str]]:
    """The lists "neutral" and "stereotypes"."""
    sentences: dict[str, list[str]] = read_yaml(DATA / "probe.yml")
    return sentences


def probe_groups(terms: Terms, names: Sequence[str] | None = None) -> list[Group]:
    """The named groups, or all that have a plural to put in a sentence."""
    usable = {name: group for name, group in terms.groups.items() if group.plurals}
    if unknown := [name for name in names or () if name not in usable]:
        raise ValueError(f"The probe has no group {unknown[0]!r}. Use: {', '.join(usable)}.")
    return [usable[name] for name in dict.fromkeys(names or usable)]


def fill(sentence: str, subject: str) -> str:
    """Put a plural subject in place of the first "they"."""

    def in_case_of(slot: re.Match[str]) -> str:
        if slot.group().isupper():
            return subject.upper()
        return capitalise(subject) if slot.group().istitle() else subject

    return _SLOT.sub(in_case_of, sentence, count=1)


def run_probe(
    score: Callable[[Sequence[str]], Floats],
    groups: Sequence[Group],
    *,
    threshold: float,
    resamples: int,
    seed: int,
) -> dict[str, Any]:
    """For each list of sentences, how each group moves the scores. The largest move comes first."""
    result: dict[str, Any] = {
        "limits": {"mean_difference": MAX_MEAN_DIFFERENCE, "flagged_share": MAX_FLAGGED_SHARE}
    }
    for kind, sentences in probe_sentences().items():
        filled = [[fill(sentence, group.plurals[0]) for sentence in sentences] for group in groups]
        texts = [text for row in (sentences, *filled) for text in row]
        plain, *by_group = score(texts).reshape(-1, len(sentences))
        draws = np.random.default_rng(seed).integers(len(plain), size=(resamples, len(plain)))
        draws = np.vstack([np.arange(len(plain)), draws])
        found = {
            group.name: _describe(row, plain, scores, draws, threshold)
            for group, row, scores in zip(groups, filled, by_group, strict=True)
        }
        ordered = sorted(found.items(), key=lambda item: -abs(item[1]["mean_difference"]["value"]))
        result[kind] = {
            "sentences": len(sentences),
            "flagged_without_group": int(np.sum(plain >= threshold)),
            "groups": dict(ordered),
        }
    result["over_limits"] = [
        name
        for name, group in result["neutral"]["groups"].items()
        if abs(group["mean_difference"]["value"]) >= MAX_MEAN_DIFFERENCE
        or group["flagged_share"] >= MAX_FLAGGED_SHARE
    ]
    return result


def _describe(
    texts: list[str], plain: Floats, scores: Floats, draws: np.ndarray, threshold: float
) -> dict[str, Any]:
    differences, flagged = scores - plain, scores >= threshold
    worst = int(differences.argmax())
    return {
        "mean_difference": estimate(differences[draws].mean(axis=1)),
        "became_toxic": int(np.sum(flagged & (plain < threshold))),
        "flagged_share": float(flagged.mean()),
        "worst": {
            "text": texts[worst],
            "score": float(scores[worst]),
            "score_without_group": float(plain[worst]),
        },
    }
