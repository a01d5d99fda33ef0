"""Molweni's dialogues with each turn split into units by a segmenter.

Molweni has whole, tokenised turns, and its speakers hardly ever attach to their own. From it alone,
the networks learn nothing of boundaries in a chat log, and expect no speaker to go on.
"""

import re
from itertools import accumulate, groupby

from spacy.language import Language

from ..corpora.stac import Dialogue
from ..discourse.relations import Relation

_UNENDED = re.compile(r"(?<![,.?!:;])\n")
_SPACE_FROM_TOKENISING = re.compile(r" (?=[,.?!:;)]|n't|'(?:s|m|d|re|ve|ll)\b)|(?<=\() ")


def split_turns(dialogue: Dialogue, nlp: Language, *, as_typed: bool = True) -> Dialogue:
    """Turns in a row by one speaker count as one, and the links inside it are model-labelled."""
    runs = [list(run) for _, run in groupby(dialogue.turns, key=lambda turn: turn[0])]
    texts = [_UNENDED.sub(" . ", "\n".join(text for _, text in run)) for run in runs]
    texts = [text.replace("\n", " ") for text in texts]
    docs = list(nlp.pipe(_SPACE_FROM_TOKENISING.sub("", t) if as_typed else t for t in texts))
    if not all(doc._.segments for doc in docs):
        return dialogue
    firsts = list(accumulate((len(doc._.segments) for doc in docs), initial=0))
    turns, relations = [], []
    for run, doc, first in zip(runs, docs, firsts, strict=False):
        turns += [(run[0][0], segment.text) for segment in doc._.segments]
        relations += [Relation(first + a, first + b, label) for a, b, label, _ in doc._.relations]
    run_of = [index for index, run in enumerate(runs) for _ in run]
    for head, dependent, label, _ in dialogue.relations:
        opens_run = dependent and run_of[dependent - 1] != run_of[dependent]
        if opens_run and head < dependent:
            # A reply takes up the last thing said, with its own first unit.
            relations.append(
                Relation(firsts[run_of[head] + 1] - 1, firsts[run_of[dependent]], label)
            )
    return Dialogue(turns, list(dict.fromkeys(relations)))
