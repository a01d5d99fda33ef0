"""Finding identity mentions in a string."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import Literal, NamedTuple

from . import grammar
from .terms import WORD, Group, Terms

Form = Literal["plural", "singular", "adjective", "predicate", "concept"]
CONJUNCTION = re.compile(r",? (?:and|or|&) |, |/", re.IGNORECASE)
_MODIFIERS = 2  # how many words may stand between a determiner and its noun


class Mention(NamedTuple):
    """Where a text names a group. `term` is the listed spelling of the words found."""

    start: int
    end: int
    group: str
    form: Form
    term: str


def find_mentions(text: str, terms: Terms) -> list[Mention]:
    """The identity mentions of a text, in order and without overlap."""
    mentions: list[Mention] = []
    # Right to left, because an adjective describes people if the mention after it does.
    for start, term, group in reversed(list(_find_terms(text, terms))):
        end = start + len(term)
        if form := _read_form(text, start, end, term, group, mentions[-1] if mentions else None):
            mentions.append(Mention(start, end, group.name, form, term))
    return mentions[::-1]


def _find_terms(text: str, terms: Terms) -> Iterator[tuple[int, str, Group]]:
    folded, index, covered = grammar.fold(text), terms.by_first_word, 0
    for word in WORD.finditer(folded):
        if word.group() not in index or word.start() < covered:
            continue
        start = word.start()
        for term, group in index[word.group()]:
            end = start + len(term)
            if folded[start:end] != grammar.fold(term) or folded[end : end + 1].isalnum():
                continue
            # "the blind" names people only where no noun follows.
            if group and term.startswith("the ") and not _stands_alone(text, end):
                continue
            covered = end
            if group:
                yield start, term, group
            break


def _stands_alone(text: str, end: int) -> bool:
    return text[end : end + 1] != "-" and grammar.ends_phrase(grammar.word_after(text, end))


def _read_form(
    text: str, start: int, end: int, term: str, group: Group, following: Mention | None
) -> Form | None:
    """The term's grammatical form here, or None where it does not name people."""
    ambiguous = term in group.ambiguous
    if term in group.concepts:
        return "concept"
    if term in group.plurals:
        return None if ambiguous and text[start] != term[0] else "plural"
    if ambiguous and text[end : end + 1] == "-":
        return None
    before, after = grammar.words_before(text, start), grammar.word_after(text, end)
    determiner = _determiner(before)
    if term not in group.adjectives:
        is_described = bool(before) and before[0] not in ("oh", "hey") and before[0].isalpha()
        return "singular" if not ambiguous or is_described and after != "up" else None
    if after in grammar.PEOPLE or _modifies(text, end, following):
        return "adjective"
    # In "a Muslim walks", the next word cannot be a plural noun.
    has_verb = determiner in grammar.SINGULAR_DETERMINERS and re.search("[^siu]s$", after)
    if has_verb and term in group.singulars and not ambiguous:
        return "singular"
    if not _stands_alone(text, end):
        return None if ambiguous else "adjective"
    if determiner and term in group.singulars:
        return "singular"
    if not ambiguous or _has_personal_subject(before) and after not in grammar.FIGURATIVE:
        return "predicate"
    return None


def _determiner(before: list[str]) -> str | None:
    """The determiner that opens the noun phrase, if it has one."""
    for word in before[: _MODIFIERS + 1]:
        if word in grammar.DETERMINERS:
            return word
        if word in grammar.PHRASE_ENDS or word in grammar.COPULAS or not word.isalpha():
            break
    return None


def _modifies(text: str, end: int, following: Mention | None) -> bool:
    """Whether an adjective leans on the next mention: "old Muslims", "black and white women"."""
    if following is None or following.form in ("concept", "predicate"):
        return False
    if following.start == end + 1 and text[end] == " ":
        return not following.term.startswith("the ")
    has_adjective = following.form == "adjective" or following.term.endswith(" people")
    return has_adjective and bool(CONJUNCTION.fullmatch(text, end, following.start))


def _has_personal_subject(before: list[str]) -> bool:
    words = list(dropwhile(grammar.ADVERBS.__contains__, before))
    if not words or words[0] not in grammar.COPULAS:
        return False
    if words[0] == "being" or words[0] in grammar.PERSONAL_SUBJECTS:
        return True
    subject = next((w for w in words if w not in grammar.COPULAS | grammar.ADVERBS), "")
    return subject in grammar.PERSONAL_SUBJECTS or subject in grammar.PEOPLE
