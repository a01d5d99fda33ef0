"""Fit how much the pronoun scorer counts beside the right frontier and the other cues.

It is fitted on dev splits, since the scorer is too sure of the passages that it was trained on.
"""

from pathlib import Path

import numpy as np
from spacy.language import Language

from ..corpora.coreference import last_pronouns, parse_coreference
from ..corpora.gum import SHIPPABLE, conllu_texts
from ..corpora.pronouns import read_gap
from ..pipeline.loading import find_semantics
from ..semantics.mentions import anaphors_of
from ..semantics.weighing import SCORER_ONLY
from ..training.reranking import fit_log_linear
from .pronouns import Resolved


def fit_weighing(nlp: Language, corpora: Path) -> dict[str, float]:
    pipe = find_semantics(nlp)
    marks = tuple(f"# newdoc id = GUM_{genre}" for genre in SHIPPABLE)
    gum = [
        parse_coreference(text) for text in conllu_texts(corpora, "dev") if text.startswith(marks)
    ]
    passages = [row.passage() for row in read_gap(corpora, "dev")] + last_pronouns(gum)
    cases = []
    for (_, [link]), doc in zip(passages, nlp.pipe(p.text for p in passages), strict=True):
        text, anaphors = Resolved(doc), [anaphor for anaphor, _ in anaphors_of(doc)]
        meant = text.referents_at(link.readings[0] if link.readings else link.wrong)
        tables = pipe.resolver.cues(doc, pipe.model.predict([doc])[0], text.mentions, anaphors)
        for anaphor, table in zip(anaphors, tables, strict=True):
            if doc[text.mentions[anaphor.pronoun].head].idx == link.pronoun:
                named = [text.referents.of(other) in meant for other in anaphor.candidates]
                right = np.array(
                    [False] * len(named) + [True] * 2 if link.is_new else [*named, False, False]
                )
                cases.append((table, right if link.readings else ~right))
    return fit_log_linear([case for case in cases if case[1].any()], SCORER_ONLY)
