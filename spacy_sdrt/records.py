"""Training examples as plain data, located by character offsets."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from .discourse.relations import Relation


class Part(NamedTuple):
    """A stretch of a text with labels of its own, or a stance."""

    start: int
    end: int
    labels: dict[str, float]
    stance: str | None = None


@dataclass
class Record:
    """A text and what is known about it. What is absent or None teaches nothing."""

    text: str
    labels: dict[str, float] = field(default_factory=dict)
    parts: list[Part] = field(default_factory=list)
    # The words that make the text toxic.
    spans: list[tuple[int, int]] | None = None
    # Where each discourse unit starts, and who speaks it.
    units: list[int] | None = None
    speakers: list[str] | None = None
    relations: list[Relation] | None = None
    # True when the units are whole chat turns, which say nothing of the boundaries inside them.
    turns: bool = False
    # How the scores should compare with those of the record before this one: "same" or "lower".
    versus_previous: str | None = None
    # True when `relations` say nothing of links between the groups of units that they connect.
    some_links: bool = False


def cut_at(text: str, starts: Sequence[int]) -> list[str]:
    """The stretches of `text` from each start to the next."""
    return [text[a:b] for a, b in zip(starts, [*starts[1:], None], strict=False)]


def turns_record(turns: Sequence[tuple[str, str]]) -> Record:
    """A dialogue of (speaker, text) turns, one a line."""
    speakers = [speaker.strip() for speaker, _ in turns]
    lines = [f"{name}: {text.strip()}" for name, (_, text) in zip(speakers, turns, strict=True)]
    return Record("\n".join(lines), units=line_starts(lines), speakers=speakers, turns=True)


def line_starts(lines: Sequence[str]) -> list[int]:
    """Where each line starts once they are joined by one character."""
    return list(accumulate((len(line) + 1 for line in lines), initial=0))[:-1]
