"""A reading as linked words, which DRS construction walks."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..grammar import DEPENDENCIES, ROLE_NAMES
from .forms import FORMS
from .parsing import Sentence
from .readings import span_heads
from .roles import Role

_NOMINAL_TAGS = ("NN", "PRP", "CD", "WP", "WDT", "DT", "$", "ADD", "FW", "SYM")
_FUNCTIONS = {label: label.partition(":")[0] for label in DEPENDENCIES}
_LONGEST_NAME = 60
# ARG2 differs most from verb to verb, and its marking tells the common cases apart.
_ARG2_BY_PREPOSITION = {
    "with": "instrument",
    "from": "source",
    "for": "beneficiary",
    **dict.fromkeys(("to", "into", "onto"), "goal"),
    **dict.fromkeys(("in", "on", "at", "under"), "location"),
}


class NamedRole(NamedTuple):
    """An argument, in tokens of the Doc."""

    start: int
    end: int
    label: str
    name: str
    score: float


@dataclass(eq=False, repr=False, slots=True)
class Word:
    i: int
    text: str
    lemma: str
    tag: str
    label: str
    segment: int
    head: "Word | None" = None
    children: list["Word"] = field(default_factory=list)
    # Its arguments, if it is a predicate.
    roles: tuple[NamedRole, ...] = ()
    # The label without its subtype.
    function: str = field(init=False)

    def __post_init__(self) -> None:
        self.relabel(self.label)

    def relabel(self, label: str) -> None:
        self.label, self.function = label, _FUNCTIONS[label]

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith(("VB", "MD"))

    @property
    def is_reflexive(self) -> bool:
        return self.text.lower() in FORMS and self.text.lower().endswith(("self", "selves"))

    @property
    def is_nominal(self) -> bool:
        """Also true of "the rich"."""
        return self.tag.startswith(_NOMINAL_TAGS) or bool(self.having("det", "case", "nmod:poss"))

    @property
    def is_clause(self) -> bool:
        return bool(self.having("cop", "nsubj", "csubj")) or (self.is_verb and not self.is_nominal)

    def having(self, *labels: str) -> list["Word"]:
        """The children with one of these labels. A label without a subtype takes in them all."""
        return [c for c in self.children if c.label in labels or c.function in labels]

    def has(self, label: str, *lemmas: str) -> bool:
        return any(c.lemma in lemmas and label in (c.label, c.function) for c in self.children)

    def subtree(self) -> Iterator["Word"]:
        pending = [self]
        while pending:
            yield (word := pending.pop())
            pending += word.children

    def marker(self) -> str:
        """Its preposition or conjunction, such as "because_of"."""
        markers = [word for word in self.having("case", "mark") if word.tag != "POS"]
        parts = [part for word in markers for part in (word, *word.having("fixed"))]
        return predicate_name([part.text.lower() for part in parts]) if parts else ""

    def role_of(self, argument: "Word") -> str | None:
        predicates = (self, *self.having("cop"))
        roles = (role for word in predicates for role in word.roles)
        role = next((role for role in roles if role.start <= argument.i < role.end), None)
        # The labeller may take "a snake near him" for one phrase where the tree has two.
        others = (word for word in self.having("obj") if word.i != argument.i)
        if role is None or any(role.start <= word.i < role.end for word in others):
            return None
        return role.name


def link_words(sentence: Sentence, segments: Sequence[int]) -> list[Word]:
    """The words of the best reading. `segments` gives each token's segment."""
    analysis = sentence.analyses[0]
    columns = sentence.tokens, sentence.lemmas, sentence.tags, analysis.labels
    words = [
        Word(token.i, token.text, lemma, tag, label, segments[token.i])
        for token, lemma, tag, label in zip(*columns, strict=True)
    ]
    for word, head in zip(words, analysis.heads, strict=True):
        if words[head] is not word:
            word.head = words[head]
            word.head.children.append(word)
    for predicate, frame in sentence.frames.items():
        for role in frame:
            tokens = words[role.start].i, words[role.end - 1].i + 1
            top = words[span_heads(analysis.heads, role)[0]]
            named = NamedRole(*tokens, role.label, _role_name(role, top, frame), role.score)
            words[predicate].roles += (named,)
    return words


def _role_name(role: Role, head: Word, frame: list[Role]) -> str:
    label = role.label.removeprefix("C-").removeprefix("R-")
    if label != "ARG2":
        return ROLE_NAMES[label]
    if head.label == "obj" and all(other.label != "ARG1" for other in frame):
        return "patient"
    if head.label in ("obj", "iobj", "nsubj:pass"):
        return "recipient"
    return _ARG2_BY_PREPOSITION.get(head.marker(), ROLE_NAMES[label])


def predicate_name(parts: Sequence[str]) -> str:
    """Words as one name, free of brackets, spaces and control characters."""
    text = "_".join(parts)[:_LONGEST_NAME]
    name = re.sub(r"[^\w.'-]+", "_", text).strip("_.'-")
    return name or unicodedata.name(text[:1] or " ", "symbol").lower().replace(" ", "_")
