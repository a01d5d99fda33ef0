"""Put a sentence's linked words into the one form that DRS construction expects."""

from bisect import insort
from collections.abc import Sequence

from .forms import AUXILIARIES, plain
from .words import Word

# The treebank gives these an ordinary subject, so the parser cannot mark their "it" as empty.
_WEATHER = {
    verb + ending: verb
    for verb in ("rain", "snow", "hail", "sleet", "thunder")
    for ending in ("", "s", "ed", "ing")
}


def tidy(words: Sequence[Word]) -> None:
    _drop_question_tag(words)
    for word in words:
        if (head := word.head) is None:
            continue
        if word.label == "cc":
            _tidy_conjunction(word, head)
        elif word.lemma in ("either", "neither") and word.function in ("advmod", "det"):
            if head.having("conj"):
                word.relabel("cc:preconj")
        elif word.lemma == "it" and word.label == "nsubj" and (verb := _weather(head)):
            word.relabel("expl")
            verb.lemma = _WEATHER[verb.text.lower()]
            verb.tag = verb.tag if verb.is_verb else "VBG"
        elif word.is_reflexive and word.label == "flat":
            word.relabel("nmod:unmarked")


def _drop_question_tag(words: Sequence[Word]) -> None:
    """With the "didn't he?" of "Tom left, didn't he?" the rest is still asserted."""
    start = len(words) - (4 if len(words) > 3 and words[-3].lemma in ("n't", "nt") else 3)
    if start < 2 or words[start - 1].text != "," or plain(words[start].text) not in AUXILIARIES:
        return
    tag = words[start:]
    is_apart = all(word.head and set(word.children) <= set(words[start - 1 :]) for word in tag)
    if is_apart and tag[-2].tag in ("PRP", "EX") and tag[-1].text == "?":
        for word in tag:
            word.relabel("discourse")
        # Its pronoun still has an antecedent.
        tag[-2].relabel("parataxis" if tag[-2].tag == "PRP" else "discourse")
        _hang(tag[-2], next(word for word in words if word.head is None))


def _tidy_conjunction(word: Word, head: Word) -> None:
    if head.function == "nsubj" and head.head and head.head.function == "conj":
        # In "or Bob plays", "or" belongs to the conjunct, and not to its subject.
        _hang(word, head.head)
    elif word.lemma == "or" and head.label == "parataxis" and head.head and head.head.i < word.i:
        head.relabel("conj")


def _hang(word: Word, head: Word) -> None:
    if word.head:
        word.head.children.remove(word)
    word.head = head
    insort(head.children, word, key=lambda child: child.i)


def _weather(verb: Word) -> Word | None:
    """The "rain" of "it rains" and of "it started to rain"."""
    if verb.having("det", "case", "obj"):
        return None
    if verb.text.lower() in _WEATHER:
        return verb
    return next(filter(None, map(_weather, verb.having("xcomp"))), None)
