"""Five features of how a text looks, whatever it says."""

import re
from collections.abc import Sequence

import numpy as np

FEATURES = ("length", "capitals", "word_length", "exclamation_marks", "question_marks")
# Wikipedia signs anonymous comments with one, which says who wrote and not what.
_IP_ADDRESS = re.compile(r"\b\d{1,3}(?:\.\d{1,3}){3}\b")


def without_addresses(text: str) -> str:
    return _IP_ADDRESS.sub("", text)


def measure(texts: Sequence[str]) -> np.ndarray:
    """(texts, FEATURES), unscaled."""
    rows = []
    for text in texts:
        words = text.split()
        capitals = sum(map(str.isupper, text)) / max(len(text), 1)
        word_length = sum(map(len, words)) / max(len(words), 1)
        rows.append((len(text), capitals, word_length, text.count("!"), text.count("?")))
    return np.array(rows, np.float32).reshape(-1, len(FEATURES))


def scale(features: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """Into 0-1, by the lowest and highest values seen in training."""
    low, high = bounds
    return ((features - low) / np.where(high > low, high - low, 1)).clip(0, 1)
