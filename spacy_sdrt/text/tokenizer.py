"""Keeps spaCy's tokenizer linear in time."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.language import Language

LONG_RUN = 500


def keep_long_runs_whole(nlp: "Language") -> None:
    """Make one token of `LONG_RUN` characters without a space.

    spaCy strips one mark at a time and searches the rest again, which is quadratic in a
    run of exclamation marks or emoji. The networks still read every piece of the run.
    """
    if getattr(nlp.tokenizer, "token_match", True) is None:
        nlp.tokenizer.token_match = re.compile(rf"\S{{{LONG_RUN}}}").match  # type: ignore[union-attr]
