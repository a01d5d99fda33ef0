"""The `Doc._` and `Span._` attributes.

Only plain values are stored, so results survive DocBin and `n_process`; getters build the objects.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span

from .discourse.complex_units import ComplexUnit, complex_units
from .discourse.relations import Relation

SEGMENTS_KEY = "sdrt_segments"
UNITS_KEY = "sdrt_units"
TOXIC_KEY = "toxic"
FORMAT_VERSION = 1
_STORE_KEY = "spacy_sdrt"


def store(doc: Doc, name: str, value: Any) -> None:
    """Keep a plain value (numbers, strings, lists, dicts) on the Doc."""
    doc.user_data.setdefault(_STORE_KEY, {"format": FORMAT_VERSION})[name] = value


def stored(doc: Doc, name: str) -> Any:
    """The value kept by `store`, or None. A DocBin turns its lists into tuples."""
    values = doc.user_data.get(_STORE_KEY)
    if values is None:
        return None
    if values["format"] > FORMAT_VERSION:
        raise ValueError(
            f"This Doc holds results in format {values['format']}, and this spacy-sdrt reads up "
            f"to format {FORMAT_VERSION}. Upgrade spacy-sdrt."
        )
    return values.get(name)


def _get_segments(doc: Doc) -> list[Span] | None:
    return list(doc.spans[SEGMENTS_KEY]) if SEGMENTS_KEY in doc.spans else None


def _get_relations(doc: Doc) -> list[Relation] | None:
    rows = stored(doc, "relations")
    return None if rows is None else [Relation(*row) for row in rows]


def _set_relations(doc: Doc, relations: Iterable[Relation]) -> None:
    store(doc, "relations", [list(relation) for relation in relations])


def _get_complex_units(doc: Doc) -> list[ComplexUnit] | None:
    relations = _get_relations(doc)
    return None if relations is None else complex_units(relations)


def _get_attention(doc: Doc) -> list[float] | None:
    weights = stored(doc, "attention")
    return None if weights is None else list(weights)


def _get_language_supported(doc: Doc) -> bool:
    from .text.language import is_supported

    return is_supported(doc.text, doc.lang_)


def _get_bias(doc: Doc) -> Any:
    from .fairness.bias import read_bias

    return read_bias(doc)


def _get_meaning(name: str, doc: Doc) -> Any:
    from .semantics.results import READERS

    return READERS[name](doc)


def register_extensions() -> None:
    """Register each attribute, unless another package has taken its name."""
    extensions: list[tuple[Any, str, dict[str, Any]]] = [
        (Doc, "segments", {"getter": _get_segments}),
        (Doc, "relations", {"getter": _get_relations, "setter": _set_relations}),
        (Doc, "complex_units", {"getter": _get_complex_units}),
        (Doc, "attention", {"getter": _get_attention}),
        (Doc, "toxicity", {"default": None}),
        (Doc, "agreement", {"default": None}),
        (Doc, "language_supported", {"getter": _get_language_supported}),
        (Doc, "bias", {"getter": _get_bias}),
        (Span, "toxicity", {"default": None}),
        (Span, "stance", {"default": None}),
    ]
    for name in ("drs", "predicates", "readings", "mentions", "antecedents", "clarifications"):
        extensions.append((Doc, name, {"getter": partial(_get_meaning, name)}))
    for owner, name, settings in extensions:
        if not owner.has_extension(name):
            owner.set_extension(name, **settings)
