"""Words that a generator must not produce, and a filter that enforces that."""

import unicodedata
from collections.abc import Iterable
from typing import Any

import regex

from .generators import Prompt, as_generator, draw

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_SYMBOL = regex.compile(r"[^\p{L}\p{M}\p{N}\s'’-]")
_MOST_DRAWS = 20


def split_words(text: str) -> list[str]:
    return _WORD.findall(_fold(text))


def _fold(text: str) -> str:
    """Without letter case, width variants or invisible characters."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).casefold()


class Blocklist:
    """Words and phrases, matched whole, so that "ass" does not block "Cassandra"."""

    def __init__(self, entries: Iterable[str]) -> None:
        if isinstance(entries, str):
            raise TypeError("Expected a list of words, got one string. For one word, pass [word].")
        folded = {_fold(entry).strip() for entry in entries} - {""}
        # Split into words, an entry such as "a$$" would block every "a".
        literal = set(filter(_SYMBOL.search, folded))
        self._literal = literal and regex.compile(r"(?<!\w)\L<entry>(?!\w)", entry=literal)
        self.entries = literal | {" ".join(split_words(entry)) for entry in folded - literal}
        if not self.entries:
            raise ValueError("The list has no words. Give at least one.")
        self._lengths = sorted({entry.count(" ") + 1 for entry in self.entries})

    def find(self, text: str) -> set[str]:
        """The entries that the text holds."""
        words = split_words(text)
        found = set(self._literal.findall(_fold(text))) if self._literal else set()
        return found | self.entries.intersection(
            " ".join(words[start : start + length])
            for length in self._lengths
            for start in range(len(words) - length + 1)
        )


class FilteredGenerator:
    """Drops each output that holds a blocked word, and draws another in its place."""

    def __init__(self, generator: Any, blocked: Blocklist) -> None:
        self.generator = as_generator(generator)
        self.blocked = blocked

    def __repr__(self) -> str:
        return f"FilteredGenerator({self.generator!r}, {sorted(self.blocked.entries)})"

    def __call__(self, prompt: Prompt, n: int = 1, **settings: float) -> list[str]:
        """Up to `n` outputs: fewer only if 20 draws did not give enough clean ones."""
        kept: list[str] = []
        for _ in range(_MOST_DRAWS):
            outputs = draw(self.generator, prompt, n - len(kept), **settings)
            kept += [output for output in outputs if not self.blocked.find(output)]
            if len(kept) == n:
                break
        return kept
