"""What a clause says once its boxes are open: an event with roles, or a property."""

from dataclasses import replace
from itertools import product

from ..discourse.boxes import EQUALS
from . import logic
from .phrases import SKIPPED, Argument, Phrases, graded
from .scopes import EVENT, THING, Scope, Variable
from .words import Word, predicate_name

SUBJECTS = ("nsubj", "csubj")
SIDE_CLAUSES = ("advcl", "parataxis", "list")
# The children of a predicate noun that describe it, and not the state of being it.
_OF_NOUN = ("det", "amod", "nmod", "nummod", "compound", "flat", "acl", "appos")
# Where the labeller gives a core argument no role.
_USUAL_ROLES = {"obj": "patient", "iobj": "recipient", "obl:agent": "agent", "ccomp": "patient"}


class Events:
    def __init__(self, phrases: Phrases) -> None:
        self.draft, self.phrases = phrases.draft, phrases
        # The referents of the clauses and objects built so far.
        self.of: dict[Word, Variable] = {}

    def share_objects(self, verbs: list[Word]) -> None:
        """In "bought and ate an apple", the tree hangs a shared object from the first verb."""
        objects = [word for verb in verbs for word in verb.having("obj") if word in self.of]
        for verb, word in product(verbs, objects):
            event, thing, role = self.of.get(verb), self.of[word], verb.role_of(word)
            role = role or ("patient" if word.head is verbs[0] else None)
            is_free = verb.i < word.i and not verb.having("obj")
            if is_free and role and event and thing.scope in event.scope.outwards():
                self.draft.state(event.scope, word, role, event, thing)

    def argument(self, word: Word, scope: Scope, about: Argument | None) -> tuple[Argument, Scope]:
        if word.is_clause or word.function in ("xcomp", "ccomp"):
            content, inner = self.draft.proposition(scope, word)
            author = self.phrases.participants.quoted
            if about and logic.is_quoted(word):
                self.phrases.participants.quoted = about.variable
            self.phrases.clause(word, inner, about)
            self.phrases.participants.quoted = author
            return Argument(content, word), scope
        return self.phrases.refer(word, scope)

    def predicate(self, head: Word, scope: Scope, subject: Argument | None) -> None:
        parts = graded(head)
        rest = [
            child
            for child in head.children
            if child.function not in (*SKIPPED, *SUBJECTS, *SIDE_CLAUSES, "conj")
            if child not in parts and not logic.is_negator(child)
            if not (logic.is_modal(child) or logic.is_connective(child))
            if not (child.tag == "WRB" and head.function in ("advcl", "acl"))
        ]
        name = predicate_name([part.lemma for part in parts])
        is_event = head.is_verb and (not head.having("cop") or bool(head.having("obj", "mark")))
        if not subject and head.is_nominal and head.having("cop") and head.having("expl"):
            # "It was Tom who left" says of someone that they are Tom and left.
            subject = Argument(self.draft.declare(THING, scope, head.having("cop")[0]), head)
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
        marker = marker or ("of" if logic.is_owner(head) else "")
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
            about = subject if logic.is_quoted(child) else controller
            argument, scope = self.argument(child, scope, about)
            role = head.role_of(child) or _USUAL_ROLES.get(child.label)
            names = [role, None if is_core or child.label == "obl:agent" else marker]
            fallback = "attribute" if is_core else "related"
            links += [(each, argument) for each in [n for n in names if n] or [fallback]]
            if child.function in ("obj", "iobj"):
                self.of[child] = argument.variable
                controller = subject if head.lemma == "promise" else argument
            if child.function in ("obj", "iobj") or role in ("agent", "patient"):
                core.append(argument)
        if head.label == "acl:relcl" and self.phrases.relatives and (gap := self._gap(head)):
            is_object = name != "be" and all(role != "patient" for role, _ in links)
            is_object &= not any(child.tag == "WRB" for child in head.children)
            links.append((head.role_of(gap.word) or ("patient" if is_object else "related"), gap))
        event = self.draft.declare(EVENT, scope, head)
        self.of.setdefault(head, event)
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
