"""The results of `sdrt_semantics` and the shape of the graph, as plain values."""

from typing import TYPE_CHECKING

from ..display.meaning import final_frontier
from ..files.rows import Record

if TYPE_CHECKING:
    from spacy.tokens import Doc

KEYS = ("drs", "predicates", "pronouns", "clarifications", "complex_units", "right_frontier")
COLUMNS = ("pronouns", "questions", "drs")


def describe_meaning(doc: "Doc") -> Record:
    """A value for each of KEYS."""
    from ..discourse.drs import span_to_dict

    drs = doc._.drs
    return {
        "drs": drs.to_dict() | {"nltk": drs.to_nltk()},
        "predicates": [predicate.to_dict() for predicate in doc._.predicates],
        "pronouns": [
            {
                **span_to_dict(doc[at : at + 1]),
                "antecedent": antecedent and span_to_dict(antecedent),
            }
            for at, antecedent in doc._.antecedents.items()
        ],
        "clarifications": [question.to_dict() for question in doc._.clarifications],
        "complex_units": [unit._asdict() for unit in doc._.complex_units],
        "right_frontier": final_frontier(doc),
    }


def summarise_meaning(result: Record) -> Record:
    """A text for each of COLUMNS."""
    if result["drs"] is None:
        return dict.fromkeys(COLUMNS)
    resolved = (pronoun for pronoun in result["pronouns"] if pronoun["antecedent"])
    return {
        "pronouns": "; ".join(f"{one['text']}: {one['antecedent']['text']}" for one in resolved),
        "questions": " ".join(question["question"] for question in result["clarifications"]),
        "drs": result["drs"]["nltk"],
    }
