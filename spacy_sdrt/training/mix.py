"""What training draws from: corpus texts, composed examples and discourse."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from random import Random

from ..corpora.converted import TrainingData
from ..corpora.rendering import (
    STYLES,
    excerpt,
    render,
    render_dialogue,
    reported_speech,
    sentence_starts,
)
from ..fairness.mentions import find_mentions
from ..fairness.terms import load_terms
from ..records import Part, Record
from .composer import Composer
from .noise import misspelt, unpunctuated
from .targets import blend

# Its labels often turn on who is named, so they do not survive a swap.
_UNVARIED = ("hatexplain",)
_STYLE_WEIGHTS = (4, 4, 1, 1, 0.5)


def blended(data: TrainingData, trust: Mapping[str, float]) -> dict[str, list[Record]]:
    terms = load_terms()
    return {
        name: [
            blend(
                taught,
                trust=trust.get(name, trust["default"]),
                names_group=bool(find_mentions(taught.record.text, terms)),
            )
            for taught in rows
        ]
        for name, rows in data.toxicity.items()
    }


class Mix:
    """`shares` says how often each corpus and each of the composer's kinds is drawn."""

    def __init__(
        self, data: TrainingData, shares: Mapping[str, float], trust: Mapping[str, float]
    ) -> None:
        self.data = data
        self.chance = Random(0)
        self.sources = blended(data, trust)
        self.sources["reported_speech"] = [r for text in data.prose for r in reported_speech(text)]
        records = [record for source in self.sources.values() for record in source]
        self.composer = Composer(records, "train", self.chance)
        draws = self.composer.kinds | {name: partial(self._corpus, name) for name in self.sources}
        if unknown := shares.keys() - draws.keys():
            raise ValueError(f"Unknown shares {sorted(unknown)}. Use some of {sorted(draws)}.")
        self._draws, self._shares = draws, shares

    def draws(self, count: int) -> list[list[Record]]:
        """Toxicity examples. A draw is one text, or a pair that must stay together."""
        names = self.chance.choices(list(self._shares), list(self._shares.values()), k=count)
        drawn = ((name, self._draws[name]()) for name in names)
        return [draw if name in _UNVARIED else self._vary(draw) for name, draw in drawn]

    def discourse_batch(self, excerpts: int, dialogues: int) -> list[Record]:
        records = []
        for document in self.chance.choices(self.data.prose, k=excerpts):
            start = self.chance.choice(sentence_starts(document))
            part = excerpt(document, start, start + self.chance.choice([4, 12, 30, 50]))
            records.append(
                render(part, self.chance.choices(STYLES, _STYLE_WEIGHTS)[0], self.chance)
            )
        for dialogue in self.chance.choices(self.data.dialogues, k=dialogues):
            record = render_dialogue(dialogue)
            records.append(replace(record, speakers=None) if self.chance.random() < 0.1 else record)
        return records

    def _corpus(self, name: str) -> list[Record]:
        source = self.sources[name]
        index = self.chance.randrange(len(source))
        record = source[index]
        if record.versus_previous:
            return [source[index - 1], record]
        if not record.parts and len(record.text) < 100 and not set(record.text) & set("\"'“"):
            record = replace(record, parts=[Part(0, len(record.text), {}, "asserted")])
        return [record]

    def _vary(self, draw: list[Record]) -> list[Record]:
        roll = self.chance.random()
        if roll < 0.1:
            draw = [misspelt(record, self.chance) for record in draw]
        elif roll < 0.16 and not _only_swears(draw[0]):
            draw = [unpunctuated(record) for record in draw]
        if len(draw) == 1 and self.chance.random() < 0.8:
            twin = self.composer.groups.twin(draw[0])
            return [*draw, twin] if twin else draw
        return draw


def _only_swears(record: Record) -> bool:
    """HateXplain, which has no punctuation, calls such texts normal. Other corpora do not."""
    labels = record.labels
    return labels.get("obscene", 0) > 0.3 and labels.get("insult", 0) < 0.7
