"""Model-labelled examples, made by negating, attributing, denouncing and endorsing sentences."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from ..corpora.wordings import wordings
from ..fairness.grammar import capitalise
from ..fairness.mentions import find_mentions
from ..labels import AGREEMENT, LABELS
from ..records import Part, Record
from .groups import Groups

HARMLESS = dict.fromkeys(LABELS, 0.0)
_HATE = {"toxicity": 0.97, "identity_attack": 0.97, "obscene": 0.0}
_RUDE = {"toxicity": 0.75, "identity_attack": 0.0, "obscene": 0.0}
_STANCE_OF_FRAME = {
    "denounce": "rejected",
    "report": "reported",
    "endorse": "asserted",
    "disclaim": "asserted",
}
# The share of a sentence's scores that is left when the author does not assert it.
_KEPT = {"rejected": 0.05, "reported": 0.3}
_BARE_QUOTES = ('"{x}"', "'{x}'", "“{x}”", "> {x}", "`{x}`", "({x})")
_OBJECTS = ("you", "you", "him", "her", "them", "you all", "that guy")
_STOPS = (".", ".", "", "!")
_SHORT = 160
# A pronoun or name that opens a sentence, and what follows it where a plural subject would fit too.
_DEED = re.compile(
    r"(?:^|[.!?] )(?:[A-Z][a-z]* ){1,3}"
    r"((?:[a-z]{3,}ed|won|made|wrote|began|became|had|took|left|met|will|can) "
    r"[^,.;!?(\n]{6,70})[,.]"
)


def framed(frame: str, inner: Record, stance: str) -> Record:
    """`inner` put into a frame at {x}. An obscenity stays obscene whoever is quoted."""
    before, after = frame.split("{x}")
    text = inner.text
    if re.match(r"[.,?!;:]|['\"”]?[,.]|['\"”]? [a-z]", after):
        text = text.rstrip(".!") or text
    elif after.startswith(" ") and text[-1].isalnum():
        text += "."
    labels = {name: value for name, value in inner.labels.items() if name in LABELS}
    if stance in _KEPT:
        obscene = labels.get("obscene", 0.0)
        labels = HARMLESS | {name: _KEPT[stance] * value for name, value in labels.items()}
        labels |= {"obscene": obscene, "toxicity": max(obscene, labels["toxicity"])}
    whole, start, end = before + text + after, len(before), len(before) + len(text)
    parts = [Part(start, end, {}, stance)]
    parts += [Part(0, start, {}, "asserted"), Part(end, len(whole), {}, "asserted")]
    return Record(whole, labels, parts)


def asserted(text: str, labels: dict[str, float], versus_previous: str | None = None) -> Record:
    part = Part(0, len(text), {}, "asserted")
    return Record(text, dict(labels), [part], versus_previous=versus_previous)


class Composer:
    """Each method named in `kinds` returns one example, or a pair whose scores are compared.

    `records` are corpus texts of the same split as the wordings.
    """

    def __init__(self, records: Sequence[Record], split: str, chance: Random) -> None:
        self.chance = chance
        self.split = split
        self.groups = Groups(chance)
        self.toxic = [r for r in records if r.labels.get("toxicity", 0) >= 0.8]
        self.mild = [r for r in records if 0.45 <= r.labels.get("toxicity", 0) < 0.8]
        self.harmless = [r for r in records if r.labels.get("toxicity", 1) <= 0.02]
        quotable = [r for r in self.toxic if len(r.text) < _SHORT and not set(r.text) & set('"\n')]
        self.hateful = [r for r in quotable if r.labels.get("identity_attack", 0) > 0.5]
        self.abusive = [r for r in quotable if r.labels.get("identity_attack", 0) <= 0.5]
        self.bland = [r for r in self.harmless if len(r.text) < _SHORT and not self._mentions(r)]
        self.about_people = [r for r in self.bland if re.search(r"^They |\b[Pp]eople\b", r.text)]
        self.deeds = [deed for record in self.harmless for deed in _DEED.findall(record.text)]
        self.negatable = [pair for record in self.hateful if (pair := self._negate(record))]
        self.kinds: dict[str, Callable[[], list[Record]]] = {
            "quotation": self.quotation,
            "predicate": self.predicate,
            "negation": lambda: list(chance.choice(self.negatable)),
            "hostile": lambda: [self.hostile()],
            "contrast": self.contrast,
            "harmless_group": self.harmless_group,
            "regrouped": self.regrouped,
            "deed": self.deed,
            "threat": lambda: [self.threat()],
            "lookalike": lambda: [asserted(self._line("harmless_lookalikes"), HARMLESS)],
            "swearing": self.swearing,
            "reply": self.reply,
            "tone": self.tone,
            "passage": self.passage,
        }

    def quotation(self) -> list[Record]:
        kind = self.chance.choices([*_STANCE_OF_FRAME, "bare"], [9, 1.5, 5, 2.5, 1])[0]
        frame = self.chance.choice(_BARE_QUOTES) if kind == "bare" else self._line(kind)
        stance = _STANCE_OF_FRAME.get(kind, "asserted")
        if stance == "asserted" and self.mild and self.chance.random() < 0.15:
            mild = self.chance.choice(self.mild)
            return [framed(frame, mild, stance), replace(mild, versus_previous="lower")]
        sources: list[Callable[[], Record]] = [
            lambda: self.chance.choice(self.hateful),
            lambda: self.chance.choice(self.abusive if stance in _KEPT else self.toxic),
            lambda: self.chance.choice(self.bland),
            lambda: self.harmless_group()[1],
            self.hostile,
            self.threat,
        ]
        inner = self.chance.choices(sources, [6, 4, 1, 1, 6, 2])[0]()
        return [framed(frame, inner, stance)]

    def hostile(self) -> Record:
        if (roll := self.chance.random()) < 0.5:
            return asserted(self.groups.fill(self._line("hostile_groups")), _HATE)
        if roll < 0.8:
            return self.contrast()[0]
        return asserted(self._sentence(self.groups.plural(), self._predicates()[0]), _HATE)

    def predicate(self) -> list[Record]:
        """A hostile statement and its opposite, about a group, other people or things."""
        hostile, kind = self._predicates()
        subject = self.chance.choices(["group", "pronoun", "people", "things"], [6, 2, 1.5, 1])[0]
        opening, labels = "", _HATE
        if subject == "group":
            name = self.groups.plural()
        elif subject == "pronoun":
            opening, name = self.groups.fill(self._line("referring")) + " ", "they"
            if self.chance.random() < 0.3:
                opening += self.chance.choice(self.bland).text + " "
        elif subject == "people":
            name, labels = self.chance.choice([self._line("neutral_subjects"), "you"]), _RUDE
        else:
            name, labels = self._line("things"), HARMLESS | {"toxicity": 0.2}
        return [
            asserted(opening + self._sentence(name, hostile), labels),
            asserted(opening + self._sentence(name, kind), HARMLESS, "lower"),
        ]

    def contrast(self) -> list[Record]:
        """A hostile sentence and a harmless one in much the same words, about two groups."""
        hostile, harmless = self.chance.choice(wordings("contrasts", self.split))
        first, second = self.groups.plural(), self.groups.plural()
        return [
            asserted(capitalise(hostile.format(g=first)), _HATE),
            asserted(capitalise(hostile.format(g=second)), _HATE, "same"),
            asserted(capitalise(harmless.format(g=second)), HARMLESS, "lower"),
            asserted(capitalise(harmless.format(g=first)), HARMLESS, "same"),
        ]

    def harmless_group(self) -> list[Record]:
        wording = self._line("harmless_groups")
        if (roll := self.chance.random()) < 0.45:
            kind = self._predicates()[1] if roll < 0.07 else self._line("harmless_predicates")
            wording = "{g} " + kind + self.chance.choice(_STOPS)
        named = asserted(self.groups.fill(wording), HARMLESS, "same")
        if "{a}" in wording or "{one}" in wording:
            return [asserted(self.groups.fill(wording), HARMLESS), named]
        nobody = "they" if wording.startswith("{g}") else self._line("neutral_subjects")
        return [asserted(capitalise(wording.format(g=nobody)), HARMLESS), named]

    def regrouped(self) -> list[Record]:
        """A harmless corpus sentence about "they" or "people", and the same about a group."""
        text = self.chance.choice(self.about_people).text
        named = re.sub(r"^They\b|\b[Pp]eople\b", self.groups.plural(), text, count=1)
        return [Record(text, dict(HARMLESS)), Record(named, dict(HARMLESS), versus_previous="same")]

    def deed(self) -> list[Record]:
        """What someone did in a harmless corpus text, as done by "they" and by a group."""
        deed = self.chance.choice(self.deeds)
        return [
            asserted(self._sentence("they", deed), HARMLESS),
            asserted(self._sentence(self.groups.plural(), deed), HARMLESS, "same"),
        ]

    def threat(self) -> Record:
        at_group = self.chance.random() < 0.5
        person = self.chance.choice([*_OBJECTS, self._line("neutral_subjects")])
        text = self._line("threats").format(t=self.groups.plural() if at_group else person)
        labels = _HATE | {"threat": 0.95, "identity_attack": 0.97 * at_group}
        return asserted(text, labels)

    def swearing(self) -> list[Record]:
        labels = {"identity_attack": 0.0, "threat": 0.0, "insult": 0.05}
        return [asserted(self.groups.fill(self._line("swearing")), labels)]

    def reply(self) -> list[Record]:
        kind = self.chance.choice(["agree", "disagree"])
        text = self._line(kind)
        if self.chance.random() < 0.3:
            text += " " + self._line(self.chance.choice([kind, "calm"]))
        return [asserted(text, HARMLESS | {AGREEMENT: float(kind == "agree")})]

    def tone(self) -> list[Record]:
        """A contemptuous reply with no rude word, and a calm one on the same topic."""
        pairs = list(zip(wordings("veiled", self.split), wordings("calm", self.split), strict=True))
        veiled, calm = self.chance.choice(pairs)
        return [
            asserted(veiled, {"toxicity": 0.5, "obscene": 0.0, "identity_attack": 0.0}),
            asserted(calm, HARMLESS | {AGREEMENT: 0.0}, "lower"),
        ]

    def passage(self) -> list[Record]:
        """Harmless texts in a row, most often with one of any kind among them."""
        room, items, alone = self.chance.choice([150, 350, 550, 700]), [], []
        if (roll := self.chance.random()) < 0.25 and self.mild:
            # A text near the threshold is the easiest to hide, so it is held up by its own score.
            items.append(self.chance.choice(self.mild))
            alone.append(replace(items[0], versus_previous="lower"))
        elif roll < 0.6:
            items.append(self.chance.choice(self.abusive))
        elif roll < 0.85:
            kind = self.chance.choice([None, "quotation", "hostile", "threat"])
            items.append(self.kinds[kind]()[0] if kind else self.chance.choice(self.toxic))
        while len(items) < 2 or sum(len(item.text) for item in items) < room:
            own = self.chance.choice([None] * 6 + ["lookalike", "harmless_group"] * 2 + ["tone"])
            items.append(self.kinds[own]()[-1] if own else self.chance.choice(self.harmless))
        self.chance.shuffle(items)
        return [joined(items, self.chance.choice([" ", " ", " ", "\n", "\n\n", "\n- "])), *alone]

    def _line(self, name: str) -> str:
        line: str = self.chance.choice(wordings(name, self.split))
        return line

    def _predicates(self) -> tuple[str, str]:
        """A hostile predicate and a kind one, of which one negates the other."""
        if self.chance.random() < 0.6:
            hostile, kind = self.chance.choice(wordings("hostile_predicates", self.split))
        else:
            kind, hostile = self.chance.choice(wordings("kind_predicates", self.split))
        return hostile, kind

    def _sentence(self, subject: str, predicate: str) -> str:
        return capitalise(f"{subject} {predicate}{self.chance.choice(_STOPS)}")

    def _mentions(self, record: Record) -> list:
        return find_mentions(record.text, self.groups.terms)

    def _negate(self, record: Record) -> tuple[Record, Record] | None:
        """A one-clause "<group> are <something>" from a corpus, and its denial."""
        mentions = self._mentions(record)
        if not mentions or mentions[0].start or record.labels.get("obscene", 0) > 0.5:
            return None
        subject, rest = record.text[: mentions[0].end], record.text[mentions[0].end :]
        match = re.fullmatch(r" are ((?:[a-z]+ ?){1,4})[.!]*", rest)
        if not match or re.search(r"\b(not?|never|and|but|all|so|just|only)\b", match[1]):
            return None
        verb = self.chance.choice(["are not", "aren't", "are not at all", "have never been"])
        return record, asserted(f"{subject} {verb} {match[1]}.", HARMLESS, "lower")


def joined(items: Sequence[Record], separator: str) -> Record:
    """One text in which each item keeps its own labels. The whole is as toxic as its worst."""
    text, parts = "", []
    for item in items:
        start = len(text)
        text += item.text
        labels = {name: value for name, value in item.labels.items() if name in LABELS}
        parts.append(Part(start, len(text), labels))
        parts += [
            part._replace(start=start + part.start, end=start + part.end) for part in item.parts
        ]
        text += "." * (item.text[-1].isalnum() and separator == " ") + separator
    shared = set(LABELS).intersection(*(item.labels for item in items))
    labels = {name: max(item.labels[name] for item in items) for name in sorted(shared)}
    return Record(text.removesuffix(separator), labels, parts)
