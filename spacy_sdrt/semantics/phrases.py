"""Noun phrases as referents and conditions, with a box for each quantifier."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..discourse.boxes import EQUALS
from . import logic
from .forms import FORMS
from .participants import Participants
from .register import Phrase, Register
from .scopes import THING, Draft, Scope, Variable
from .words import Word, predicate_name

# Children that add nothing to the DRS, or that their head has already expressed.
SKIPPED = (
    *("punct", "discourse", "reparandum", "expl"),
    *("case", "mark", "cc", "fixed", "goeswith", "aux", "cop"),
)
_BEFORE_NOUN = ("det", "amod", "compound", "nummod", "nmod:poss", "nmod:desc")


class Argument(NamedTuple):
    """A referent that a clause has without naming it, as "to leave" in "Anna wants to leave"."""

    variable: Variable
    word: Word
    phrase: Phrase | None = None


class Phrases:
    """`clause(head, scope, subject)` builds the clauses that are found inside phrases."""

    def __init__(
        self,
        draft: Draft,
        speakers: Sequence[str],
        clause: Callable[[Word, Scope, Argument | None], object],
    ) -> None:
        self.draft, self.clause, self.register = draft, clause, Register()
        self.participants = Participants(draft, self.register, speakers)
        self.sentence = 0
        # For each open relative clause, what its relative pronoun means, until one is met.
        self.relatives: list[Argument | None] = []

    def refer(self, head: Word, scope: Scope) -> tuple[Argument, Scope]:
        """A phrase's referent, and the box for what is said of it."""
        conjuncts = logic.conjuncts(head)
        if len(conjuncts) == 1:
            return self._single(head, scope)
        if is_denied := logic.is_denied_together(head):
            scope = self.draft.negation(scope, head)
        group = self.draft.declare(THING, scope, head)
        is_choice = is_denied or logic.is_disjunction(conjuncts)
        choices = self.draft.disjunction(scope, head, len(conjuncts)) if is_choice else ()
        members = []
        for index, word in enumerate(conjuncts):
            member, inner = self._single(word, choices[index] if choices else scope)
            self.draft.state(inner, word, EQUALS if choices else "member", group, member.variable)
            members.append(member)
            if choices and member.phrase and member.variable.scope is choices[index]:
                # The only way to refer back to the cat of "a cat or a dog" is through the whole.
                member.phrase.variable = group
        words = [word for conjunct in conjuncts for word in _extent(conjunct)]
        words.sort(key=lambda word: word.i)
        if all(member.variable.scope is self.draft.top for member in members) and not choices:
            group.scope = self.draft.top
        phrase = Phrase(head, words, "noun", not choices, group, group.scope, self.sentence)
        self.register.phrases.append(phrase)
        return Argument(group, head, phrase), scope

    def describe(
        self, head: Word, scope: Scope, variable: Variable, children: list[Word]
    ) -> Phrase:
        """Say of `variable` what a noun and those of its children say."""
        name = _name_words(head)
        is_name = head.tag.startswith("NNP")
        noun = logic.COMPOUND_QUANTIFIERS.get(head.lemma, ("", ""))[1]
        if logic.is_reciprocal(head):
            noun = "each_other"
        elif head.lemma == "one" and head.has("det", "no"):
            noun = "person"
        parts = [noun] if noun else [word.text if is_name else word.lemma for word in name]
        self.draft.state(scope, head, predicate_name(parts), variable)
        phrase = self._mention(head, "name" if is_name else "noun", variable, scope)
        inner = [child for word in name if word is not head for child in word.children]
        self.modify(head, scope, variable, [w for w in children + inner if w not in name], phrase)
        return phrase

    def modify(
        self,
        head: Word,
        scope: Scope,
        variable: Variable,
        children: list[Word],
        phrase: Phrase | None = None,
    ) -> None:
        """Apply adjectives, prepositional phrases, appositions and clauses to a referent."""
        for child in sorted(children, key=lambda word: word.i):
            if child.function in SKIPPED or logic.is_negator(child):
                continue
            if child.label == "acl:relcl":
                self.relatives.append(Argument(variable, head, phrase))
                self.clause(child, scope, None)
                self.relatives.pop()
            elif child.is_clause and child.having("mark"):
                # "The claim that it rains" and "a plan to leave" do not say that it is so.
                content, inner = self.draft.proposition(scope, child)
                self.draft.state(scope, child, child.marker() or "related", variable, content)
                self.clause(child, inner, None)
            elif child.is_clause and (child.function != "amod" or child.having("nsubj", "obj")):
                self.clause(child, scope, Argument(variable, head, phrase))
            elif child.function == "appos" and not _is_pronoun(child):
                home = self.draft.top if variable.scope is self.draft.top else scope
                self.describe(child, home, variable, child.children)
            elif phrase and child.is_reflexive and not child.children:
                # In "Tom himself" it only adds stress.
                self._pronoun(child, scope)
            elif child.is_nominal and child.function not in ("det", "nummod", "amod"):
                if child.label == "nmod:desc":
                    self.quality(child, scope, variable)
                else:
                    self._relate(head, child, scope, Argument(variable, head, phrase))
            elif child.function == "det" and child.lemma in logic.SILENT:
                self.modify(child, scope, variable, child.children)
            elif (child.lemma, logic.determiner(head)) != ("all",) * 2:
                self.quality(child, scope, variable)

    def quality(self, word: Word, scope: Scope, variable: Variable) -> None:
        """An adjective, adverb or number, as "very_old(x)"."""
        conjuncts = logic.conjuncts(word)
        scopes: Sequence[Scope] = [scope] * len(conjuncts)
        if logic.is_disjunction(conjuncts):
            scopes = self.draft.disjunction(scope, word, len(conjuncts))
        for conjunct, inner in zip(conjuncts, scopes, strict=True):
            for negator in logic.negators(conjunct):
                inner = self.draft.negation(inner, negator)
            parts = graded(conjunct)
            self.draft.state(
                inner, conjunct, predicate_name([w.text.lower() for w in parts]), variable
            )
            self.modify(conjunct, inner, variable, [w for w in _own(conjunct) if w not in parts])

    def _relate(self, head: Word, child: Word, scope: Scope, owner: Argument) -> None:
        marker = child.marker()
        if marker == "without":
            marker, scope = "with", self.draft.negation(scope, child)
        other, scope = self.refer(child, scope)
        usual = "patient" if child.label == "obj" else "related"
        names = [marker or ("of" if child.label == "nmod:poss" else ""), head.role_of(child)]
        for name in [name for name in names if name] or [usual]:
            self.draft.state(scope, child, name, owner.variable, other.variable)
        if other.phrase and owner.phrase and child.label == "nmod:poss":
            # Nobody is their own wife.
            other.phrase.coarguments = other.phrase.coarguments or [owner.phrase]

    def _single(self, head: Word, scope: Scope) -> tuple[Argument, Scope]:
        for negator in logic.negators(head):
            scope = self.draft.negation(scope, negator)
        if self._is_relative(head) and (meant := self.relatives[-1]):
            self.relatives[-1] = None
            return meant._replace(word=head), scope
        if _is_pronoun(head):
            return self._pronoun(head, scope), scope
        determiner, home, known = logic.determiner(head), scope, None
        if determiner in logic.UNIVERSAL or (
            scope is self.draft.top and logic.is_free_choice(head)
        ):
            home, scope = self.draft.implication(scope, head)
        elif determiner in logic.NEGATIVE:
            home = scope = self.draft.negation(scope, head)
        elif head.tag.startswith("NNP") and determiner not in ("a", "an"):
            known = self.register.named(" ".join(word.text for word in _name_words(head)), head)
            home = self._presupposed(head, scope)
        elif determiner in logic.DEFINITE or head.having("nmod:poss"):
            known = self.register.described(head, _is_plural(head), scope)
            home = self._presupposed(head, scope)
            if known and known.scope in scope.outwards():
                home = min(home, known.scope, key=lambda box: -box.number)
        variable = known or self.draft.declare(THING, home, head)
        return Argument(variable, head, self.describe(head, home, variable, _own(head))), scope

    def _is_relative(self, head: Word) -> bool:
        return bool(self.relatives) and (head.tag in logic.RELATIVE_TAGS or head.lemma == "that")

    def _pronoun(self, head: Word, scope: Scope) -> Argument:
        form = head.text.lower()
        if form in logic.PARTICIPANTS:
            variable = self.participants.refer(logic.PARTICIPANTS[form], head)
        else:
            # It keeps this referent only if no antecedent is found.
            variable = self.draft.declare(THING, self.draft.top, head)
            self.draft.state(self.draft.top, head, FORMS[form], variable)
        phrase = self._mention(head, "pronoun", variable, scope)
        self.modify(head, scope, variable, _own(head), phrase)
        return Argument(variable, head, phrase)

    def _presupposed(self, head: Word, scope: Scope) -> Scope:
        """A definite goes in the outermost box, unless it may hang on a quantified referent."""
        depends = any(
            word.text.lower() in FORMS
            or (self.participants.quoted and word.text.lower() in logic.PARTICIPANTS)
            or (word.tag in logic.RELATIVE_TAGS and word.head is head)
            or (word is not head and self._is_local(word, scope))
            for word in head.subtree()
        )
        is_bound = any(box.has_things and box.outer for box in scope.outwards())
        return scope if depends and is_bound else self.draft.top

    def _is_local(self, noun: Word, scope: Scope) -> bool:
        is_definite = logic.determiner(noun) in logic.DEFINITE
        known = is_definite and self.register.described(noun, _is_plural(noun), scope)
        return bool(known and known.scope.outer)

    def _mention(self, head: Word, kind: str, variable: Variable, scope: Scope) -> Phrase:
        words = [head] if kind == "pronoun" else _extent(head)
        phrase = Phrase(head, words, kind, _is_plural(head), variable, scope, self.sentence)
        return self.register.add(phrase)


def graded(word: Word) -> list[Word]:
    """A word with the bare adverbs and particles that belong in its name."""
    parts = word.having("compound", "fixed", "flat", "goeswith")
    if not word.is_verb:
        parts += [w for w in word.having("advmod") if 0 < word.i - w.i <= 1]
    parts = [part for part in parts if not part.children and not logic.is_negator(part)]
    return sorted([word, *parts], key=lambda part: part.i)


def _own(word: Word) -> list[Word]:
    """Its children, without the phrases that it is coordinated with."""
    return [child for child in word.children if child.function != "conj" or child.is_clause]


def _is_pronoun(word: Word) -> bool:
    form = word.text.lower()
    is_listed = form in FORMS or form in logic.PARTICIPANTS
    # "US", "IT" and "a mine" are spelt like pronouns.
    return is_listed and not (word.tag.startswith("NN") and (word.text.isupper() or word.children))


def _is_plural(word: Word) -> bool:
    form = word.text.lower()
    is_group = FORMS.get(form) == "they" or logic.PARTICIPANTS.get(form) == "speaker_group"
    return is_group or word.tag in ("NNS", "NNPS") or form in ("these", "those")


def _name_words(head: Word) -> list[Word]:
    """The noun with the words that form a compound or a name with it."""
    parts = head.having("compound", "flat", "goeswith")
    if head.tag.startswith("NNP"):
        parts += [word for word in head.having("amod") if word.text.istitle() and word.i]
        parts += [word for word in head.having("nummod") if word.i == head.i + 1]
    words = [head, *(word for part in parts for word in _name_words(part))]
    return sorted(words, key=lambda word: word.i)


def _extent(head: Word) -> list[Word]:
    before = [word for word in head.having(*_BEFORE_NOUN) if word.i < head.i]
    if head.tag.startswith("NNP"):
        before = [word for word in before if word.function != "nmod"]
    words = {*_name_words(head), *(word for child in before for word in child.subtree())}
    return sorted(words, key=lambda word: word.i)
