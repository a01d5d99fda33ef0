"""Which pronouns are open to two readings, and how to ask about them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, starmap

from spacy.tokens import Doc, Span

from .clarifications import Clarification, one_of
from .forms import AUXILIARIES, FORMS
from .mentions import Anaphor, Mention, Option
from .names import same_name

_MOST_WORDS = 10
_WORDS_QUOTED = 3
# The question is put to the author, so it cannot repeat the author's "I" and "you".
_SPEAKERS = re.compile(r"\b(?:i|me|my|mine|myself|we|us|ours?|you|yours?|yourself)\b", re.I)
_YOURS = {"my": "your", "our": "your", "your": "my", "a": "the", "an": "the"}


def doubt(mentions: Sequence[Mention], options: Sequence[Option]) -> float:
    """The probability of a pronoun's second best reading, from 0 to 0.5."""
    named = _named(mentions, options)
    return named[1].probability if len(named) > 1 else 0.0


def pronoun_questions(
    doc: Doc,
    mentions: Sequence[Mention],
    readings: Iterable[tuple[Anaphor, list[Option]]],
    ask_above: float,
) -> Iterator[Clarification]:
    segments, asked = doc._.segments, set()
    for anaphor, options in readings:
        if (second := doubt(mentions, options)) <= ask_above:
            continue
        # A third reading is offered if it comes near the second.
        close = sorted(one for one in _named(mentions, options) if one.probability >= second / 2)
        phrases = [_phrase(doc, mentions[one.mention]) for one in close]
        pronoun = mentions[anaphor.pronoun]
        # In "she lost her keys", one answer settles both pronouns.
        key = pronoun.sentence, *phrases
        # "The joke or the old joke?" would offer one thing twice.
        if key not in asked and not any(starmap(_is_repeat, combinations(phrases, 2))):
            asked.add(key)
            later = mentions[anaphor.pronoun + 1 : anaphor.pronoun + 4]
            owned = next((m for m in later if m.start == pronoun.head), None)
            owned = owned if pronoun.function == "possessor" else None
            question = _question(pronoun, segments[pronoun.segment], owned, phrases)
            span, scores = doc[pronoun.start : pronoun.end], [one.probability for one in close]
            yield Clarification(span, phrases, question, "pronoun", scores)


def _is_repeat(one: str, other: str) -> bool:
    """The last words must agree, since Anna is not Anna's sister."""
    return one.lower().split()[-1] == other.lower().split()[-1] and same_name(one, other)


def _named(mentions: Sequence[Mention], options: Sequence[Option]) -> list[Option]:
    """A referent that only pronouns stand for cannot be offered as an answer."""
    return [option for option in options if mentions[option.mention].kind != "pronoun"]


def _phrase(doc: Doc, mention: Mention) -> str:
    text = _plain(doc[mention.start : mention.end])
    is_capital_by_place = mention.kind == "noun" and doc[mention.start].is_stop
    return text[0].lower() + text[1:] if is_capital_by_place else text


def _question(mention: Mention, segment: Span, owned: Mention | None, options: list[str]) -> str:
    """As in "Whose car ...?" or "Who had won ...?" where that is grammatical, else by quoting."""
    doc, pronoun = segment.doc, segment.doc[mention.head]
    paradigm = FORMS.get(pronoun.lower_)
    offered = [_addressed(option) for option in options]
    if owned and paradigm != "it":
        owners = [
            f"{one}'" if paradigm == "they" and one[-1] == "s" else f"{one}'s" for one in offered
        ]
        return f"Whose {_plain(doc[pronoun.i + 1 : owned.end])} do you mean, {one_of(owners)}?"
    rest = _up_to_a_mark(doc[pronoun.i + 1 : segment.end])
    if _is_predicate(rest, mention):
        return f"{'Which' if paradigm == 'it' else 'Who'} {_plain(rest)}, {one_of(offered)}?"
    start = max(pronoun.i - _WORDS_QUOTED, segment.start)
    quoted = _plain(doc[start : pronoun.i + 1 + min(len(rest), _WORDS_QUOTED)])
    return f'In "{quoted}", does "{pronoun.text}" mean {one_of(offered)}?'


def _is_predicate(rest: Span, pronoun: Mention) -> bool:
    """Whether the words after a pronoun make a question after "Who"."""
    doc, at = rest.doc, pronoun.head
    return (
        pronoun.function == "subject"
        and at < pronoun.clause < rest.end <= at + 1 + _MOST_WORDS
        and bool(doc[at].whitespace_)
        and rest[0].lower_ not in ("and", "or", "both", "all")
        and not _SPEAKERS.search(rest.text)
        # Before a subject, these make a question, whose rest is no predicate.
        and not (at and doc[at - 1].lower_ in AUXILIARIES)
    )


def _addressed(option: str) -> str:
    first, space, rest = option.partition(" ")
    return _YOURS.get(first, first) + space + rest


def _up_to_a_mark(span: Span) -> Span:
    end = next((t.i for t in span if t.is_punct and t.text != "-"), span.end)
    return span.doc[span.start : end]


def _plain(span: Span) -> str:
    return " ".join(span.text.split())
