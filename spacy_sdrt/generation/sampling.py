"""The settings that shape a model's samples, and the seeds that make them repeatable."""

import math
import zlib
from collections import Counter
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

# At these values a model's distribution is left as it is.
NEUTRAL: dict[str, float] = {"temperature": 1.0, "top_k": 0, "top_p": 1.0}
_RANGES = {
    "temperature": "a number from 0 up",
    "top_k": "a whole number, or 0 for no cut",
    "top_p": "a number above 0 and at most 1",
}


def check_settings(settings: Mapping[str, Any]) -> dict[str, float]:
    """The settings that are not None, each within its range."""
    given = {name: value for name, value in settings.items() if value is not None}
    for name, value in given.items():
        if name not in NEUTRAL:
            raise TypeError(f"Unknown setting {name!r}. The settings are {', '.join(NEUTRAL)}.")
        kind = Integral if name == "top_k" else Real
        valid = isinstance(value, kind) and 0 <= float(value) < math.inf
        if not valid or (name == "top_p" and not 0 < value <= 1):
            raise ValueError(f"{name} is {value!r}. Give {_RANGES[name]}.")
    return {name: type(NEUTRAL[name])(value) for name, value in given.items()}


def check_count(name: str, value: Any, low: int, high: int) -> None:
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError(f"{name} is {value!r}. Give a whole number from {low} to {high:,}.")


class Seeds:
    """A new seed for each repeat of a request, whatever else was asked in between.

    So a further round gets new answers, and a resumed run gets those of an unbroken one.
    """

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._repeats: Counter[int] = Counter()

    def next(self, *request: Any) -> int:
        key = zlib.crc32(ascii((self.seed, request)).encode())
        self._repeats[key] += 1
        return zlib.crc32(str(self._repeats[key]).encode(), key)
