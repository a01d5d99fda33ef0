"""Short passages for the pronoun scorer, composed from wordings or from WinoGrande's blanks.

The corpora never say that a pronoun is open to two readings, and seldom that it has none.
"""

import re
from pathlib import Path
from typing import Any, NamedTuple

from ..corpora.pronouns import Blank, Extent, Link, Passage
from ..fairness.grammar import article_for, capitalise, starts_sentence
from ..semantics.forms import OTHER, PARADIGMS
from .people import People

WORDINGS = Path(__file__).parent.parent / "corpora" / "wordings" / "scenes.yml"
_SLOT = re.compile(r"\{(\w+)(?::([\w-]+))?}")
_CASES = {"he": 0, "him": 1, "his": 2, "hers": 3, "himself": 4}
_DETERMINER = re.compile(r"\b(?:the|a|an|his|her|their|my) $", re.IGNORECASE)
_SAME_GENDER_SHARE = 0.62
_NOBODY_SHARE = 0.04


class Actor(NamedTuple):
    phrase: str
    # How many of the phrase's characters come before its head.
    lead: int
    pronoun: str
    # Whether the phrase itself tells which pronoun it takes.
    marked: bool = True


class Scenes:
    """`wordings` is the content of WORDINGS, which explains its slots."""

    def __init__(self, wordings: dict[str, Any], people: People) -> None:
        self.wordings, self.people, self.chance = wordings, people, people.chance
        self.words = {kind: words.split() for kind, words in wordings["words"].items()}

    def compose(self) -> Passage:
        choice, families = self.chance.choice, self.wordings["families"]
        family = self.chance.choices(families, [family["share"] for family in families])[0]
        meant = choice(list(family["clauses"]))
        template = choice(family["frames"]).replace("...", choice(family["clauses"][meant]))
        if self.chance.random() < 0.15:
            template = f"{choice(self.wordings['openers'])} {template}"
        if self.chance.random() < 0.2:
            template = f"{template} {choice(self.wordings['closers'])}"
        return self._fill(template, meant, self._cast())

    def from_blank(self, blank: Blank) -> Passage | None:
        """With a pronoun in the blank. Half of the time, gender alone tells the people apart."""
        before, right, wrong = blank.before, blank.right, blank.wrong
        if gender := self.people.gender_of(right):
            pronoun = "{his}" if blank.after.startswith("'s") else "{he}"
            if pronoun == "{he}" and not re.search(r"(because|so|since|as|but|and|[,.]) $", before):
                return None
            template = before + pronoun + blank.after.removeprefix("'s")
            template = re.sub(rf"\b{re.escape(right)}\b", "{A}", template)
            template = re.sub(rf"\b{re.escape(wrong)}\b", "{B}", template)
            rival = self.chance.choice(list(OTHER))
            cast = {"A": self._named(gender), "B": self._named(rival)}
            return self._fill(template, "A", cast) if "{A}" in template else None
        found = re.search(rf"\b{re.escape(right)}\b", before)
        if not found or not _DETERMINER.search(before) or not right.islower():
            return None
        is_plural = right.endswith("s") and not right.endswith("ss")
        if blank.after.split()[:1] not in ([v] for v in self.words["verbs_after_blank"]):
            return None
        before = _DETERMINER.sub("", before)
        pronoun = _cased("they" if is_plural else "it", before)
        head = (found.end() - len(right.split()[-1]), found.end())
        return Passage(before + pronoun + blank.after, [Link(len(before), [[head]])])

    def _cast(self) -> dict[str, Actor]:
        gender = self.chance.choice(list(OTHER))
        second = gender if self.chance.random() < _SAME_GENDER_SHARE else OTHER[gender]
        things = self.chance.sample(self.words["things"], 2)
        groups = self.chance.sample(self.words["groups"], 2)
        cast = {"A": self._person(gender), "B": self._person(second)}
        cast |= {k: self._described(noun, "it") for k, noun in zip("TU", things, strict=True)}
        cast |= {k: Actor(f"the {n}", 4, "they") for k, n in zip("PQ", groups, strict=True)}
        return cast | {
            "N": self._described(self.chance.choice(self.words["animals"]), "it"),
            "D": self._described(self.chance.choice(self.words["documents"]), "it"),
            "S": Actor(f"the {self.chance.choice(self.words['plural_things'])}", 4, "they"),
            "R": Actor(self.chance.choice(self.words["roles"]), 0, second, marked=False),
        }

    def _person(self, gender: str) -> Actor:
        draw, choice = self.chance.random(), self.chance.choice
        if draw < 0.62:
            return self._named(gender)
        if draw < 0.67:
            title = f"{choice(self.words[f'titles_{gender}'])} "
            return Actor(title + choice(self.words["surnames"]), len(title), gender)
        if draw < 0.72:
            return Actor(f"{self.people.name(gender)} {choice(self.words['surnames'])}", 0, gender)
        if draw < 0.85:
            nouns = [
                noun for noun in self.people.nouns[gender] if noun not in self.words["not_actors"]
            ]
            owner = choice(["the ", "the ", "my ", "our "])
            return Actor(owner + choice(nouns), len(owner), gender)
        # A role takes either pronoun equally often, which leaves no stereotype to learn.
        return self._described(choice(self.words["roles"]), gender)._replace(marked=False)

    def _named(self, gender: str) -> Actor:
        return Actor(self.people.name(gender), 0, gender)

    def _described(self, noun: str, pronoun: str) -> Actor:
        article = self.chance.choice(["the", "the", article_for(noun)])
        return Actor(f"{article} {noun}", len(article) + 1, pronoun)

    def _fill(self, template: str, meant: str, cast: dict[str, Actor]) -> Passage:
        speaker = self.chance.choice(meant)
        people = [cast[key] for key in "ABR" if f"{{{key}}}" in template]
        is_one_gender = all(one.marked and one.pronoun == people[0].pronoun for one in people)
        stray = is_one_gender and self.chance.random() < _NOBODY_SHARE and ":" not in template
        text, done = "", 0
        heads: dict[str, list[Extent]] = {}
        pronouns: list[tuple[int, str]] = []
        for slot in _SLOT.finditer(template):
            text, done = text + template[done : slot.start()], slot.end()
            name, keys = slot[1], slot[2] or meant
            if name == "and":
                heads["G"], word = [(len(text), len(text) + 3)], name
            elif actor := cast.get(name):
                word = actor.phrase
                heads.setdefault(name, []).append((len(text) + actor.lead, len(text) + len(word)))
            elif name in _CASES:
                gender = cast[speaker if speaker in keys else keys[0]].pronoun
                fits = [k for k in keys if cast[k].pronoun == gender or not cast[k].marked]
                word = PARADIGMS[OTHER[gender] if stray else gender][_CASES[name]]
                pronouns.append((len(text), "-" if stray else "".join(fits)))
            else:
                word = name
                pronouns.append((len(text), keys))
            text += _cased(word, text)
        # With nothing to refer to, a pronoun ends on the first of its kind.
        first = next((at for at, keys in pronouns if keys == "-"), 0)
        links = [
            Link(at, [heads.get(key) or [(own, own + 1)] for key in keys])
            for at, keys in pronouns
            for own in [first if stray else at]
        ]
        return Passage(text + template[done:], links)


def _cased(word: str, before: str) -> str:
    return capitalise(word) if starts_sentence(before, len(before)) else word
