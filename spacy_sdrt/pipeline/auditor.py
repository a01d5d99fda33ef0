"""The `bias_auditor` pipe."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from ..extensions import UNITS_KEY
from ..fairness.bias import write_bias
from ..fairness.counterfactuals import Block, Excerpt, Swap, choose_swaps, split_blocks, split_work
from ..fairness.mentions import Mention, find_mentions
from ..fairness.targets import find_targets
from ..fairness.terms import Terms, load_terms
from ..layers.encoders import trunk_of
from .base import NetworkPipe, batches
from .loading import find_ranker
from .ranker import ToxicityRanker

_TERMS_FILE = "terms.json"
_SHORT_TEXT = 200  # characters
_UNREAD_FACTORIES = {
    *("tok2vec", "tagger", "morphologizer", "parser", "attribute_ruler", "lemmatizer", "ner"),
    *("senter", "sentencizer", "entity_ruler", "sdrt_semantics"),
}


class _Plan(NamedTuple):
    """A Doc's findings so far. Each swap has the score it keeps and the excerpts to rescore."""

    mentions: list[Mention]
    targets: dict[str, float]
    swaps: list[tuple[Swap, float, list[Excerpt]]]
    skipped: list[str]


class BiasAuditor(Pipe):
    """Finds identity mentions, swaps them for other groups, and rescores what that can change.

    `terms` adds groups from a YAML or JSON file, or from a dict. Each mentioned group is swapped
    for `swaps_per_group` others, up to `max_swaps` counterfactuals a text. A swap costs as much as
    the text, so the default is two others in a short text and one in a longer.
    """

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        terms: str | Mapping[str, Any] | None,
        swaps_per_group: int | None,
        max_swaps: int,
    ) -> None:
        if max_swaps < 1 or (swaps_per_group is not None and swaps_per_group < 1):
            raise ValueError(
                f"{name} has swaps_per_group={swaps_per_group} and max_swaps={max_swaps}. "
                "Both must be at least 1."
            )
        self.nlp = nlp
        self.name = name
        self.swaps_per_group = swaps_per_group
        self.max_swaps = max_swaps
        # A file is read on first use: a saved pipeline has its own copy, and needs no other.
        self._source = Path(terms).absolute() if isinstance(terms, str) else load_terms(terms)

    @cached_property
    def terms(self) -> Terms:
        return load_terms(self._source)

    def __call__(self, doc: Doc) -> Doc:
        self._audit([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in batches(stream, batch_size):
            try:
                self._audit(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return json.dumps(self.terms.to_dict()).encode()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.terms = load_terms(json.loads(data))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        Path(path, _TERMS_FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes(Path(path, _TERMS_FILE).read_bytes())

    def _audit(self, docs: Sequence[Doc]) -> None:
        ranker = find_ranker(self.nlp)
        pipes = [pipe for _, pipe in self.nlp.pipeline]
        if self in pipes[: pipes.index(ranker)] or any(doc._.toxicity is None for doc in docs):
            raise ValueError(
                f"{self.name} needs the scores of toxicity_ranker. Add that pipe before "
                f"{self.name}, and do not disable it."
            )
        plans = [self._plan(doc, ranker) for doc in docs]
        scores = self._score(
            excerpt for plan in plans for _, _, excerpts in plan.swaps for excerpt in excerpts
        )
        for doc, plan in zip(docs, plans, strict=True):
            swaps = [
                (swap, max([kept, *(scores[excerpt] for excerpt in excerpts)]))
                for swap, kept, excerpts in plan.swaps
            ]
            write_bias(doc, _score_of(doc), plan.mentions, plan.targets, swaps, plan.skipped)

    def _plan(self, doc: Doc, ranker: ToxicityRanker) -> _Plan:
        text = doc.text
        mentions = find_mentions(text, self.terms)
        if not mentions:
            return _Plan([], {}, [], [])
        per_group = self.swaps_per_group or (2 if len(text) <= _SHORT_TEXT else 1)
        swaps, skipped = choose_swaps(
            text, mentions, self.terms, per_group=per_group, limit=self.max_swaps
        )
        segments, windows = doc._.segments, ranker.windows(doc)
        if len(windows) == 1:
            blocks = [Block(windows, _score_of(doc))]
        else:
            scored = [(span.start_char, span.end_char, _score_of(span)) for span in segments]
            blocks = split_blocks(windows, scored)
        units = sorted((s.start_char, s.end_char, s.label_) for s in doc.spans.get(UNITS_KEY, ()))
        attacks = [(span.start_char, _score_of(span, "identity_attack")) for span in segments]
        return _Plan(
            mentions,
            find_targets(text, mentions, attacks, self.terms),
            [(swap, *split_work(text, swap.edits, blocks, units)) for swap in swaps],
            skipped,
        )

    def _score(self, excerpts: Iterable[Excerpt]) -> dict[Excerpt, float]:
        if not (distinct := list(dict.fromkeys(excerpts))):
            return {}
        docs = self.nlp.pipe(map(self._make_doc, distinct), disable=self._idle_pipes())
        scores = {}
        for excerpt, doc in zip(distinct, docs, strict=False):
            core = (span for span in doc._.segments if span.end_char > excerpt.start)
            scores[excerpt] = max(map(_score_of, core if excerpt.start else [doc]), default=0.0)
        return scores

    def _idle_pipes(self) -> list[str]:
        """The pipes that cannot change a swap's score: later ones, and taggers and the like."""
        names, ranker = self.nlp.pipe_names, find_ranker(self.nlp)
        earlier = self.nlp.pipeline[: [pipe for _, pipe in self.nlp.pipeline].index(ranker) + 1]
        factories = self.nlp.pipe_factories
        unread = [name for name, _ in earlier if factories[name] in _UNREAD_FACTORIES]
        # Another encoder, or a pipe of the user's, may read what they set.
        if not all(name in unread or _reads_only_text(pipe) for name, pipe in earlier):
            unread = []
        return unread + names[len(earlier) :]

    def _make_doc(self, excerpt: Excerpt) -> Doc:
        doc = self.nlp.make_doc(excerpt.text)
        if excerpt.units:
            spans = (doc.char_span(*unit, alignment_mode="expand") for unit in excerpt.units)
            doc.spans[UNITS_KEY] = filter_spans(span for span in spans if span)
        return doc


def _reads_only_text(pipe: object) -> bool:
    return isinstance(pipe, NetworkPipe) and trunk_of(pipe.model.get_ref("encoder")) is not None


def _score_of(scored: Doc | Span, label: str = "toxicity") -> float:
    """Another scorer may lack the label. Its highest score then stands in."""
    scores: dict[str, float] = scored._.toxicity
    return scores[label] if label in scores else max(scores.values())
