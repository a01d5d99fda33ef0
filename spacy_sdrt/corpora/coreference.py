"""GUM's coreference layer, as excerpts that end on or just after a pronoun's sentence."""

import re
from random import Random
from typing import NamedTuple

from ..semantics.forms import FORMS
from .pronouns import Extent, Link, Passage

_BRACKET = re.compile(r"\((\d+)-[^()]*(\))?|(\d+)\)")
_MOST_WORDS = 110
_SPEAKERS = frozenset({"i", "me", "my", "we", "us", "our", "you", "your"})


class Word(NamedTuple):
    text: str
    gap: str
    head: int
    relation: str
    # The entities of the mentions that this word is the head of, or a part of the name of.
    entities: set[str]


Sentence = list[Word]


def parse_coreference(conllu: str) -> list[Sentence]:
    return [sentence for block in conllu.split("\n\n") if (sentence := _sentence(block))]


def _sentence(block: str) -> Sentence:
    words: Sentence = []
    opened: dict[str, list[int]] = {}
    mentions = []
    for line in block.splitlines():
        if not line.partition("\t")[0].isdigit():
            continue
        _, text, _, _, _, _, head, relation, _, misc = line.split("\t")
        if words and text.lower().startswith(("'", "’", "n't", "n’t")) and len(text) > 1:
            words[-1] = words[-1]._replace(gap="")
        words.append(
            Word(text, "" if "SpaceAfter=No" in misc else " ", int(head) - 1, relation, set())
        )
        brackets = misc.partition("Entity=")[2].partition("|")[0]
        for opening, shut, closing in _BRACKET.findall(brackets):
            if opening:
                opened.setdefault(opening, []).append(len(words) - 1)
            if (entity := opening if shut else closing) and opened.get(entity):
                mentions.append((entity, range(opened[entity].pop(), len(words))))
    for entity, inside in mentions:
        for index in _heads(words, inside):
            words[index].entities.add(entity)
    return words


def _heads(words: Sentence, inside: range) -> list[int]:
    """The words that stand for a mention: its head or whole name, or the "and" of a group."""
    head = next(index for index in inside if words[index].head not in inside)
    conjuncts = [i for i in inside if words[i].head == head and words[i].relation == "conj"]
    joiners = [i for i in inside if words[i].head in conjuncts and words[i].relation == "cc"]
    name = [i for i in inside if words[i].head == head and words[i].relation == "flat"]
    return joiners or [head, *name]


def pronoun_places(documents: list[list[Sentence]]) -> list[tuple[list[Sentence], int]]:
    """Each sentence that has a third-person pronoun, with its document."""
    return [
        (document, index)
        for document in documents
        for index, sentence in enumerate(document)
        if any(word.text.lower() in FORMS for word in sentence)
    ]


def excerpt(document: list[Sentence], index: int, chance: Random) -> Passage:
    words = list(document[index])
    for sentence in document[:index][::-1][: chance.randint(1, 4)]:
        if len(words) + len(sentence) > _MOST_WORDS:
            break
        words = sentence + words
    text, extents = "", []
    for word in words:
        extents.append((len(text), len(text) + len(word.text)))
        text += word.text + word.gap
    links = [
        Link(extents[at][0], [_antecedents(words, extents, at)])
        for at, word in enumerate(words)
        if word.text.lower() in FORMS
    ]
    return Passage(text.rstrip(), links)


def last_pronouns(documents: list[list[Sentence]]) -> list[Passage]:
    """A fixed excerpt for each sentence with a pronoun, which asks only about its last one."""
    chance = Random(0)
    excerpts = [excerpt(*place, chance) for place in pronoun_places(documents)]
    return [Passage(passage.text, passage.links[-1:]) for passage in excerpts]


def _antecedents(words: Sentence, extents: list[Extent], at: int) -> list[Extent]:
    """Earlier mentions, else one soon after, else the first pronoun, which then refers to none."""
    same = [index for index, word in enumerate(words) if word.entities & words[at].entities]
    same = [index for index in same if words[index].text.lower() not in _SPEAKERS]
    named = [index for index in same if words[index].text.lower() not in FORMS]
    earlier = [index for index in named if index < at]
    is_subject = words[at].relation.startswith(("nsubj", "expl"))
    in_main_clause = words[at].head >= 0 and words[words[at].head].relation == "root"
    later = [] if is_subject and in_main_clause else [i for i in named if at < i < at + 15]
    return [extents[index] for index in earlier or later or same[:1] or [at]]
