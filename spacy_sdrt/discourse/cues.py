"""What the order of turns says about a candidate link, beside the units' meaning."""

import re
from collections.abc import Sequence

import numpy as np

from .graph import UNKNOWN_SPEAKER, Candidates

_PLACE_CUES, _TURN_CUES = 2, 16
CUES = _PLACE_CUES + _TURN_CUES
_WORD = re.compile(r"\w+")
# Shorter words are mostly ones that any two turns share.
_SHORTEST_TOPIC_WORD = 4


def link_cues(pairs: Candidates, speakers: Sequence[str], texts: Sequence[str]) -> np.ndarray:
    """(pairs, CUES), each 0 or 1. Only the `texts` of units with a speaker are read."""
    cues = np.zeros((len(pairs.later), CUES), np.float32)
    cues[:, 0] = pairs.before[pairs.earlier] == pairs.earlier
    cues[:, 1] = pairs.after[pairs.later] == pairs.later
    spoken = np.flatnonzero(pairs.speakers != UNKNOWN_SPEAKER)
    if len(spoken):
        turns = _Turns(pairs, speakers, texts or [""] * len(speakers))
        ends = pairs.earlier[spoken].tolist(), pairs.later[spoken].tolist()
        cues[spoken, _PLACE_CUES:] = list(map(turns.cues, *ends))
    return cues


class _Turns:
    def __init__(self, pairs: Candidates, speakers: Sequence[str], texts: Sequence[str]) -> None:
        self.speakers = list(speakers)
        self.before, self.after = pairs.before.tolist(), pairs.after.tolist()
        self.names = [speaker.lower() for speaker in speakers]
        self.words = [
            set(_WORD.findall(text.removeprefix(f"{speaker}:").lower())) if speaker else set()
            for speaker, text in zip(speakers, texts, strict=True)
        ]
        self.topics = [{w for w in words if len(w) >= _SHORTEST_TOPIC_WORD} for words in self.words]
        self.opened, self.is_new = [], []
        opener, heard = "", set[str]()
        for unit, speaker in enumerate(speakers):
            if self.before[unit] == unit:
                opener, heard = speaker, set()
            self.opened.append(speaker == opener)
            self.is_new.append(speaker not in heard)
            heard.add(speaker)

    def cues(self, earlier: int, later: int) -> tuple[bool, ...]:
        first, second = self.speakers[earlier], self.speakers[later]
        between = self.speakers[earlier + 1 : later]
        shared = len(self.topics[earlier] & self.topics[later])
        return (
            first in between,
            between.count(first) > 1,
            second in between,
            between.count(second) > 1,
            not {first, second}.issuperset(between),
            self.opened[earlier],
            self.opened[later],
            self.is_new[earlier],
            self.is_new[later],
            self.before[earlier] != earlier and self.speakers[earlier - 1] == second,
            self.after[later] != later and self.speakers[later + 1] == first,
            self.names[earlier] in self.words[later],
            self.names[later] in self.words[earlier],
            shared > 0,
            shared > 1,
            shared > 3,
        )
