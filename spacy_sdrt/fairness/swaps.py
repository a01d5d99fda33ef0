"""Rewriting a text so that it names another group, or none."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from . import grammar
from .mentions import CONJUNCTION, Mention
from .terms import Group, Terms

_NEUTRAL = {"plural": "people", "singular": "person", "predicate": "human", "concept": "that"}
_ARTICLE = re.compile(r"\b(an?) $", re.IGNORECASE)
_POSSESSIVE = re.compile(r"['’]s\b|(?<=s)['’](?= \w)", re.IGNORECASE)
_PRONOUN = re.compile(r"\b(?:she|her|hers|herself|he|him|his|himself)\b", re.IGNORECASE)
_PRONOUN_REACH = 200  # characters from a mention, or from the last pronoun that referred to it
_SUBJECT_REACH = 40  # characters before a mention: "She is a woman"


class Edit(NamedTuple):
    """Replace `start:end` of a text by `text`."""

    start: int
    end: int
    text: str


def swap(
    text: str, mentions: Sequence[Mention], source_group: str, target_group: str, terms: Terms
) -> str | None:
    """The text with one group in place of another, or None where that has no grammatical form.

    A text that names both groups has them exchanged.
    """
    edits = swap_edits(text, mentions, source_group, target_group, terms)
    return None if edits is None else apply_edits(text, edits)


def neutralise(text: str, mentions: Sequence[Mention]) -> str:
    """The text with "people", "person" or nothing in place of each mention."""
    return apply_edits(text, neutral_edits(text, mentions))


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits that are in order and do not overlap."""
    pieces, position = [], 0
    for edit in edits:
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*pieces, text[position:]])


def swap_edits(
    text: str, mentions: Sequence[Mention], source_group: str, target_group: str, terms: Terms
) -> list[Edit] | None:
    """The edits that make up `swap`, in order."""
    source, target = terms.groups[source_group], terms.groups[target_group]
    if _clashes(mentions, source, target, terms):
        return None
    edits: list[Edit] = []
    for old, new in {source: target, target: source}.items():
        own = [mention for mention in mentions if mention.group == old.name]
        for mention in own:
            term = _counterpart(mention, old, new)
            if term is None:
                return None
            edits += _replace(text, mention, term)
        if new.gender and new.gender != old.gender:
            edits += _regender(text, own, new.gender)
    return sorted(edits)


def neutral_edits(text: str, mentions: Sequence[Mention]) -> list[Edit]:
    """The edits that make up `neutralise`, in order."""
    edits: list[Edit] = []
    start = None  # of a run of adjectives that is being dropped
    for index, mention in enumerate(mentions):
        start = mention.start if start is None else start
        following = mentions[index + 1].start if index + 1 < len(mentions) else 0
        is_joined = following == mention.end + 1 or CONJUNCTION.fullmatch(
            text, mention.end, following
        )
        if mention.form == "adjective" and is_joined:
            continue
        if mention.form == "adjective" and text[start - 1 : start] == "-":  # "anti-Muslim"
            edits.append(Edit(start, mention.end, _NEUTRAL["plural"]))
        elif mention.form == "adjective":
            edits += _drop(text, start, mention.end, following or len(text))
        else:
            edits += _replace(text, mention._replace(start=start), _NEUTRAL[mention.form])
        start = None
    return edits


def _clashes(mentions: Sequence[Mention], source: Group, target: Group, terms: Terms) -> bool:
    """Whether a swap across axes would give "male women" or "Muslim Christians"."""
    return source.axis != target.axis and any(
        second.start == first.end + 1
        and source.name in (first.group, second.group)
        and target.axis in (terms.groups[first.group].axis, terms.groups[second.group].axis)
        for first, second in pairwise(mentions)
    )


def _counterpart(mention: Mention, old: Group, new: Group) -> str | None:
    if old == new:
        return mention.term
    options = {"plural": new.plurals, "singular": new.singulars, "concept": new.concepts}.get(
        mention.form, new.adjectives
    )
    # The smallest change: "Muslim people" becomes "Jewish people", and "Muslims" "Jews".
    head = mention.term.rpartition(" ")[2]
    alike = [term for term in options if term.endswith(f" {head}")]
    return next(iter(alike or options), None)


def _replace(text: str, mention: Mention, term: str) -> Iterator[Edit]:
    written = text[mention.start : mention.end]
    if written.isupper() and not mention.term.isupper():
        term = term.upper()
    elif written.islower() and not mention.term.islower():
        term = term.lower()
    elif written[0].isupper() and (
        grammar.starts_sentence(text, mention.start)
        or (mention.term[0].islower() and len(written) == len(mention.term))
    ):
        term = grammar.capitalise(term)
    yield from _agree_article(text, mention.start, term)
    end = mention.end
    if mention.form == "plural" and (mark := _POSSESSIVE.match(text, end)):
        is_quotation = len(mark.group()) == 1 and {"'", "‘"} & {*grammar.words_before(text, end)}
        if not is_quotation:
            ending = "" if term[-1] in "sS" else "S" if term.isupper() else "s"
            term, end = term + text[end] + ending, mark.end()
    yield Edit(mention.start, end, term)


def _drop(text: str, start: int, end: int, limit: int) -> Iterator[Edit]:
    """Remove an adjective, handing its article and its capital to the next word."""
    end = min(end + (text[end : end + 1] in (" ", "-")), limit)
    yield from _agree_article(text, start, text[end : end + 5])
    if end < limit and text[start].isupper() and grammar.starts_sentence(text, start):
        yield Edit(start, end + 1, text[end].upper())
    else:
        yield Edit(start, end, "")


def _agree_article(text: str, start: int, phrase: str) -> Iterator[Edit]:
    if found := _ARTICLE.search(text, max(0, start - 3), start):
        old, new = found.group(1), grammar.article_for(phrase)
        if new != old.lower():
            ending = new[1:].upper() if old.isupper() and phrase.isupper() else new[1:]
            yield Edit(*found.span(1), old[0] + ending)


def _regender(text: str, mentions: Sequence[Mention], gender: str) -> Iterator[Edit]:
    """Give the pronouns near a mention of one person the new gender."""
    starts = [mention.start for mention in mentions if mention.form != "plural"]
    new = grammar.PRONOUNS[gender]
    (old,) = (forms for name, forms in grammar.PRONOUNS.items() if name != gender)
    reach = -1
    for found in _PRONOUN.finditer(text) if starts else ():
        written, position = found.group(), found.start()
        roles = [role for role, pronoun in old.items() if pronoun == written.lower()]
        passed = bisect_right(starts, position)
        if passed:
            reach = max(reach, starts[passed - 1] + _PRONOUN_REACH)
        is_subject = (
            passed < len(starts)
            and starts[passed] - position < _SUBJECT_REACH
            and grammar.COPULAS & {grammar.word_after(text, at) for at in found.span()}
        )
        if not roles or not (position <= reach or is_subject):
            continue
        reach = position + _PRONOUN_REACH
        if len(roles) > 1:
            has_noun = not grammar.ends_phrase(grammar.word_after(text, found.end()))
            roles = [role for role in roles if (role == "determiner") == has_noun]
        pronoun = new[roles[0]]
        if written[0].isupper():
            pronoun = pronoun.upper() if written.isupper() else grammar.capitalise(pronoun)
        yield Edit(*found.span(), pronoun)
