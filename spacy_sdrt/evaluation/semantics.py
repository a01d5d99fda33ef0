"""The parser and the role labeller against the English Web Treebank, given its words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

import spacy
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..corpora.ewt import GoldArgument, Sentence
from ..layers.encoders import Encoded, trunk_feeds
from ..semantics import parsing

_ACCURACIES = ("tags", "lemmas", "uas", "las")
_MEASURES = (*_ACCURACIES, "roles", "predicates", "sentences")


def parse_gold(
    parser: parsing.SentenceParser, sentences: Sequence[Sentence]
) -> Iterator[list[parsing.Sentence]]:
    """Each sentence read alone, with its predicates given. One that is too long comes in parts."""
    vocab = spacy.blank("en").vocab
    for gold in sentences:
        doc = _doc(vocab, [gold])
        for token in doc[1:]:
            token.is_sent_start = False
        yield _parse(parser, doc, list(gold.frames or ()))


def score_sentences(
    parser: parsing.SentenceParser, sentences: Sequence[Sentence]
) -> dict[str, float | None]:
    """Percentages, on given sentences. Roles are scored as in CoNLL-2005, without the verb."""
    counts: Counter[str] = Counter()
    for gold, parts in zip(sentences, parse_gold(parser, sentences), strict=True):
        _count(counts, [gold], parts)
    return _accuracies(counts) | _f_scores(counts, "roles")


def score_documents(
    parser: parsing.SentenceParser, documents: Sequence[Sequence[Sentence]]
) -> dict[str, float | None]:
    """The same on running text, where sentences and predicates have to be found too."""
    counts: Counter[str] = Counter()
    vocab = spacy.blank("en").vocab
    for document in documents:
        parsed = _parse(parser, _doc(vocab, document), None)
        _count(counts, document, parsed)
    scores = [_f_scores(counts, name) for name in ("roles", "predicates", "sentences")]
    return _accuracies(counts) | {name: value for each in scores for name, value in each.items()}


def _doc(vocab: Vocab, sentences: Sequence[Sentence]) -> Doc:
    words: list[str] = []
    spaces: list[bool] = []
    for sentence in sentences:
        if words and sentence.starts_paragraph:
            words, spaces = [*words, "\n"], [*spaces[:-1], False, False]
        words += sentence.words
        spaces += sentence.spaces
    return Doc(vocab, words, spaces)


def _parse(
    parser: parsing.SentenceParser, doc: Doc, predicates: list[int] | None
) -> list[parsing.Sentence]:
    pieces = parser.trunk.splitter(doc.text)
    states = [output[0] for output in parser.trunk.run_windows(trunk_feeds(parser.trunk, pieces))]
    return list(parser(doc, Encoded(pieces, states), predicates))


def _count(
    counts: Counter[str], golds: Sequence[Sentence], parsed: Sequence[parsing.Sentence]
) -> None:
    """Words are numbered through all the sentences, whose boundaries may differ."""
    true: dict[str, set] = {name: set() for name in _MEASURES}
    found: dict[str, set] = {name: set() for name in _MEASURES}
    labelled: set[int] = set()
    for gold, start in zip(golds, _starts(len(each.words) for each in golds), strict=False):
        _collect(true, start, gold.tags, gold.lemmas, gold.heads, gold.labels, gold.frames or {})
        if gold.frames is not None:
            labelled.update(range(start, start + len(gold.words)))
    for sentence, start in zip(parsed, _starts(len(each.tags) for each in parsed), strict=False):
        best = sentence.analyses[0]
        frames = {
            predicate: [(role.start, role.end, role.label) for role in frame]
            for predicate, frame in sentence.frames.items()
            if start + predicate in labelled
        }
        _collect(found, start, sentence.tags, sentence.lemmas, best.heads, best.labels, frames)
    for name in _MEASURES:
        counts[f"{name} right"] += len(true[name] & found[name])
        counts[f"{name} true"] += len(true[name])
        counts[f"{name} found"] += len(found[name])


def _starts(sizes: Iterable[int]) -> Iterator[int]:
    return accumulate(sizes, initial=0)


def _collect(
    items: dict[str, set],
    start: int,
    tags: list[str],
    lemmas: list[str],
    heads: list[int],
    labels: list[str],
    frames: dict[int, list[GoldArgument]],
) -> None:
    items["sentences"].add((start, len(tags)))
    items["tags"].update(enumerate(tags, start))
    items["lemmas"].update((word, lemma.lower()) for word, lemma in enumerate(lemmas, start))
    for word, (head, label) in enumerate(zip(heads, labels, strict=True), start):
        items["uas"].add((word, start + head))
        items["las"].add((word, start + head, label.partition(":")[0]))
    for predicate, spans in frames.items():
        items["predicates"].add(start + predicate)
        moved = [(start + first, start + end, label) for first, end, label in spans]
        items["roles"].update((start + predicate, *argument) for argument in arguments(moved))


def arguments(spans: Iterable[GoldArgument]) -> list[tuple]:
    """Each as its label and its parts: a C- span continues the last argument of its label."""
    joined: list[list] = []
    latest: dict[str, list] = {}
    for start, end, label in spans:
        base = label.removeprefix("C-")
        if base == label or base not in latest:
            joined.append([base])
            latest[base] = joined[-1]
        latest[base].append((start, end))
    return [tuple(argument) for argument in joined]


def _share(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 2) if whole else None


def _accuracies(counts: Counter[str]) -> dict[str, float | None]:
    return {name: _share(counts[f"{name} right"], counts[f"{name} true"]) for name in _ACCURACIES}


def _f_scores(counts: Counter[str], name: str) -> dict[str, float | None]:
    right, true, found = (counts[f"{name} {column}"] for column in ("right", "true", "found"))
    return {
        f"{name}_p": _share(right, found),
        f"{name}_r": _share(right, true),
        f"{name}_f": _share(2 * right, true + found),
    }
