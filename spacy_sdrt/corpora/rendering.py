"""Discourse corpora as Records, written out in the ways that real text comes."""

from random import Random

from ..discourse.relations import ATTRIBUTION, Relation
from ..records import Part, Record, turns_record
from .gum import Document, Word
from .stac import Dialogue

STYLES = ("natural", "tokens", "chat", "list", "wrapped")
_LINE_LENGTH = 72


def render(document: Document, style: str = "natural", chance: Random | None = None) -> Record:
    """`tokens` has a space between all tokens and no line breaks, as DISRPT's files do."""
    chance = chance or Random(0)
    marker = chance.choice(["\n", "\n- ", "\n* ", "\n\n", "\n1. "])
    text, starts = "", []
    for unit in document.units:
        for index, word in enumerate(unit):
            if style == "chat" and index and word.text in ".," and chance.random() < 0.7:
                continue
            gap = _gap(word, style, marker, len(text) - text.rfind("\n")) if text else ""
            if index == 0:
                starts.append(len(text) + len(gap) - len(gap.lstrip()))
            text += gap + (word.text.lower() if style == "chat" else word.text)
    return Record(text, units=starts, relations=list(document.relations))


def _gap(word: Word, style: str, marker: str, column: int) -> str:
    if style in ("tokens", "chat"):
        return " " if style == "tokens" or word.gap else ""
    if style == "list" and word.starts_sentence:
        return marker
    if style == "wrapped" and word.gap:
        return "\n\n" if word.gap == "\n" else "\n" if column > _LINE_LENGTH else " "
    return word.gap


def excerpt(document: Document, start: int, end: int) -> Document:
    relations = [
        Relation(link.head - start, link.dependent - start, link.label)
        for link in document.relations
        if start <= link.head < end and start <= link.dependent < end
    ]
    return Document(document.units[start:end], relations)


def sentence_starts(document: Document) -> list[int]:
    return [index for index, unit in enumerate(document.units) if unit[0].starts_sentence]


def reported_speech(document: Document) -> list[Record]:
    """The sentences that attribute something to a third person, with the two sides' stances."""
    starts, records = sentence_starts(document), []
    for start, end in zip(starts, [*starts[1:], len(document.units)], strict=True):
        sentence = excerpt(document, start, end)
        record = render(sentence)
        bounds = [*(record.units or ()), len(record.text)]
        parts = [
            Part(bounds[unit], bounds[unit + 1], {}, stance)
            for link in sentence.relations
            if link.label == ATTRIBUTION
            and not {"i", "we", "you"} & {word.text.lower() for word in sentence.units[link.head]}
            for unit, stance in ((link.head, "asserted"), (link.dependent, "reported"))
        ]
        if parts:
            records.append(Record(record.text, {"toxicity": 0.0}, parts))
    return records


def render_dialogue(dialogue: Dialogue) -> Record:
    record = turns_record(dialogue.turns)
    record.relations = list(dialogue.relations)
    return record


def render_log(dialogue: Dialogue, chance: Random) -> Record:
    """A dialogue of units as plain text, in which a speaker's units mostly share a line."""
    label = chance.choices(["{}: ", "<{}> "], [5, 1])[0]
    text, starts, previous = "", [], None
    for speaker, unit in dialogue.turns:
        goes_on = speaker == previous and chance.random() < 0.85
        text += " " if goes_on else "\n" if text else ""
        starts.append(len(text))
        text += unit if goes_on else label.format(speaker) + unit
        previous = speaker
    return Record(text, units=starts, relations=list(dialogue.relations))


def as_dialogue(document: Document, chance: Random) -> Dialogue:
    """Prose with each unit as a turn, and its sentences shared out among speakers.

    Molweni's speakers hardly ever attach to their own turns, which is not so of chat at large.
    """
    speakers = [f"user{number}" for number in chance.sample(range(100), 3)]
    style, speaker, turns = chance.choice(["natural", "chat"]), speakers[0], []
    for unit in document.units:
        if unit[0].starts_sentence and chance.random() < 0.6:
            speaker = chance.choice(speakers)
        turns.append((speaker, render(Document([unit], []), style, chance).text))
    return Dialogue(turns, document.relations)
