"""Segmentation and link measures on the discourse corpora."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from ..corpora.annodis import annodis_file, read_annodis
from ..corpora.disrpt import parse_pairs
from ..corpora.files import read_lines
from ..corpora.gum import Document, read_gum
from ..corpora.molweni import read_molweni
from ..corpora.rendering import render, render_dialogue
from ..corpora.stac import Dialogue, read_stac
from ..discourse.relations import ATTRIBUTION
from ..exchange.predictions import with_labels
from ..extensions import UNITS_KEY
from ..pipeline.gold import annotate
from ..pipeline.loading import segmenting_pipes
from ..pipeline.scoring import score_discourse
from ..records import Record
from .table import Figure, share


def measure_discourse(nlp: Language, root: Path, split: str) -> Iterator[Figure]:
    """The corpora that the shipped weights have targets on."""
    yield from measure_gum(nlp, root, split)
    yield from measure_molweni(nlp, root, split)


def measure_gum(nlp: Language, root: Path, split: str) -> Iterator[Figure]:
    return _prose(nlp, f"GUM {split}", read_gum(root, split), (0.92, 0.65, 0.85))


def measure_molweni(nlp: Language, root: Path, split: str) -> Iterator[Figure]:
    return _dialogues(nlp, f"Molweni {split}", read_molweni(root, split), (0.805, 0.57))


def measure_stac(nlp: Language, root: Path, split: str) -> Iterator[Figure]:
    return _dialogues(nlp, f"STAC {split}", read_stac(root, split), (None, None))


def measure_annodis(nlp: Language, root: Path, split: str) -> Iterator[Figure]:
    yield from _prose(nlp, f"ANNODIS {split}", read_annodis(root, split), (None, None, None))
    rels = annodis_file(root, split, "rels")
    files = with_labels(nlp, rels, annodis_file(root, split, "conllu")), read_lines(rels)
    pairs = zip(*(parse_pairs(lines, rels) for lines in files), strict=True)
    right = [ours.label == gold.label for ours, gold in pairs]
    yield Figure(f"ANNODIS {split}, gold pairs, accuracy of its own labels", share(right))


MEASURES = {
    "gum": measure_gum,
    "molweni": measure_molweni,
    "stac": measure_stac,
    "annodis": measure_annodis,
}


def _prose(
    nlp: Language, name: str, documents: Sequence[Document], targets: Sequence[float | None]
) -> Iterator[Figure]:
    records = [render(document, "tokens") for document in documents]
    found = score_discourse(_examples(nlp, records, given=False))
    yield Figure(
        f"{name}, boundary F1 with no sentence marks", found["sdrt_boundary_f"], targets[0]
    )
    examples = _examples(nlp, records, given=True)
    linked = score_discourse(examples)
    yield Figure(f"{name}, gold units, undirected link F1", linked["sdrt_link_f"], targets[1])
    yield Figure(f"{name}, gold units, link and relation F1", linked["sdrt_relation_f"])
    attribution = _f1(examples, lambda d: {r[:2] for r in d._.relations if r.label == ATTRIBUTION})
    yield Figure(f"{name}, gold units, F1 of Attribution links", attribution, targets[2])


def _dialogues(
    nlp: Language, name: str, dialogues: Sequence[Dialogue], targets: Sequence[float | None]
) -> Iterator[Figure]:
    examples = _examples(nlp, list(map(render_dialogue, dialogues)), given=True)
    links = _f1(examples, lambda doc: {link[:2] for link in _rooted(doc)})
    yield Figure(f"{name}, link F1", links, targets[0])
    yield Figure(f"{name}, link and relation F1", _f1(examples, _rooted), targets[1])


def _examples(nlp: Language, records: Sequence[Record], *, given: bool) -> list[Example]:
    inputs = [_tokenised(nlp, record) for record in records]
    for doc, record in zip(inputs, records, strict=True) if given else ():
        annotate(doc, replace(record, turns=True, relations=None))
    return [
        Example(doc, annotate(_tokenised(nlp, record), record))
        for doc, record in zip(segmenting_pipes(nlp)(inputs), records, strict=True)
    ]


def _f1(examples: Sequence[Example], items: Callable[[Doc], set]) -> float | None:
    score = PRFScore()
    for example in examples:
        score.score_set(items(example.predicted), items(example.reference))
    return score.fscore if len(score) else None


def _tokenised(nlp: Language, record: Record) -> Doc:
    """Prose keeps the corpus's own tokens."""
    if record.turns:
        return nlp.make_doc(record.text)
    return Doc(nlp.vocab, words=record.text.split(" "))


def _rooted(doc: Doc) -> set[tuple[int, int, str]]:
    """With a link from a dummy root to each unit that has no head, as the published scorers add."""
    relations = doc._.relations
    headless = set(range(len(doc.spans[UNITS_KEY]))) - {link.dependent for link in relations}
    return {link[:3] for link in relations} | {(-1, unit, "") for unit in headless}
