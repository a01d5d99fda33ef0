"""The scores that `spacy train` and `spacy evaluate` report."""

from collections.abc import Iterable
from statistics import fmean
from typing import Any

from spacy.scorer import PRFScore, ROCAUCScore
from spacy.tokens import Doc
from spacy.training import Example

from ..extensions import SEGMENTS_KEY, UNITS_KEY
from ..labels import LABELS


def score_discourse(examples: Iterable[Example]) -> dict[str, Any]:
    """F1 of units' first tokens, and of undirected links between them without and with labels."""
    boundaries, links, relations = PRFScore(), PRFScore(), PRFScore()
    # `spacy evaluate` prints only the tables that it knows. A span categorizer keeps its own.
    key = "sc"
    for example in examples:
        predicted, gold = example.predicted, example.reference
        if "sc" in predicted.spans:
            key = "sdrt"
        if SEGMENTS_KEY in gold.spans:
            boundaries.score_set(set(_starts(predicted)), set(_starts(gold)))
        if gold._.relations is not None:
            found, wanted = _links(predicted), _links(gold)
            links.score_set({link[0] for link in found}, {link[0] for link in wanted})
            relations.score_set(found, wanted)
    scores = {"sdrt_boundary": boundaries, "sdrt_link": links, "sdrt_relation": relations}
    table = {name: score.to_dict() for name, score in scores.items() if len(score)}
    f1s = {f"{name}_f": table[name]["f"] if name in table else None for name in scores}
    return f1s | {f"spans_{key}_per_type": table}


def _starts(doc: Doc) -> list[int]:
    key = SEGMENTS_KEY if SEGMENTS_KEY in doc.spans else UNITS_KEY
    return [span.start_char for span in doc.spans.get(key, ())]


def _links(doc: Doc) -> set[tuple[frozenset[int], str]]:
    starts = _starts(doc)
    return {
        (frozenset((starts[link.head], starts[link.dependent])), link.label)
        for link in doc._.relations or ()
    }


def score_toxicity(examples: Iterable[Example]) -> dict[str, Any]:
    """ROC AUC by label, None where only one class occurs, and 1 less the mean squared error.

    The second goes on rising once the order is right, so it is the one that picks a checkpoint.
    """
    errors = []
    curves = {label: ROCAUCScore() for label in LABELS}
    for example in examples:
        scores, gold = example.predicted._.toxicity or {}, example.reference.cats
        for label in curves.keys() & gold.keys() & scores.keys():
            curves[label].score_set(scores[label], int(gold[label] >= 0.5))
            errors.append((scores[label] - gold[label]) ** 2)
    by_label = {name: float(auc.score) if auc.is_binary() else None for name, auc in curves.items()}
    return {
        # Rounded, so that ever smaller gains do not keep a finished run going.
        "toxicity_fit": round(1 - fmean(errors), 3) if errors else None,
        "toxicity_auc": by_label["toxicity"],
        "toxicity_auc_per_label": by_label,
    }
