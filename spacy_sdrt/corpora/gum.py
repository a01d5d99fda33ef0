"""GUM (Zeldes, 2017): discourse units and eRST dependencies, mapped onto SDRT's relations."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..discourse.relations import ATTRIBUTION, Relation
from .files import archived, corpus_reader, locate, missing, read_text

# The genres whose texts allow commercial use.
SHIPPABLE = ("academic", "bio", "court", "interview", "news", "voyage")

_DISCOURSE = re.compile(r"Discourse=([\w-]+):\d+(?:->(\d+))?")
# SDRT links run from the earlier unit to the later. Where two labels are given, the first holds
# when the satellite comes last and the second when it comes first.
_TO_SDRT: dict[str, str | tuple[str, str]] = {
    "adversative-antithesis": "Correction",
    "adversative": "Contrast",
    "attribution": ATTRIBUTION,
    "causal-cause": ("Explanation", "Result"),
    "causal-result": ("Result", "Explanation"),
    "context": "Background",
    "contingency": "Conditional",
    "elaboration": "Elaboration",
    "evaluation": "Comment",
    "explanation": ("Explanation", "Result"),
    "joint-disjunction": "Alternation",
    "joint-sequence": "Narration",
    "joint": "Continuation",
    "mode": "Elaboration",
    "organization-heading": "Elaboration",
    "organization-phatic": "Acknowledgement",
    "organization": "Background",
    "purpose-attribute": "Elaboration",
    "purpose": ("Explanation", "Result"),
    "restatement-repetition": "Parallel",
    "restatement": "Elaboration",
    "same-unit": "Continuation",
    "topic-question": "Question-answer_pair",
    "topic": "Background",
}


class Word(NamedTuple):
    text: str
    # What separates it from the word before: "", " " or, between paragraphs, "\n".
    gap: str
    starts_sentence: bool


class Document(NamedTuple):
    units: list[list[Word]]
    relations: list[Relation]


def document_from(units: list[list[list]], relations: list[list]) -> Document:
    """A Document from its form in JSON."""
    words = [[Word(*word) for word in unit] for unit in units]
    return Document(words, [Relation(*link) for link in relations])


@corpus_reader
def read_gum(root: Path, split: str, *, every_genre: bool = False) -> list[Document]:
    return list(map(parse, conllu_texts(root, split, every_genre=every_genre)))


def conllu_texts(root: Path, split: str, *, every_genre: bool = False) -> list[str]:
    """A split's documents. Without `every_genre`, `train` has only the shippable ones."""
    folder = Path(root) / "discourse" / "gum"
    listing = read_text(locate(folder, "splits.md"))
    names = set(re.findall(r"GUM_\w+", listing.split(f"## {split}\n")[1].split("##")[0]))
    if split == "train" and not every_genre:
        names = {name for name in names if name.split("_")[1] in SHIPPABLE}
    # Upstream's Reddit files have no text.
    files = {name: text for name, text in _files(folder) if name in names and "reddit" not in name}
    if not files:
        raise missing(folder, "dep/*.conllu or dep.tar.gz")
    return [files[name] for name in sorted(files)]


def _files(folder: Path) -> Iterator[tuple[str, str]]:
    for path in folder.glob("dep/*.conllu"):
        yield path.stem, read_text(path)
    yield from archived(folder, lambda name: len(name.parts) <= 3 and name.match("dep/*.conllu"))


def parse(conllu: str) -> Document:
    units: list[list[Word]] = []
    relations = []
    gap, fused_until, fused_gap = "", 0, ""
    for line in conllu.splitlines():
        if line == "# newpar":
            gap = "\n"
        if not line[:1].isdigit():
            continue
        number, text, *_, misc = line.split("\t")
        gap_after = "" if "SpaceAfter=No" in misc else " "
        if "-" in number:
            fused_until, fused_gap = int(number.split("-")[1]), gap_after
        if not number.isdigit():
            continue
        if mark := _DISCOURSE.search(misc):
            if mark[2]:
                relations.append(_relation(len(units), int(mark[2]) - 1, mark[1]))
            units.append([])
        units[-1].append(Word(text, gap, number == "1"))
        gap = "" if int(number) < fused_until else gap_after
        if int(number) == fused_until:
            gap, fused_until = fused_gap, 0
    return Document(units, relations)


def _relation(satellite: int, nucleus: int, name: str) -> Relation:
    name = name.removesuffix("_m")
    labels = _TO_SDRT.get(name) or _TO_SDRT[name.split("-")[0]]
    label = labels if isinstance(labels, str) else labels[satellite < nucleus]
    if label == ATTRIBUTION:
        return Relation(satellite, nucleus, label)
    return Relation(min(satellite, nucleus), max(satellite, nucleus), label)
