"""Docs whose discourse units are given as turns."""

from collections.abc import Iterable

from spacy.language import Language
from spacy.tokens import Doc

from ..records import turns_record
from .gold import annotate


def dialogue(nlp: Language, turns: Iterable[tuple[str, str]]) -> Doc:
    """Analyse (speaker, text) turns. Each becomes a line "speaker: text" and one segment."""
    turns = list(turns)
    for index, turn in enumerate(turns):
        is_pair = isinstance(turn, tuple | list) and len(turn) == 2
        if not is_pair or not all(isinstance(part, str) for part in turn) or not turn[0].strip():
            raise ValueError(f"Turn {index} is {turn!r}. Give a (speaker, text) pair of strings.")
    record = turns_record(turns)
    return nlp(annotate(nlp.make_doc(record.text), record))
