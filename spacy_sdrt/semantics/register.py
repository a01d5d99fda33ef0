"""The mentions met so far, and which of them a later phrase can refer to."""

from collections import defaultdict
from dataclasses import dataclass

from .forms import FORMS
from .mentions import Anaphor, Mention
from .names import same_name
from .scopes import Scope, Variable
from .words import Word

_CANDIDATES = 30
# Beyond those, a name stays a candidate for so many tokens.
_NAME_REACH = 150
# How far back anything is looked for, which keeps the time linear.
_MENTIONS_SEARCHED, _NAMESAKES_SEARCHED = 120, 8
# "Mr. Lee" is not "Mrs. Lee", though either may be "Dr. Lee".
_TITLES = {"mr": "man", "mrs": "woman", "ms": "woman", "miss": "woman"}
_FUNCTIONS = {"nsubj": "subject", "obj": "object", "iobj": "object"}


@dataclass(eq=False, slots=True)
class Phrase:
    """A mention while the DRS is being built."""

    head: Word
    words: list[Word]
    kind: str
    plural: bool
    variable: Variable
    # The box that it is accessible from and, for a pronoun, that it looks out from.
    scope: Scope
    sentence: int
    # The subject and objects of the clause in which it is one of them.
    coarguments: list["Phrase"] | None = None

    @property
    def is_anaphor(self) -> bool:
        return self.kind == "pronoun" and self.head.text.lower() in FORMS


class Register:
    def __init__(self) -> None:
        self.phrases: list[Phrase] = []
        self._by_word: dict[str, list[Phrase]] = defaultdict(list)

    def add(self, phrase: Phrase) -> Phrase:
        self.phrases.append(phrase)
        keys = {word.text.lower() for word in phrase.words} if phrase.kind == "name" else ()
        for key in keys or [phrase.head.lemma]:
            self._by_word[key].append(phrase)
        return phrase

    def named(self, name: str, head: Word | None = None) -> Variable | None:
        """The bearer of this name, if the text has named them before."""
        namesakes = self._namesakes(name.rpartition(" ")[2].lower(), "name")
        # After "Tom Lee, son of Sam Lee", a bare "Lee" is the one who has been a subject.
        for earlier in sorted(namesakes, key=lambda phrase: phrase.head.function != "nsubj"):
            own = " ".join(word.text for word in earlier.words if word.tag.startswith("NNP"))
            if head and len(_titles(head) | _titles(earlier.head)) > 1:
                continue
            # "Paris Hilton" after "Paris" is someone new.
            if len(name) <= len(own) and same_name(name, own) and _digits(name) == _digits(own):
                return earlier.variable
        return None

    def described(self, noun: Word, plural: bool, scope: Scope) -> Variable | None:
        """What "the old farmer" means, if an accessible phrase has called it all of that."""
        if noun.having("nmod", "acl"):
            return None
        said = {word.lemma for word in noun.having("amod", "compound", "nummod")}
        for earlier in self._namesakes(noun.lemma, "noun"):
            fits = earlier.plural == plural and said <= {word.lemma for word in earlier.words}
            if fits and scope.reaches(earlier.scope):
                return earlier.variable
        return None

    def _namesakes(self, lemma: str, kind: str) -> list[Phrase]:
        recent = self._by_word.get(lemma, [])[-_NAMESAKES_SEARCHED:]
        return [phrase for phrase in reversed(recent) if phrase.kind == kind]

    def close(self) -> tuple[list[Mention], list[Anaphor]]:
        """Put the phrases in the order of the text, and list each pronoun's candidates."""
        phrases = self.phrases
        phrases.sort(key=lambda phrase: (phrase.head.i, phrase.words[-1].i))
        index = {phrase: number for number, phrase in enumerate(phrases)}
        first: dict[Variable, int] = {}
        for number, phrase in enumerate(phrases):
            first.setdefault(phrase.variable, number)
        mentions = [
            _mention(phrase, None if first[phrase.variable] == number else first[phrase.variable])
            for number, phrase in enumerate(phrases)
        ]
        anaphors = []
        for number, phrase in enumerate(phrases):
            if phrase.is_anaphor:
                candidates, disjoint = _bind(phrase, self._accessible(number))
                columns = (sorted(index[p] for p in group) for group in (candidates, disjoint))
                anaphors.append(Anaphor(number, *columns))
        return mentions, anaphors

    def _accessible(self, number: int) -> list[Phrase]:
        pronoun = self.phrases[number]
        earlier = self.phrases[max(number - _MENTIONS_SEARCHED, 0) : number]
        earlier = [phrase for phrase in earlier if _can_mean(pronoun, phrase)]
        names = [
            phrase
            for phrase in earlier[:-_CANDIDATES]
            if phrase.kind == "name" and pronoun.head.i - phrase.head.i <= _NAME_REACH
        ]
        # "Before her death, Anna ..." looks ahead, and "She thanked Anna" cannot.
        is_main_subject = pronoun.head.function == "nsubj" and _clause(pronoun.head).head is None
        later = [
            phrase
            for phrase in self.phrases[number + 1 : number + _CANDIDATES]
            if phrase.sentence == pronoun.sentence and not is_main_subject
            if phrase.kind == "name" or (phrase.kind == "noun" and phrase.head.function == "nsubj")
            if _can_mean(pronoun, phrase)
        ]
        return names + earlier[-_CANDIDATES:] + later


def _can_mean(pronoun: Phrase, phrase: Phrase) -> bool:
    is_participant = phrase.kind == "pronoun" and not phrase.is_anaphor
    contains = phrase.words[0].i <= pronoun.head.i <= phrase.words[-1].i
    is_other = phrase.variable is not pronoun.variable and not (is_participant or contains)
    return is_other and pronoun.scope.reaches(phrase.scope)


def _bind(pronoun: Phrase, accessible: list[Phrase]) -> tuple[list[Phrase], list[Phrase]]:
    """A reflexive means another argument of its clause, and a plain pronoun never does."""
    others = [phrase for phrase in pronoun.coarguments or () if phrase is not pronoun]
    if pronoun.head.is_reflexive:
        return [phrase for phrase in accessible if phrase in others] or accessible, []
    # In "he hurt himself", the reflexive depends on "he" and does not constrain it.
    others = [p for p in others if not p.head.is_reflexive]
    barred = {phrase.variable for phrase in others}
    return [phrase for phrase in accessible if phrase.variable not in barred], others


def _mention(phrase: Phrase, same_as: int | None) -> Mention:
    head = phrase.head
    holder = head.head if head.function == "conj" and head.head else head
    function = (
        "possessor" if head.label == "nmod:poss" else _FUNCTIONS.get(holder.function, "other")
    )
    start, end = phrase.words[0].i, phrase.words[-1].i + 1
    place = _clause(head).i, head.segment, phrase.sentence
    return Mention(start, end, head.i, phrase.kind, function, phrase.plural, *place, same_as)


def _clause(word: Word) -> Word:
    while word.head and not word.is_clause:
        word = word.head
    return word


def _titles(name: Word) -> set[str]:
    words = (word.text.lower().rstrip(".") for word in name.children)
    return {_TITLES[word] for word in words if word in _TITLES}


def _digits(name: str) -> list[str]:
    return list(filter(str.isdigit, name))
