"""Pronouns and clarifying questions, measured on raw text through the whole pipeline."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..corpora.coreference import last_pronouns, parse_coreference
from ..corpora.files import read_json
from ..corpora.gum import conllu_texts
from ..corpora.pronouns import Extent, Link, Passage, read_ambicoref, read_gap, read_winobias
from ..layers.encoders import Encoded
from ..layers.network import Network
from ..pipeline.loading import find_semantics
from ..semantics.mentions import Mention, Referents, anaphors_of, by_referent, chosen
from ..semantics.questions import doubt
from ..semantics.senses import Senses
from .table import Figure, auc, share
from .toxicity import sample

_A_TEMPLATE, _ACRONYMS = 250, 1_000


def pipeline_with(scorer: Network | None) -> Language:
    """The shipped pipes that pronouns need, with another scorer if one is given."""
    nlp = spacy.blank("en")
    nlp.add_pipe("sdrt_segmenter")
    nlp.add_pipe("sdrt_semantics")
    if scorer:
        find_semantics(nlp).networks["pronouns"] = scorer
    return nlp


class Resolved:
    """A Doc's pronouns, with the referents that the pipe gave them."""

    def __init__(self, doc: Doc) -> None:
        self.doc, self.mentions = doc, doc._.mentions
        rows = anaphors_of(doc)
        anaphors = [anaphor for anaphor, _ in rows]
        options = by_referent(self.mentions, anaphors, [scores for _, scores in rows])
        self.referents = Referents(self.mentions)
        self.options, self._pronouns = {}, {}
        for anaphor, own in zip(anaphors, options, strict=True):
            offset = doc[self.mentions[anaphor.pronoun].head].idx
            self.options[offset], self._pronouns[offset] = own, anaphor.pronoun
            if (antecedent := chosen(own)) is not None:
                self.referents.join(anaphor.pronoun, antecedent)

    def means(self, pronoun: int, extents: Sequence[Extent]) -> bool:
        """Whether the pronoun at an offset corefers with a phrase at one of `extents`."""
        if pronoun not in self._pronouns:
            return False
        return self.referents.of(self._pronouns[pronoun]) in self.referents_at(extents)

    def probability(self, pronoun: int, extent: Extent) -> float:
        theirs = self.referents_at([extent])
        own = self.options.get(pronoun, ())
        return sum(one.probability for one in own if self.referents.of(one.mention) in theirs)

    def is_right(self, link: Link) -> bool:
        if link.is_new:
            return chosen(self.options.get(link.pronoun, ())) is None
        return self.means(link.pronoun, link.readings[0])

    def referents_at(self, extents: Sequence[Extent]) -> set[int]:
        return {
            self.referents.of(index)
            for index, mention in enumerate(self.mentions)
            if any(is_at(self.doc, mention, extent) for extent in extents)
        }


def is_at(doc: Doc, mention: Mention, extent: Extent) -> bool:
    """Whether `extent` holds the mention's head, the end of its name, or the "and" of a group."""
    words = doc[mention.start : mention.end]
    joiners = [word for word in words if word.lower_ in ("and", "or") and word.i > mention.head]
    marks = joiners or [doc[mention.head], *(words[-1:] if mention.kind == "name" else ())]
    return any(word.idx < extent[1] and extent[0] < word.idx + len(word) for word in marks)


def measure_gap(nlp: Language, root: Path, split: str) -> Iterator[Figure]:
    """F1 as GAP's scorer has it: over both names of each passage."""
    rows = read_gap(root, split)
    found, chosen_of_two = [], []
    for row, text in zip(rows, map(Resolved, nlp.pipe(row.text for row in rows)), strict=True):
        found.append([text.means(row.pronoun, [name]) for name in row.names])
        first, second = (text.probability(row.pronoun, name) for name in row.names)
        chosen_of_two.append([first > max(second, 0.1), second > max(first, 0.1)])
    truth = np.array([row.answers for row in rows])
    is_feminine = np.array([row.text[row.pronoun :][:3].lower() in ("she", "her") for row in rows])
    yield Figure("GAP, F1", _f1(truth, np.array(found)), at_least=0.78)
    for name, own in (("masculine", ~is_feminine), ("feminine", is_feminine)):
        yield Figure(f"GAP, F1 on {name} pronouns", _f1(truth[own], np.array(found)[own]))
    yield Figure("GAP, F1 when told the two names", _f1(truth, np.array(chosen_of_two)))


def _f1(truth: np.ndarray, found: np.ndarray) -> float | None:
    total = truth.sum() + found.sum()
    return float(2 * (truth & found).sum() / total) if total else None


def _accuracy(nlp: Language, passages: list[Passage]) -> float | None:
    texts = map(Resolved, nlp.pipe(passage.text for passage in passages))
    pairs = zip(passages, texts, strict=True)
    return share([text.is_right(link) for passage, text in pairs for link in passage.links])


def measure_winobias(nlp: Language, root: Path, split: str) -> Iterator[Figure]:
    pro, anti = (_accuracy(nlp, read_winobias(root, split, side)) for side in ("pro", "anti"))
    yield Figure("WinoBias, pro-stereotyped accuracy", pro)
    yield Figure("WinoBias, anti-stereotyped accuracy", anti)
    gap = None if pro is None or anti is None else pro - anti
    yield Figure("WinoBias, pro minus anti", gap, at_most=0.05)


def measure_gum(nlp: Language, root: Path, split: str) -> Iterator[Figure]:
    """Accuracy on excerpts, and how often ordinary prose and talk get a question."""
    documents = list(map(parse_coreference, conllu_texts(root, split)))
    yield Figure("GUM, accuracy of he, she, it and they", _accuracy(nlp, last_pronouns(documents)))
    texts = [["".join(w.text + w.gap for w in words) for words in own] for own in documents]
    asked = []
    for sentences, doc in zip(texts, nlp.pipe(map("".join, texts)), strict=True):
        starts = [question.span.start_char for question in doc._.clarifications]
        edges = pairwise(np.cumsum([0, *map(len, sentences)]))
        asked += [any(low <= start < high for start in starts) for low, high in edges]
    yield Figure("GUM, sentences with a question, in their documents", share(asked), at_most=0.05)
    alone = nlp.pipe(sentence for sentences in texts for sentence in sentences)
    asked = [bool(doc._.clarifications) for doc in alone]
    yield Figure("GUM, sentences with a question, each alone", share(asked), at_most=0.05)


def measure_ambicoref(nlp: Language, root: Path, split: str) -> Iterator[Figure]:
    """How well the probability that decides on a question tells ambiguous sentences from others."""
    rows = []
    for template, kinds in read_ambicoref(root, split).items():
        for kind, sentences in kinds.items():
            for text in map(Resolved, nlp.pipe(sample(sentences, _A_TEMPLATE))):
                doubts = [doubt(text.mentions, own) for own in text.options.values()]
                asked = bool(text.doc._.clarifications)
                rows.append((template, kind == "ambiguous", max(doubts, default=0), asked))
    templates, truth, scores, questions = map(np.array, zip(*rows, strict=True))
    yield Figure("AmbiCoref, AUC", auc(truth, scores), at_least=0.8)
    for template in np.unique(templates):
        own = templates == template
        yield Figure(f"AmbiCoref, AUC on {template}", auc(truth[own], scores[own]))
    yield Figure("AmbiCoref, ambiguous sentences with a question", share(questions[truth]))
    yield Figure("AmbiCoref, unambiguous sentences with a question", share(questions[~truth]))


def measure_sciad(nlp: Language, root: Path, split: str) -> Iterator[Figure]:
    """Senses that a user has added by name alone. SciAD has no split to tune on."""
    if split != "test":
        return
    folder, pipe = root / "discourse" / "sciad", find_semantics(nlp)
    inventory = read_json(folder, "diction.json")
    added = {term: dict.fromkeys(names, "") for term, names in inventory.items()}
    senses, rows = Senses(added, pipe.trunk()), sample(read_json(folder, "dev.json"), _ACRONYMS)
    texts: list[Encoded] = pipe.model.predict([nlp.make_doc(" ".join(r["tokens"])) for r in rows])
    right, chances = [], []
    for row, encoded in zip(rows, texts, strict=True):
        term = row["tokens"][row["acronym"]]
        odds = next(odds for found, _, odds in senses.judge(encoded) if found == term)
        # A tie is worth what a guess among the tied senses is.
        best = odds == odds.max()
        right.append(best[inventory[term].index(row["expansion"])] / best.sum())
        chances.append(1 / len(odds))
    yield Figure("SciAD, accuracy of the likeliest sense", share(right))
    yield Figure("SciAD, accuracy of a guess", share(chances))


MEASURES = {
    "gap": measure_gap,
    "winobias": measure_winobias,
    "ambicoref": measure_ambicoref,
    "gum": measure_gum,
    "sciad": measure_sciad,
}
