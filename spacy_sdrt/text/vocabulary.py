"""spaCy keeps every word that it has seen, so a long job would grow without end."""

from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language

MAX_WORDS = 50_000


def bounded_vocabulary(nlp: "Language") -> AbstractContextManager[Any]:
    """Once the vocabulary is full, a block whose new words are forgotten at its end.

    Docs made inside it are not valid after it, and no other thread may use `nlp` meanwhile.
    """
    return nlp.memory_zone() if len(nlp.vocab) > MAX_WORDS else nullcontext()
