"""Which groups each segment is about, and so which groups a text attacks."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from . import grammar
from .mentions import Mention
from .terms import Terms

PRONOUN_REACH = 3  # sentences back to a mention, or to the last pronoun that stood for it
_SENTENCE_END = re.compile(r"[.!?][\"'”’)]*\s|\n")
_PRONOUN = re.compile(
    r"\b(?:(?P<plural>they|them|their|theirs|themselves|(?:these|those|such) people)"
    r"|(?P<female>she|her|hers|herself)|(?P<male>he|him|his|himself))\b",
    re.IGNORECASE,
)
_IRREGULAR_PLURALS = ("people", "men", "children", "community", "folk")


def find_targets(
    text: str,
    mentions: Sequence[Mention],
    segments: Sequence[tuple[int, float]],
    terms: Terms,
) -> dict[str, float]:
    """For each group, the highest score of a segment about it, given segments' starts and scores.

    A segment is about the groups that it names or has a pronoun for. One with neither is about
    those of its sentence, as the end of "Muslims, | who live here, | are a plague".
    """
    stops = [found.end() for found in _SENTENCE_END.finditer(text)]
    starts = [start for start, _ in segments]
    by_segment: dict[int, set[str]] = defaultdict(set)
    by_sentence: dict[int, set[str]] = defaultdict(set)
    for offset, groups in _references(text, mentions, stops, starts, terms):
        by_segment[bisect_right(starts, offset) - 1] |= groups
        by_sentence[bisect_right(stops, offset)] |= groups
    targets = {mention.group: 0.0 for mention in mentions}
    for index, (start, score) in enumerate(segments):
        for group in by_segment.get(index) or by_sentence[bisect_right(stops, start)]:
            targets[group] = max(targets[group], score)
    return dict(sorted(targets.items(), key=lambda item: -item[1]))


def _references(
    text: str, mentions: Sequence[Mention], stops: list[int], starts: list[int], terms: Terms
) -> Iterator[tuple[int, set[str]]]:
    """The offset and groups of each mention, and of each pronoun that agrees with one."""
    pronouns = list(_PRONOUN.finditer(text))
    offsets = [found.start() for found in pronouns]
    # For each kind of pronoun: its antecedent's groups and segment, and the sentence of last use.
    latest: dict[str, tuple[set[str], int, int]] = {}
    for mention, following in zip(mentions, [*mentions[1:], None], strict=True):
        yield mention.start, {mention.group}
        segment = bisect_right(starts, mention.start)
        for kind in _pronoun_kinds(text, mention, terms):
            beside = latest[kind][0] if kind in latest and latest[kind][1] == segment else set()
            latest[kind] = beside | {mention.group}, segment, bisect_right(stops, mention.start)
        last = bisect_left(offsets, following.start) if following else None
        for found in pronouns[bisect_left(offsets, mention.end) : last]:
            kind, sentence = str(found.lastgroup), bisect_right(stops, found.start())
            if kind in latest and sentence - latest[kind][2] <= PRONOUN_REACH:
                latest[kind] = *latest[kind][:2], sentence
                yield found.start(), latest[kind][0]


def _pronoun_kinds(text: str, mention: Mention, terms: Terms) -> list[str]:
    noun = grammar.word_after(text, mention.end)
    has_plural_noun = noun.endswith(("s", *_IRREGULAR_PLURALS))
    if mention.form in ("plural", "concept") or (mention.form == "adjective" and has_plural_noun):
        return ["plural"]
    gender = terms.groups[mention.group].gender
    singular = [gender] if gender else list(grammar.PRONOUNS)
    return [*singular, "plural"] if mention.form == "predicate" else singular
