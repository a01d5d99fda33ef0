"""Clauses as events with roles, inside the boxes of their negations, modals and conditions."""

from collections.abc import Sequence
from dataclasses import replace

from ..discourse.boxes import EQUALS
from . import logic
from .phrases import SKIPPED, Argument, Phrases, graded
from .scopes import EVENT, Draft, Scope, Variable
from .words import Word, predicate_name

_SUBJECTS = ("nsubj", "csubj")
_OUTER_SUBJECTS = ("nsubj:outer", "csubj:outer")
_SIDE_CLAUSES = ("advcl", "parataxis", "list")
# The children of a predicate noun that describe it, and not the state of being it.
_OF_NOUN = ("det", "amod", "nmod", "nummod", "compound", "flat", "acl", "appos")
# Where the labeller gives a core argument no role.
_USUAL_ROLES = {"obj": "patient", "iobj": "recipient", "obl:agent": "agent", "ccomp": "patient"}


class Clauses:
    """Scope follows the order of the words: subject, negation, modal, then the other arguments."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.phrases = Phrases(draft, self.clause)
        # The events of the clauses built so far in this sentence.
        self._events: dict[Word, Variable] = {}

    def sentence(self, words: Sequence[Word]) -> None:
        root = next(word for word in words if word.head is None)
        scope, subject = self.draft.top, None
        if any("?" in word.text for word in words[-2:] if word.label == "punct"):
            scope = self._embed("question", scope, root)
        elif root.tag == "VB" and not root.having(*_SUBJECTS, "mark") and not logic.modals(root):
            subject = Argument(self.phrases.participant("addressee", root), root)
            scope = self._embed("request", scope, root)
        if any(word.text.isalnum() or word.is_nominal for word in words):
            self.clause(root, scope, subject)
        self.phrases.sentence += 1
        self._events.clear()

    def clause(self, head: Word, scope: Scope, subject: Argument | None) -> None:
        """`subject` is what a clause with none of its own is about."""
        if not head.is_clause and head.is_nominal and not (subject and head.function == "xcomp"):
            self.phrases.refer(head, scope)
            return
        if head.having(*_OUTER_SUBJECTS) and head.having("cop"):
            self._equation(head, scope)
            return
        outside, fronted = scope, [w for w in head.having(*_SIDE_CLAUSES) if w.i < head.i]
        for side in fronted:
            if side.having(*_SUBJECTS) or logic.is_condition(side):
                scope = self._side_clause(side, scope, None)
        members = [head, *(w for w in head.having("conj") if w.having(*_SUBJECTS))]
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
        argument, scope = self._argument(subject, scope, None)
        scope = self._operators(replace(head, children=own), scope)
        content, inner = self.draft.proposition(scope, head)
        self.draft.state(scope, copula, "is", argument.variable, content)
        self.clause(replace(head, children=[w for w in head.children if w not in own]), inner, None)

    def _with_subject(self, head: Word, scope: Scope, subject: Argument | None) -> None:
        own = head.having(*_SUBJECTS)
        # In "there is not a cloud" and "did anyone not come", negation outscopes the subject.
        is_low = bool(own) and (own[-1].i > head.i or logic.determiner(own[-1]) == "any")
        if is_low:
            scope = self._operators(head, scope)
        for word in own:
            subject, scope = self._argument(word, scope, None)
        if not own and head.having("expl"):
            subject = None
        sides = head.having(*_SIDE_CLAUSES)
        for side in sides:
            if side.i > head.i and logic.is_condition(side):
                scope = self._side_clause(side, scope, subject)
        others = [word for word in head.having("conj") if not word.having(*_SUBJECTS)]
        # A verb with no tense of its own shares the auxiliaries: "did not eat or drink".
        apart = [w for w in others if logic.is_finite(w) or (logic.negators(w) and w.is_clause)]
        apart += [word for word in others if word not in apart and word.has("cc", "but")]
        if head.has("cc", "neither"):
            scope = self.draft.negation(scope, head)
        for member, inner in self._alternatives([head, *apart], scope):
            if member is head:
                inner = inner if is_low else self._operators(head, inner)
                self._predicates([head, *(w for w in others if w not in apart)], inner, subject)
            else:
                self._conjunct(member, inner, subject)
        for side in sides:
            is_done = logic.is_condition(side) or (side.i < head.i and side.having(*_SUBJECTS))
            if not is_done:
                self._side_clause(side, scope, subject)
            self._connect(head, side)

    def _predicates(self, members: list[Word], scope: Scope, subject: Argument | None) -> None:
        for member, inner in self._alternatives(members, scope):
            if member is members[0]:
                self._predicate(member, inner, subject)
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
        is_nor = [word.has("cc", "nor") and not first.has("cc", "neither") for word in members]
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
            scope, after = self.draft.implication(scope, side)
            scope.main_clause = after if side.head and side.i > side.head.i else None
        if marker in ("unless", "without"):
            scope = self.draft.negation(scope, side)
        elif marker.endswith("to") or marker in ("as_if", "as_though", "whether", "instead_of"):
            # An aim or a comparison need not come true.
            self._events[side], scope = self.draft.proposition(scope, side)
        self.clause(side, scope, subject if side.is_verb or side.function == "advcl" else None)
        return after

    def _connect(self, head: Word, side: Word) -> None:
        """Link two events if one box sees both. The discourse graph links the rest."""
        main, other = self._events.get(head), self._events.get(side)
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

    def _argument(self, word: Word, scope: Scope, about: Argument | None) -> tuple[Argument, Scope]:
        if word.is_clause or word.function in ("xcomp", "ccomp"):
            content, inner = self.draft.proposition(scope, word)
            self.clause(word, inner, about)
            return Argument(content, word), scope
        return self.phrases.refer(word, scope)

    def _predicate(self, head: Word, scope: Scope, subject: Argument | None) -> None:
        parts = graded(head)
        rest = [
            child
            for child in head.children
            if child.function not in (*SKIPPED, *_SUBJECTS, *_SIDE_CLAUSES, "conj")
            if child not in parts and not logic.is_negator(child)
            if not (child.tag == "WRB" and head.function in ("advcl", "acl"))
        ]
        name = predicate_name([part.lemma for part in parts])
        is_event = head.is_verb and (not head.having("cop") or bool(head.having("obj", "mark")))
        if subject and not is_event:
            rest = self._property(head, scope, subject, rest)
            if not rest:
                return
            name = "be"
        self._event(head, name, scope, subject, rest)

    def _property(
        self, head: Word, scope: Scope, subject: Argument, rest: list[Word]
    ) -> list[Word]:
        """Say of the subject what follows "be". Gives the children that still need an event."""
        if not head.is_nominal:
            name = predicate_name([part.text.lower() for part in graded(head)])
            self.draft.state(scope, head, name, subject.variable)
            return rest
        own = head.having(*_OF_NOUN)
        marker = head.marker() if head.having("case") else ""
        is_identity = head.tag.startswith(("PRP", "WP", "DT")) or logic.determiner(head) == "every"
        if marker or is_identity:
            bare = replace(head, children=own)
            other, inner = self.phrases.refer(bare, scope)
            self.draft.state(inner, head, marker or EQUALS, subject.variable, other.variable)
        else:
            self.phrases.describe(head, scope, subject.variable, own)
        return [child for child in rest if child not in own]

    def _event(
        self, head: Word, name: str, scope: Scope, subject: Argument | None, rest: list[Word]
    ) -> None:
        links: list[tuple[str, Argument]] = []
        core, modifiers, controller = [subject] if subject else [], [], subject
        if subject:
            is_active = name != "be" and not _is_passive(head)
            usual = "agent" if is_active else "patient"
            links.append((head.role_of(subject.word) or usual, subject))
        for child in rest:
            marker, is_core = child.marker(), child.function in ("obj", "iobj", "xcomp", "ccomp")
            is_place = child.lemma in ("everywhere", "somewhere", "anywhere")
            is_thing = is_place or (child.is_nominal and child.function != "advmod")
            # "Tea, not coffee" and "without a hat" deny one link, and not the event.
            is_denied = marker == "without" or bool(logic.negators(child))
            is_denied &= not (child.is_clause or logic.determiner(child) in logic.UNIVERSAL)
            if (is_denied and is_thing) or not (is_core or is_thing):
                modifiers.append(child)
                continue
            argument, scope = self._argument(child, scope, controller)
            role = head.role_of(child) or _USUAL_ROLES.get(child.label)
            names = [role, None if is_core or child.label == "obl:agent" else marker]
            fallback = "attribute" if is_core else "related"
            links += [(each, argument) for each in [n for n in names if n] or [fallback]]
            if child.function in ("obj", "iobj"):
                core.append(argument)
                controller = subject if head.lemma == "promise" else argument
        if head.label == "acl:relcl" and self.phrases.relatives and (gap := self._gap(head)):
            is_object = name != "be" and all(role != "patient" for role, _ in links)
            is_object &= not any(child.tag == "WRB" for child in head.children)
            links.append((head.role_of(gap.word) or ("patient" if is_object else "related"), gap))
        event = self.draft.declare(EVENT, scope, head)
        self._events.setdefault(head, event)
        self.draft.state(scope, head, name, event)
        for role, argument in links:
            self.draft.state(scope, head, role, event, argument.variable)
        self.phrases.modify(head, scope, event, modifiers)
        phrases = [argument.phrase for argument in core if argument.phrase]
        for phrase in phrases:
            phrase.coarguments = phrase.coarguments or phrases

    def _gap(self, head: Word) -> Argument | None:
        """What a relative clause is about, if no relative pronoun has said so."""
        gap, self.phrases.relatives[-1] = self.phrases.relatives[-1], None
        return gap


def _is_passive(verb: Word) -> bool:
    marked = verb.having("aux:pass", "nsubj:pass", "csubj:pass")
    is_perfect = verb.having("aux") or verb.function in ("conj", "root")
    return bool(marked) or (verb.tag == "VBN" and not is_perfect)
