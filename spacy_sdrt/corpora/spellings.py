"""Between our relations' names and those of the SDRT corpora."""

import re
from collections.abc import Iterable

from ..discourse.relations import RELATIONS


def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


_SAME = {_key(label): label for label in RELATIONS} | {"qap": "Question-answer_pair"}
# MSDC's and ANNODIS's further relations, each with the nearest of ours.
_NEAREST = {
    "confirmationquestion": "Clarification_question",
    "sequence": "Narration",
    "eelaboration": "Elaboration",
    "explanation*": "Explanation",
    "goal": "Explanation",
    "flashback": "Background",
    "frame": "Background",
    "temploc": "Background",
}
_KNOWN = _SAME | _NEAREST


def relation_named(name: str) -> str:
    if (label := _KNOWN.get(_key(name))) is None:
        raise ValueError(f"{name!r} is not an SDRT relation. Use one of: {', '.join(RELATIONS)}.")
    return label


def spellings_in(names: Iterable[str]) -> dict[str, str]:
    """How a file that uses `names` spells those of our relations that it has."""
    return {_SAME[_key(name)]: name for name in sorted(set(names)) if _key(name) in _SAME}
