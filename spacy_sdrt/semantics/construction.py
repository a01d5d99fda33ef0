"""From a text's parsed sentences to its mentions and its DRS."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from spacy.tokens import Doc, Span

from ..discourse.drs import Condition, Declaration
from .clauses import Clauses
from .forms import FORMS
from .mentions import Referents
from .parsing import Sentence
from .scopes import Draft
from .tidying import tidy
from .words import Word, link_words


class Construction:
    """A DRS whose pronouns are still to be resolved."""

    def __init__(self, doc: Doc, segments: Sequence[Span], sentences: Iterable[Sentence]) -> None:
        starts = [segment.start for segment in segments[1:]]
        segment_of = np.searchsorted(starts, np.arange(len(doc)), "right").tolist()
        self._draft = Draft()
        clauses = Clauses(self._draft, [segment.label_ for segment in segments])
        # Rows as the Doc keeps them. Plain tuples cost the garbage collector nothing.
        self.readings: list[tuple] = []
        self.predicates: list[tuple] = []
        self._pronouns: list[int] = []
        for sentence in sentences:
            words = link_words(sentence, segment_of)
            self._keep(sentence, words)
            tidy(words)
            clauses.sentence(words)
        self.mentions, self.anaphors = clauses.phrases.register.close()
        self._phrases = clauses.phrases.register.phrases

    def _keep(self, sentence: Sentence, words: list[Word]) -> None:
        ranked = zip(sentence.probabilities, sentence.analyses, strict=True)
        trees = tuple((chance, tuple(one.heads), tuple(one.labels)) for chance, one in ranked)
        self.readings.append((tuple(word.i for word in words), trees))
        for word in (words[index] for index in sentence.frames):
            self.predicates.append((word.i, word.lemma, tuple(map(tuple, word.roles))))
        self._pronouns += [w.i for w in words if w.tag == "PRP" and w.text.lower() in FORMS]

    def extents(self, antecedents: Mapping[int, int | None]) -> list[tuple[int, ...]]:
        """Each pronoun's token, and its antecedent's start and end if it has one.

        An empty pronoun, as in "it rains", is listed although it is no mention.
        """
        spans: dict[int, tuple[int, ...]] = dict.fromkeys(self._pronouns, ())
        for pronoun, meant in antecedents.items():
            spans[self.mentions[pronoun].head] = () if meant is None else self.mentions[meant][:2]
        return [(token, *spans[token]) for token in sorted(spans)]

    def finish(
        self, antecedents: Mapping[int, int | None]
    ) -> tuple[list[Declaration], list[Condition], list[str]]:
        """The DRS and each mention's referent, given the mention that each pronoun means."""
        referents, phrases = Referents(self.mentions), self._phrases
        for pronoun, antecedent in antecedents.items():
            if antecedent is not None:
                referents.join(antecedent, pronoun)
        same = {p.variable: phrases[referents.of(i)].variable for i, p in enumerate(phrases)}
        declarations, conditions, names = self._draft.finish(same)
        return declarations, conditions, [names[phrase.variable] for phrase in phrases]
