"""Segmentation and link measures on GUM and Molweni."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from ..corpora.gum import read_gum
from ..corpora.molweni import read_molweni
from ..corpora.rendering import render, render_dialogue
from ..discourse.relations import ATTRIBUTION, Relation
from ..pipeline.gold import annotate
from ..pipeline.scoring import score_discourse
from ..records import Record
from .table import Figure


def measure_discourse(nlp: Language, root: Path, split: str) -> Iterator[Figure]:
    def scores(records: Sequence[Record], *, given: bool) -> tuple[dict, list[Example]]:
        inputs = [_tokenised(nlp, record) for record in records]
        for doc, record in zip(inputs, records, strict=True) if given else ():
            annotate(doc, replace(record, turns=True, relations=None))
        others = [name for name in nlp.pipe_names if name in ("toxicity_ranker", "bias_auditor")]
        examples = [
            Example(doc, annotate(_tokenised(nlp, record), record))
            for doc, record in zip(nlp.pipe(inputs, disable=others), records, strict=True)
        ]
        return score_discourse(examples), examples

    prose = [render(document, "tokens") for document in read_gum(root, split)]
    found, _ = scores(prose, given=False)
    yield Figure(f"GUM {split}, boundary F1 with no sentence marks", found["sdrt_boundary_f"], 0.92)
    linked, examples = scores(prose, given=True)
    yield Figure(f"GUM {split}, gold units, undirected link F1", linked["sdrt_link_f"], 0.65)
    yield Figure(f"GUM {split}, gold units, link and relation F1", linked["sdrt_relation_f"])
    attribution = PRFScore()
    for example in examples:
        docs = example.predicted, example.reference
        attribution.score_set(
            *({r[:2] for r in d._.relations if r.label == ATTRIBUTION} for d in docs)
        )
    yield Figure(f"GUM {split}, gold units, F1 of Attribution links", attribution.fscore, 0.85)

    _, examples = scores(list(map(render_dialogue, read_molweni(root, split))), given=True)
    links, relations = PRFScore(), PRFScore()
    for example in examples:
        units = len(example.predicted._.segments)
        ours, gold = (_rooted(d._.relations, units) for d in (example.predicted, example.reference))
        links.score_set({link[:2] for link in ours}, {link[:2] for link in gold})
        relations.score_set(ours, gold)
    yield Figure(f"Molweni {split}, link F1", links.fscore, 0.805)
    yield Figure(f"Molweni {split}, link and relation F1", relations.fscore, 0.57)


def _tokenised(nlp: Language, record: Record) -> Doc:
    """Prose keeps the corpus's own tokens."""
    if record.turns:
        return nlp.make_doc(record.text)
    return Doc(nlp.vocab, words=record.text.split(" "))


def _rooted(relations: Sequence[Relation], units: int) -> set[tuple[int, int, str]]:
    """With a link from a dummy root to each unit that has no head, as the published scorers add."""
    headless = set(range(units)) - {link.dependent for link in relations}
    return {link[:3] for link in relations} | {(-1, unit, "") for unit in headless}
