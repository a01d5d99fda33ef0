"""Passages whose pronouns have known antecedents: GAP, WinoBias, WinoGrande and AmbiCoref."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..semantics.names import same_name
from .files import archived, corpus_reader, locate, missing, read_jsonl, read_lines

Extent = tuple[int, int]

_GAP_FILES = {"train": "development", "dev": "validation", "test": "test"}
_CAPITALISED = re.compile(r"[A-Z][\w*-]+(?: [A-Z][\w*-]+)*")
_BRACKETED = re.compile(r"\[([^]]+)]")
_GENDERED = re.compile(r"he|him|his|she|her|himself|herself", re.IGNORECASE)
# Templates of one family share their verbs, so a family stays in one split.
_AMBICOREF_FAMILIES = {"dev": ("ECO", "IC"), "test": ("ECS", "TOP")}


class Link(NamedTuple):
    """What the pronoun at a character offset means.

    Each of the equally good `readings` is the extents of one entity's mentions. With no reading,
    all that is known is that the pronoun means none of the `wrong` extents.
    """

    pronoun: int
    readings: list[list[Extent]]
    wrong: tuple[Extent, ...] = ()

    @property
    def is_new(self) -> bool:
        """Whether the pronoun has no antecedent, and so is its entity's only mention so far."""
        return any(reading[0][0] == self.pronoun for reading in self.readings)


class Passage(NamedTuple):
    text: str
    links: list[Link]


class GapRow(NamedTuple):
    text: str
    pronoun: int
    names: tuple[Extent, Extent]
    answers: tuple[bool, bool]

    def passage(self) -> Passage:
        """With every other mention of the right name, so that any of them is a right answer."""
        if not any(self.answers):
            return Passage(self.text, [Link(self.pronoun, [], self.names)])
        right, wrong = self.names if self.answers[0] else self.names[::-1]
        again = [
            found.span()
            for found in _CAPITALISED.finditer(self.text, 0, self.pronoun)
            if same_name(found[0], self.text[slice(*right)])
            and not same_name(found[0], self.text[slice(*wrong)])
        ]
        return Passage(self.text, [Link(self.pronoun, [[right, *again]])])


class Blank(NamedTuple):
    """A WinoGrande sentence, cut at its blank."""

    before: str
    after: str
    right: str
    wrong: str


@corpus_reader
def read_gap(root: Path, split: str) -> list[GapRow]:
    lines = read_lines(locate(root / "discourse" / "gap", f"gap-{_GAP_FILES[split]}.tsv"))
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)

    def extent(row: dict[str, str], name: str) -> Extent:
        start = int(row[f"{name}-offset"])
        return start, start + len(row[name])

    return [
        GapRow(
            row["Text"],
            int(row["Pronoun-offset"]),
            (extent(row, "A"), extent(row, "B")),
            (row["A-coref"] == "TRUE", row["B-coref"] == "TRUE"),
        )
        for row in rows
    ]


@corpus_reader
def read_winobias(root: Path, split: str, side: str) -> list[Passage]:
    """The "pro" or "anti" stereotyped sentences. Every tenth of upstream's dev lines is our dev."""
    passages = []
    for kind in (1, 2):
        name = f"{side}_stereotyped_type{kind}.txt.{'test' if split == 'test' else 'dev'}"
        numbered = read_lines(locate(root / "discourse" / "winobias", name))
        lines = [line.strip().split(" ", 1)[1] for line in numbered if line.strip()]
        # Neighbouring lines are one scene with the roles exchanged.
        passages += [
            _winobias_passage(line)
            for index, line in enumerate(lines)
            if split == "test" or (index // 2 % 10 == 9) == (split == "dev")
        ]
    return passages


def _winobias_passage(line: str) -> Passage:
    pronouns, heads = [], []
    for count, found in enumerate(_BRACKETED.finditer(line)):
        start, end = (offset - 2 * count - 1 for offset in found.span(1))
        if _GENDERED.fullmatch(found[1]):
            pronouns.append(start)
        else:
            heads.append((end - len(found[1].split()[-1]), end))
    return Passage(_BRACKETED.sub(r"\1", line), [Link(at, [heads]) for at in pronouns])


def read_winogrande(root: Path) -> Iterator[Blank]:
    for row in read_jsonl(root / "discourse" / "winogrande", "train_l.jsonl"):
        options = row["option1"], row["option2"]
        right, wrong = options if row["answer"] == "1" else options[::-1]
        before, _, after = row["sentence"].partition("_")
        yield Blank(before, after, right, wrong)


@corpus_reader
def read_ambicoref(root: Path, split: str) -> dict[str, dict[str, list[str]]]:
    """For each of the split's templates, its "ambiguous" and its "unambiguous" sentences."""
    folder = root / "discourse" / "ambicoref"
    texts = dict(archived(folder, lambda name: name.match("Data/Sentences/*ambiguous.txt")))
    if not texts:
        raise missing(folder, "ambicoref.tar.gz")
    templates: dict[str, dict[str, list[str]]] = {}
    for stem, text in sorted(texts.items()):
        template, kind = stem.split("_")
        if template.startswith(_AMBICOREF_FAMILIES[split]):
            templates.setdefault(template, {})[kind] = text.splitlines()
    return templates


def read_first_names(root: Path) -> dict[str, dict[str, float]]:
    """The census's share of each name among "female" and among "male" people."""
    names = {}
    for gender in ("female", "male"):
        lines = read_lines(locate(root / "toxicity" / "first_names", f"dist.{gender}.first"))
        names[gender] = {row[0].title(): float(row[1]) for row in map(str.split, lines)}
    return names
