"""From a text's parsed sentences to its mentions and its DRS."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from spacy.tokens import Doc, Span

from ..discourse.drs import Condition, Declaration
from .clauses import Clauses
from .mentions import Referents
from .parsing import Sentence
from .scopes import Draft
from .words import Word, link_words


class Construction:
    """A DRS whose pronouns are still to be resolved."""

    def __init__(self, doc: Doc, segments: Sequence[Span], sentences: Iterable[Sentence]) -> None:
        starts = [segment.start for segment in segments[1:]]
        segment_of = np.searchsorted(starts, np.arange(len(doc)), "right").tolist()
        self._draft = Draft()
        clauses = Clauses(self._draft)
        clauses.phrases.speakers = [segment.label_ for segment in segments]
        self.sentences = list(sentences)
        self.words: list[list[Word]] = [link_words(each, segment_of) for each in self.sentences]
        for words in self.words:
            clauses.sentence(words)
        self.mentions, self.anaphors = clauses.phrases.register.close()
        self._phrases = clauses.phrases.register.phrases

    def finish(
        self, antecedents: Mapping[int, int | None]
    ) -> tuple[list[Declaration], list[Condition], list[str]]:
        """The DRS and each mention's referent, given the mention that each pronoun means."""
        referents, phrases = Referents(self.mentions), self._phrases
        for pronoun, antecedent in antecedents.items():
            if antecedent is not None:
                referents.join(pronoun, antecedent)
        same = {p.variable: phrases[referents.of(i)].variable for i, p in enumerate(phrases)}
        declarations, conditions, names = self._draft.finish(same)
        return declarations, conditions, [names[phrase.variable] for phrase in phrases]
