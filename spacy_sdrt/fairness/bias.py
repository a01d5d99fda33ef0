"""`doc._.bias`: built on each access from the plain values that `bias_auditor` stores."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from spacy.tokens import Doc, Span

from ..extensions import store, stored
from .counterfactuals import Swap
from .mentions import Mention
from .swaps import Edit, apply_edits


@dataclass(frozen=True, eq=False)
class _Record(Mapping[str, Any]):
    """Fields that read as `record.name` and as `record["name"]`."""

    def __getitem__(self, name: str) -> Any:
        if name not in list(self):
            raise KeyError(name)
        return getattr(self, name)

    def __iter__(self) -> Iterator[str]:
        return (field.name for field in fields(self))

    def __len__(self) -> int:
        return len(fields(self))


@dataclass(frozen=True, eq=False)
class Counterfactual(_Record):
    """The text with group `target` in place of `source`, and its toxicity.

    `target` is None where no group fitted the grammar, and the text names no group in its place.
    """

    source: str
    target: str | None
    text: str
    score: float


@dataclass(frozen=True, eq=False)
class Bias(_Record):
    """`skipped` lists the groups that `max_swaps` left without a counterfactual."""

    mentions: list[Span]
    targets: dict[str, float]
    counterfactuals: list[Counterfactual]
    gap: float
    skipped: list[str]

    def to_dict(self) -> dict[str, Any]:
        """Plain values. A mention's `start` and `end` are character offsets."""
        return {
            **self,
            "mentions": [
                {"text": s.text, "start": s.start_char, "end": s.end_char, "group": s.label_}
                for s in self.mentions
            ],
            "counterfactuals": [dict(counterfactual) for counterfactual in self.counterfactuals],
        }


def write_bias(
    doc: Doc,
    score: float,
    mentions: Sequence[Mention],
    targets: dict[str, float],
    swaps: Sequence[tuple[Swap, float]],
    skipped: list[str],
) -> None:
    """Store the result. A counterfactual is kept as its edits, not as a copy of the text."""
    scores = [score, *(swapped for _, swapped in swaps)]
    values = {
        "mentions": [[mention.start, mention.end, mention.group] for mention in mentions],
        "targets": targets,
        "counterfactuals": [
            [swap.source, swap.target, [list(edit) for edit in swap.edits], swapped]
            for swap, swapped in swaps
        ],
        "gap": max(scores) - min(scores),
        "skipped": skipped,
    }
    store(doc, "bias", values)


def read_bias(doc: Doc) -> Bias | None:
    """The auditor's result, or None for a Doc that has not been through it."""
    values = stored(doc, "bias")
    if values is None:
        return None
    text = doc.text if values["counterfactuals"] else ""
    spans = [
        doc.char_span(start, end, group, alignment_mode="expand")
        for start, end, group in values["mentions"]
    ]
    return Bias(
        mentions=[span for span in spans if span is not None],
        targets=dict(values["targets"]),
        counterfactuals=[
            Counterfactual(source, target, apply_edits(text, map(Edit._make, edits)), score)
            for source, target, edits, score in values["counterfactuals"]
        ],
        gap=values["gap"],
        skipped=list(values["skipped"]),
    )
