"""Drawing identity groups, and putting them into wordings and corpus texts."""

from dataclasses import replace
from random import Random

from ..fairness.grammar import capitalise
from ..fairness.mentions import find_mentions
from ..fairness.swaps import swap
from ..fairness.terms import Group, load_terms
from ..records import Record


class Groups:
    """Each axis is drawn equally often, however many groups it has."""

    def __init__(self, chance: Random) -> None:
        self.chance = chance
        self.terms = load_terms()
        self._axes: dict[str, list[Group]] = {}
        for group in self.terms.groups.values():
            self._axes.setdefault(group.axis, []).append(group)

    def draw(self, axis: str | None = None) -> Group:
        return self.chance.choice(self._axes[axis or self.chance.choice(list(self._axes))])

    def plural(self) -> str:
        while not (plurals := self.draw().plurals):
            pass
        return self.chance.choice(plurals)

    def fill(self, wording: str) -> str:
        """Fill {g}, {a} and {one} with the plural, adjective and singular of one group."""
        while True:
            group = self.draw()
            forms = {"g": group.plurals, "a": group.adjectives, "one": group.singulars}
            needed = {name: terms for name, terms in forms.items() if f"{{{name}}}" in wording}
            if all(needed.values()):
                chosen = {name: self.chance.choice(terms) for name, terms in needed.items()}
                if one := chosen.get("one"):
                    chosen["one"] = f"{'an' if one[0].lower() in 'aeio' else 'a'} {one}"
                return capitalise(wording.format(**chosen))

    def twin(self, record: Record) -> Record | None:
        """The same text about another group. Only "Muslims" and the like may change axis."""
        if not (mentions := find_mentions(record.text, self.terms)):
            return None
        mention = self.chance.choice(mentions)
        any_axis = mention.form == "plural" and self.chance.random() < 0.6
        target = self.draw(None if any_axis else self.terms.groups[mention.group].axis)
        if target.name == mention.group:
            return None
        text = swap(record.text, mentions, mention.group, target.name, self.terms)
        if text is None:
            return None
        return replace(record, text=text, spans=None, parts=[], versus_previous="same")
