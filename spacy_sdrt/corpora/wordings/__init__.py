"""Model-written wordings that training examples are composed from."""

from functools import cache
from pathlib import Path
from typing import Any

import srsly


@cache
def wordings(name: str, split: str) -> list[Any]:
    """One list's `train` lines, or the fifth of them that only evaluation sees."""
    lines = srsly.read_yaml(Path(__file__).with_name(f"{name}.yml"))
    return [line for index, line in enumerate(lines) if (index % 5 == 4) != (split == "train")]
