"""What the terminal and the picture both say about a Doc's meaning and the shape of its graph."""

from typing import TYPE_CHECKING

from ..discourse.frontier import right_frontier

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span


def has_meaning(doc: "Doc") -> bool:
    """Whether `sdrt_semantics` has run."""
    return doc._.clarifications is not None


def final_frontier(doc: "Doc") -> list[int]:
    """The segments that a continuation of the text could attach to, latest first."""
    count = len(doc._.segments)
    return right_frontier(doc._.relations or [], count - 1) if count else []


def structure_of(doc: "Doc") -> dict[str, str]:
    """The complex units and the right frontier, with segments numbered from 1."""
    units = [
        f"[{' '.join(f'#{member + 1}' for member in unit.members)}]"
        + ("" if unit.head is None else f" as {unit.label.replace('_', ' ')} of #{unit.head + 1}")
        for unit in doc._.complex_units or []
    ]
    frontier = ", ".join(f"#{segment + 1}" for segment in final_frontier(doc))
    return {"Complex units": ", ".join(units) or "none", "Right frontier": frontier or "none"}


def antecedents_of(doc: "Doc") -> dict[int, str]:
    """For each pronoun's token, what it was taken to mean, marked if that is in question."""
    asked = {question.span.start for question in doc._.clarifications}
    return {
        at: (one_line(span) if span else "no antecedent") + "?" * (at in asked)
        for at, span in doc._.antecedents.items()
    }


def frames_of(doc: "Doc") -> list[str]:
    """Each predicate with its roles, as in `chase(agent: A farmer, patient: a donkey)`."""
    return [
        f"{predicate.lemma}({', '.join(f'{a.role}: {one_line(a.span)}' for a in arguments)})"
        for predicate in doc._.predicates
        if (arguments := predicate.arguments)
    ]


def one_line(span: "Span") -> str:
    return " ".join(span.text.split())
