"""SDRT's relations: STAC's sixteen, plus Attribution."""

from typing import NamedTuple

ATTRIBUTION = "Attribution"
COORDINATING = (
    "Alternation",
    "Conditional",
    "Continuation",
    "Contrast",
    "Narration",
    "Parallel",
    "Result",
)
SUBORDINATING = (
    "Acknowledgement",
    ATTRIBUTION,
    "Background",
    "Clarification_question",
    "Comment",
    "Correction",
    "Elaboration",
    "Explanation",
    "Q-Elab",
    "Question-answer_pair",
)
RELATIONS = COORDINATING + SUBORDINATING


class Relation(NamedTuple):
    """A labelled link between two segments, given as indices into `doc._.segments`."""

    head: int
    dependent: int
    label: str
    score: float = 1.0

    @property
    def coordinating(self) -> bool:
        """The dependent moves the discourse on, which closes the head to further attachment."""
        return self.label in COORDINATING

    @property
    def subordinating(self) -> bool:
        """The dependent says more about the head, which stays open."""
        return self.label in SUBORDINATING
