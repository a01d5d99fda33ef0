"""The boxes of a clause's negations, modals, conditions and conjuncts."""

from collections.abc import Sequence
from dataclasses import replace

from . import logic
from .events import SIDE_CLAUSES, SUBJECTS, Events
from .phrases import Argument, Phrases
from .scopes import Draft, Scope
from .words import Word, predicate_name

_OUTER_SUBJECTS = ("nsubj:outer", "csubj:outer")


class Clauses:
    """Scope follows the order of the words: subject, negation, modal, then the other arguments."""

    def __init__(self, draft: Draft, speakers: Sequence[str]) -> None:
        self.draft = draft
        self.phrases = Phrases(draft, speakers, self.clause)
        self.events = Events(self.phrases)

    def sentence(self, words: Sequence[Word]) -> None:
        if self.phrases.participants.is_label(words):
            self.phrases.participants.label(words, self.phrases.sentence)
        elif any(word.text.isalnum() or word.is_nominal for word in words):
            self._utterance(words)
        self.phrases.sentence += 1
        self.events.of.clear()

    def _utterance(self, words: Sequence[Word]) -> None:
        root = next(word for word in words if word.head is None)
        scope, subject = self.draft.top, None
        if any("?" in word.text for word in words[-2:] if word.label == "punct"):
            scope = self._embed("question", scope, root)
        elif _is_command(root):
            subject = Argument(self.phrases.participants.refer("addressee", root), root)
            scope = self._embed("request", scope, root)
        self.clause(root, scope, subject)

    def clause(self, head: Word, scope: Scope, subject: Argument | None) -> None:
        """`subject` is what a clause with none of its own is about."""
        if not head.is_clause and head.is_nominal and not (subject and head.function == "xcomp"):
            self.phrases.refer(head, scope)
            return
        if head.having(*_OUTER_SUBJECTS) and head.having("cop"):
            self._equation(head, scope)
            return
        outside, fronted = scope, [w for w in head.having(*SIDE_CLAUSES) if w.i < head.i]
        for side in fronted:
            if _has_subject(side) or logic.is_condition(side):
                scope = self._side_clause(side, scope, None)
        members = [head, *filter(_has_subject, head.having("conj"))]
        for member, inner in self._alternatives(members, scope):
            if member is head:
                self._with_subject(head, inner, subject)
            else:
                is_apart = member.has("cc", "but") or any(map(logic.is_condition, member.children))
                self.clause(member, outside if is_apart and inner is scope else inner, None)

    def _equation(self, head: Word, scope: Scope) -> None:
        """In "the trouble is that it rains", one word heads both clauses."""
        subject, copula = head.having(*_OUTER_SUBJECTS)[0], head.having("cop")[0]
        own = [w for w in head.having("aux", "cop") if w.i <= copula.i] + [subject]
        own += [word for word in logic.negators(head) if word.i <= copula.i + 1]
        argument, scope = self.events.argument(subject, scope, None)
        scope = self._operators(replace(head, children=own), scope)
        content, inner = self.draft.proposition(scope, head)
        self.draft.state(scope, copula, "is", argument.variable, content)
        self.clause(replace(head, children=[w for w in head.children if w not in own]), inner, None)

    def _with_subject(self, head: Word, scope: Scope, subject: Argument | None) -> None:
        own = head.having(*SUBJECTS)
        for word in head.having("advmod"):
            if own and word.i < own[-1].i and logic.is_modal(word):
                # "Maybe a dog barked" does not say that there is a dog.
                scope = self._embed(word.lemma, scope, word)
                word.relabel("discourse")
        # In "there is not a cloud", negation outscopes the subject.
        is_low = bool(own) and own[-1].i > head.i
        if is_low:
            scope = self._operators(head, scope)
        for word in own:
            subject, scope = self.events.argument(word, scope, None)
        if not own and head.having("expl"):
            subject = None
        sides = head.having(*SIDE_CLAUSES)
        for side in sides:
            if side.i > head.i and logic.is_condition(side):
                scope = self._side_clause(side, scope, subject)
        others = [word for word in head.having("conj") if not _has_subject(word)]
        # A verb with no tense of its own shares the auxiliaries: "did not eat or drink".
        apart = [w for w in others if logic.is_finite(w) or (logic.negators(w) and w.is_clause)]
        is_neither = head.has("cc", "neither")
        contrasts = ("but",) if is_neither else ("but", "nor")
        apart += [word for word in others if word not in apart and word.has("cc", *contrasts)]
        if is_neither:
            scope = self.draft.negation(scope, head)
        for member, inner in self._alternatives([head, *apart], scope):
            if member is head:
                inner = inner if is_low else self._operators(head, inner)
                self._predicates([head, *(w for w in others if w not in apart)], inner, subject)
            else:
                self._conjunct(member, inner, subject)
        self.events.share_objects([head, *others])
        for side in sides:
            is_done = logic.is_condition(side) or (side.i < head.i and _has_subject(side))
            if not is_done:
                self._side_clause(side, scope, subject)
            self._connect(head, side)

    def _predicates(self, members: list[Word], scope: Scope, subject: Argument | None) -> None:
        for member, inner in self._alternatives(members, scope):
            if member is members[0]:
                self.events.predicate(member, inner, subject)
            else:
                self._conjunct(member, inner, subject)

    def _conjunct(self, head: Word, scope: Scope, subject: Argument | None) -> None:
        is_elliptical = head.head and head.head.is_verb and head.is_nominal
        if head.is_clause or is_elliptical or subject is None:
            self.clause(head, scope, subject)
        else:
            self._with_subject(head, scope, subject)

    def _alternatives(self, members: list[Word], scope: Scope) -> list[tuple[Word, Scope]]:
        """The box of each conjunct."""
        first = members[0]
        # The box of "neither" holds its clause's other predicates, but no other clause.
        is_neither = first.has("cc", "neither")
        is_nor = [w.has("cc", "nor") and (_has_subject(w) or not is_neither) for w in members]
        if logic.is_disjunction(members) and not any(is_nor):
            scopes = self.draft.disjunction(scope, first, len(members))
            return list(zip(members, scopes, strict=True))
        return [
            (word, self.draft.negation(scope, word) if negated and word is not first else scope)
            for word, negated in zip(members, is_nor, strict=True)
        ]

    def _side_clause(self, side: Word, scope: Scope, subject: Argument | None) -> Scope:
        """Build an adverbial or loosely joined clause, and give the box for its main clause."""
        marker, after = side.marker(), scope
        if logic.is_condition(side):
            antecedent, consequent = self.draft.implication(scope, side)
            is_last = bool(side.head and side.i > side.head.i)
            is_only = any(w.lemma == "only" and logic.is_connective(w) for w in side.children)
            scope, after = (consequent, antecedent) if is_only else (antecedent, consequent)
            antecedent.main_clause = consequent if is_last != is_only else None
        if marker in ("unless", "without"):
            scope = self.draft.negation(scope, side)
        elif marker.endswith("to") or marker in ("as_if", "as_though", "whether", "instead_of"):
            # An aim or a comparison need not come true.
            self.events.of[side], scope = self.draft.proposition(scope, side)
        self.clause(side, scope, subject if side.is_verb or side.function == "advcl" else None)
        return after

    def _connect(self, head: Word, side: Word) -> None:
        """Link two events if one box sees both. The discourse graph links the rest."""
        main, other = self.events.of.get(head), self.events.of.get(side)
        if main and other and not logic.is_condition(side) and other.scope in main.scope.outwards():
            adverbs = [word.lemma for word in side.children if word.tag == "WRB"]
            marker = predicate_name(adverbs) if adverbs else side.marker()
            for name in filter(None, (head.role_of(side), marker)):
                self.draft.state(main.scope, side, name, main, other)

    def _operators(self, head: Word, scope: Scope) -> Scope:
        """The word "cannot" denies a possibility, while "must not" demands a denial."""
        modals = logic.modals(head)
        for word, name in modals:
            if name not in ("can", "could"):
                scope = self._embed(name, scope, word)
        for word in logic.negators(head):
            scope = self.draft.negation(scope, word)
        if head.having("cop") and head.has("det", *logic.NEGATIVE):
            scope = self.draft.negation(scope, head)
        for word, name in modals:
            if name in ("can", "could"):
                scope = self._embed(name, scope, word)
        return scope

    def _embed(self, name: str, scope: Scope, word: Word) -> Scope:
        content, inner = self.draft.proposition(scope, word)
        self.draft.state(scope, word, predicate_name([name]), content)
        return inner


def _has_subject(clause: Word) -> bool:
    return bool(clause.having(*SUBJECTS, "expl"))


def _is_command(root: Word) -> bool:
    is_bare = not (_has_subject(root) or root.having("mark"))
    verbs = (root, *root.having("aux", "cop"))
    return is_bare and any(w.tag == "VB" for w in verbs) and all(w.tag != "MD" for w in verbs)
