"""Another pipe's parse, as Universal Dependencies.

spaCy's English pipelines use ClearNLP's scheme, in which prepositions and "be" are heads and each
conjunct hangs from the one before it.
"""

from collections.abc import Sequence

from spacy.tokens import Token

from ..grammar import DEPENDENCIES
from .forms import BE, plain

_RENAMED = {
    "acomp": "xcomp",
    "attr": "obj",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "neg": "advmod",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "advcl",
    "pobj": "obl",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prep": "advmod",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
    # Earlier releases of Universal Dependencies.
    "nmod:npmod": "nmod:unmarked",
    "nmod:tmod": "nmod:unmarked",
    "obl:npmod": "obl:unmarked",
    "obl:tmod": "obl:unmarked",
}
_UD = set(DEPENDENCIES) - {"root"}


def given_tree(tokens: Sequence[Token], tags: Sequence[str]) -> tuple[list[int], list[str]]:
    """Heads among `tokens`, and labels. Whatever hangs from outside them hangs from their root."""
    heads, labels = _heads(tokens), [token.dep_ for token in tokens]
    _move_negations(heads, labels, tags)
    _flatten_coordination(heads, labels)
    _demote_prepositions(heads, labels, tags)
    _demote_copulas(heads, labels, [plain(token.text) for token in tokens])
    for word, label in enumerate(labels):
        if label == "aux" and tags[word] == "TO":
            label = "mark"
        known = [name for name in (_RENAMED.get(label, label), label.split(":")[0]) if name in _UD]
        labels[word] = "root" if heads[word] == word else (*known, "dep")[0]
    return heads, labels


def _heads(tokens: Sequence[Token]) -> list[int]:
    place = {token.i: index for index, token in enumerate(tokens)}
    heads = [place.get(token.head.i, index) for index, token in enumerate(tokens)]
    root = next((word for word, head in enumerate(heads) if head == word), 0)
    heads = [root if head == word else head for word, head in enumerate(heads)]
    heads[root] = root
    # A Doc's heads can be set to anything, cycles included.
    for word in range(len(heads)):
        above = word
        for _ in heads:
            if (above := heads[above]) == root:
                break
        else:
            heads[word] = root
    return heads


def _move_negations(heads: list[int], labels: list[str], tags: Sequence[str]) -> None:
    """In "tea, not coffee", "not" belongs to the phrase after it."""
    for word, head in enumerate(heads):
        if labels[word] == "neg" and head < word and tags[head].startswith(("NN", "PRP", "JJ")):
            later = range(word + 1, len(heads))
            phrases = (w for w in later if heads[w] in (head, heads[head]) and tags[w][0] in "NPJ")
            heads[word] = next(phrases, head)


def _flatten_coordination(heads: list[int], labels: list[str]) -> None:
    """ClearNLP, and only it, hangs a conjunction from the word before it."""
    chained = [w for w, label in enumerate(labels) if label == "cc" and heads[w] < w]
    for word in chained:
        later = (
            w for w in range(word, len(heads)) if (heads[w], labels[w]) == (heads[word], "conj")
        )
        heads[word] = next(later, heads[word])
    for word, head in enumerate(heads):
        if chained and labels[word] == labels[head] == "conj":
            heads[word] = heads[head]


def _demote_prepositions(heads: list[int], labels: list[str], tags: Sequence[str]) -> None:
    for word in reversed(range(len(heads))):
        preposition = heads[word]
        if labels[word] not in ("pobj", "pcomp") or labels[preposition] in ("case", "mark"):
            continue
        is_clause = labels[word] == "pcomp" and tags[word].startswith("VB")
        of_noun = tags[heads[preposition]].startswith(("NN", "CD", "DT", "PRP"))
        own = ("advcl", "acl")[of_noun] if is_clause else ("obl", "nmod")[of_noun]
        function = {"agent": "obl:agent", "prep": own, "dative": own}.get(labels[preposition])
        _promote(heads, labels, word, function, "mark" if is_clause else "case")


def _demote_copulas(heads: list[int], labels: list[str], texts: Sequence[str]) -> None:
    """A tree that has `cop` is in the scheme already."""
    if "cop" in labels:
        return
    for verb in (word for word, text in enumerate(texts) if text in BE):
        children = {labels[w]: w for w in reversed(range(len(heads))) if heads[w] == verb != w}
        complement = [children[name] for name in ("acomp", "attr", "obl") if name in children]
        if "expl" in children:
            if "attr" in children:
                labels[children["attr"]] = "nsubj"
        elif complement:
            late = [children[name] for name in ("xcomp", "ccomp") if children.get(name, 0) > verb]
            if late and "nsubj" in children and texts[children["nsubj"]] == "it":
                labels[children["nsubj"]], labels[late[0]] = "expl", "csubj"
            _promote(heads, labels, complement[0], None, "cop")


def _promote(
    heads: list[int], labels: list[str], word: int, label: str | None, demoted_label: str
) -> None:
    """Put a word in its head's place, with `label` or else the head's, and the head below it."""
    old = heads[word]
    above = word if heads[old] == old else heads[old]
    heads[:] = [word if head == old else head for head in heads]
    heads[word], heads[old] = above, word
    labels[word], labels[old] = label or labels[old], demoted_label
