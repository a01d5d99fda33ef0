"""A Doc's results as plain values, and how they join the user's own columns."""

from typing import TYPE_CHECKING, Any

from ..display.meaning import has_meaning
from ..files.rows import Record
from ..labels import LABELS
from . import meaning

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

FORMAT_VERSION = 1
PREFIX = "sdrt_"
# Given to Parquet, so that every file of a folder has the same schema even if a column is empty.
COLUMN_TYPES = {
    **{f"{PREFIX}{name}": "float64" for name in (*LABELS, "bias_gap")},
    **{f"{PREFIX}{name}": "string" for name in ("worst_segment", "toxic_words", "groups", "error")},
    f"{PREFIX}language_supported": "bool",
}
MEANING_TYPES = {f"{PREFIX}{name}": "string" for name in meaning.COLUMNS}
_RESULTS = ("toxicity", "language_supported", "segments", "relations", "tokens", "attention")


def describe(doc: "Doc") -> Record:
    """Everything that the pipeline found. What it has no pipe for is None.

    The keys of `sdrt_semantics` are there only if it has run.
    """
    relations, bias = doc._.relations, doc._.bias
    return {
        "format": FORMAT_VERSION,
        "text": doc.text,
        "toxicity": doc._.toxicity,
        "language_supported": doc._.language_supported,
        "segments": [
            {**_locate(span), "toxicity": span._.toxicity, "stance": span._.stance}
            for span in doc._.segments or []
        ],
        "relations": None if relations is None else [link._asdict() for link in relations],
        "tokens": [token.text for token in doc],
        "attention": doc._.attention,
        "toxic_spans": [_locate(span) for span in doc.spans.get("toxic", [])],
        "bias": bias and bias.to_dict(),
        **(meaning.describe_meaning(doc) if has_meaning(doc) else {}),
        "error": None,
    }


def describe_failure(error: str, *, semantics: bool = False) -> Record:
    """The same keys as `describe`, for a row that could not be analysed."""
    empty = dict.fromkeys(("text", *_RESULTS, "toxic_spans", "bias", *meaning.KEYS * semantics))
    return {"format": FORMAT_VERSION, **empty, "error": error}


def summarise(result: Record) -> Record:
    """The flat columns that a table gets for one result."""
    scored = [segment for segment in result["segments"] or [] if segment["toxicity"]]
    worst = max(scored, key=lambda segment: _overall(segment["toxicity"]), default=None)
    bias, words = result["bias"], result["toxic_spans"]
    columns = {
        **{label: (result["toxicity"] or {}).get(label) for label in LABELS},
        "language_supported": result["language_supported"],
        "worst_segment": worst and worst["text"],
        "toxic_words": None if words is None else "; ".join(span["text"] for span in words),
        "groups": bias and "; ".join(sorted({mention["group"] for mention in bias["mentions"]})),
        "bias_gap": bias and bias["gap"],
        **(meaning.summarise_meaning(result) if "drs" in result else {}),
        "error": result["error"],
    }
    return with_prefix(columns)


def _overall(scores: dict[str, float]) -> float:
    """Another scorer may lack `toxicity`."""
    return scores.get("toxicity", max(scores.values()))


def with_prefix(columns: Record) -> Record:
    """Our columns' names in a table, where users often have a `toxicity` of their own."""
    return {f"{PREFIX}{name}": value for name, value in columns.items()}


def join_columns(theirs: Record, ours: Record) -> Record:
    """The user's columns, then ours. One of theirs that has our name becomes `input_NAME`."""
    joined: dict[str, Any] = {}
    for name, value in theirs.items():
        if name in ours:
            while name in ours or name in theirs or name in joined:
                name = f"input_{name}"
        joined[name] = value
    return joined | ours


def _locate(span: "Span") -> Record:
    return {"text": span.text, "start": span.start_char, "end": span.end_char}
