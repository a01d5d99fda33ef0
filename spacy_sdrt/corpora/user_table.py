"""A user's own table of texts and labels."""

from pathlib import Path

from ..fairness.columns import parse_share
from ..files import read_rows
from ..labels import LABELS
from ..records import Record
from ..scorers.names import our_label


def read_labelled(table: Path, text_column: str) -> list[Record]:
    """One Record for each row. An empty cell is a label that is not known, and teaches nothing."""
    records = []
    for row in read_rows(table, text_column=text_column):
        if row.problem:
            raise ValueError(row.complaint)
        labels: dict[str, float] = {}
        for column, cell in row.values.items():
            if (label := our_label(column)) is None:
                continue
            try:
                value = parse_share(cell)
            except ValueError as error:
                raise ValueError(f"{row.place}, column {column!r}: {error}") from None
            if value is not None:
                labels[label] = max(value, labels.get(label, 0.0))
        records.append(Record(row[text_column], _implied(labels)))
    if not any(record.labels for record in records):
        raise ValueError(f"{table} has no labels. Name a column as one of: {', '.join(LABELS)}.")
    return records


def _implied(labels: dict[str, float]) -> dict[str, float]:
    """`toxicity` is the highest label, so it and the others say something about each other."""
    if labels.get("toxicity") == 0:
        return dict.fromkeys(LABELS, 0.0) | labels
    if "toxicity" not in labels and max(labels.values(), default=0) >= 0.5:
        return labels | {"toxicity": max(labels.values())}
    return labels
