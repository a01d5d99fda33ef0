"""What "I", "we" and "you" mean, in a text, a dialogue or a quotation."""

from collections.abc import Sequence

from .register import Phrase, Register
from .scopes import THING, Draft, Variable
from .words import Word, predicate_name


class Participants:
    """`speakers` has each segment's, which is empty outside a dialogue."""

    def __init__(self, draft: Draft, register: Register, speakers: Sequence[str]) -> None:
        self._draft, self._register, self._speakers = draft, register, speakers
        pair = list(dict.fromkeys(speakers))
        self._other = dict(zip(pair, pair[::-1], strict=True)) if len(pair) == 2 else {}
        self._referents: dict[tuple[str, str | Variable], Variable] = {}
        self._described: set[tuple[str, Variable]] = set()
        # Whose words are being quoted.
        self.quoted: Variable | None = None

    def refer(self, role: str, word: Word) -> Variable:
        """The "speaker", "speaker_group" or "addressee" where a word stands."""
        if self.quoted and role == "speaker":
            return self.quoted
        speaker = self.quoted or self._speakers[word.segment]
        if role == "addressee" and isinstance(speaker, str) and self._other.get(speaker):
            variable = self._referent("speaker", self._other[speaker], word)
        else:
            variable = self._referent(role, speaker, word)
        if (role, variable) not in self._described:
            self._described.add((role, variable))
            self._draft.state(self._draft.top, word, role, variable)
        return variable

    def is_label(self, words: Sequence[Word]) -> bool:
        """Whether a sentence is the "Anna:" that begins a turn."""
        speaker = "".join(self._speakers[words[0].segment].split())
        return bool(speaker) and "".join(word.text for word in words) == f"{speaker}:"

    def label(self, words: Sequence[Word], sentence: int) -> None:
        """Take a turn's label for a name, however it was parsed."""
        name, top = list(words[:-1] or words), self._draft.top
        for word in name:
            word.tag = "NNP"
        variable = self._referent("speaker", self._speakers[name[0].segment], name[0])
        self._draft.state(top, name[0], predicate_name([word.text for word in name]), variable)
        self._register.add(Phrase(name[0], name, "name", False, variable, top, sentence))

    def _referent(self, role: str, speaker: str | Variable, word: Word) -> Variable:
        if (role, speaker) not in self._referents:
            is_named = role == "speaker" and isinstance(speaker, str)
            known = self._register.named(str(speaker)) if is_named else None
            new = known or self._draft.declare(THING, self._draft.top, word)
            self._referents[role, speaker] = new
        return self._referents[role, speaker]
