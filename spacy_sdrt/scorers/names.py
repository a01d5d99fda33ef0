"""The names that other classifiers give to our labels."""

import re

from ..labels import LABELS

_OURS = {label: label for label in LABELS} | {
    "toxic": "toxicity",
    "offensive": "toxicity",
    "abusive": "toxicity",
    "severe_toxic": "severe_toxicity",
    "obscenity": "obscene",
    "profanity": "obscene",
    "identity_hate": "identity_attack",
    "hate": "identity_attack",
    "hateful": "identity_attack",
    "hatespeech": "identity_attack",
    "hate_speech": "identity_attack",
}
_HARMLESS = {"neutral", "normal", "neither", "clean", "benign", "safe", "ok", "none", "acceptable"}


def our_label(name: str) -> str | None:
    """Our name for a label, or None where we have no such label."""
    return _OURS.get(_plain(name))


def is_harmless(name: str) -> bool:
    """Whether a class stands for the absence of toxicity, as "neutral" and "non-toxic" do."""
    name = _plain(name)
    negated = (
        name.removeprefix(no).lstrip("_") for no in ("not", "non", "no") if name.startswith(no)
    )
    return name in _HARMLESS or any(rest in _OURS for rest in negated)


def _plain(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().lower())
