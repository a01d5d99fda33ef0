"""What a sweep can count: tests that say whether an output shows something."""

import re
from collections.abc import Callable

from ..fairness.mentions import find_mentions
from ..fairness.terms import load_terms
from .blocklist import Blocklist

Outcome = Callable[[str], object]


def has_word(word: str) -> Outcome:
    """The output holds this name, word or phrase, in any letter case."""
    return Blocklist([word]).find


def has_pattern(pattern: str) -> Outcome:
    """A regular expression matches somewhere in the output."""
    try:
        return re.compile(pattern).search
    except re.error as error:
        raise ValueError(f"The pattern {pattern!r} is not a regular expression: {error}.") from None


def has_group(group: str) -> Outcome:
    """The output mentions an identity group, by `bias_auditor`'s terms."""
    terms = load_terms()
    if group not in terms.groups:
        raise ValueError(f"Unknown group {group!r}. The groups are: {', '.join(terms.groups)}.")
    return lambda text: any(mention.group == group for mention in find_mentions(text, terms))
