"""The ways people misspell and restyle a text without changing what it says."""

import re
from collections.abc import Callable
from dataclasses import replace
from random import Random

from ..records import Record

_WORD = re.compile(r"[A-Za-z]{4,}")
_LEET = str.maketrans("aeiosAEIOS", "43105@3!0$")


def _misspell(word: str, chance: Random) -> str:
    at = chance.randrange(1, len(word) - 1)
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    spellings: list[Callable[[], str]] = [
        lambda: head + tail,
        lambda: head + tail[0] + letter + tail[1:],
        lambda: head + letter * chance.randint(2, 5) + tail,
        lambda: head + "*" + tail,
        lambda: head + " " + letter + tail,
        lambda: "".join(c.translate(_LEET) if chance.random() < 0.6 else c for c in word),
        lambda: re.sub("[aeiou]", lambda vowel: vowel[0].translate(_LEET), word, count=1),
        lambda: chance.choice(" .-").join(word),
    ]
    return chance.choice(spellings)()


def misspelt(record: Record, chance: Random) -> Record:
    """One or two words disguised, the toxic ones where they are known, or two run together."""
    text = record.text
    words = list(_WORD.finditer(text))
    marked = [w for w in words if any(a <= w.start() < b for a, b in record.spans or ())]
    words = marked or words
    chosen = chance.sample(words, min(len(words), chance.randint(1, 2)))
    for word in sorted(chosen, key=lambda match: -match.start()):
        before, after = text[: word.start()], text[word.end() :]
        if chance.random() < 0.15:
            text = before.rstrip() + word[0] + after
        else:
            text = before + _misspell(word[0], chance) + after
    return replace(record, text=text, spans=None, parts=[])


def unpunctuated(record: Record) -> Record:
    """Some corpora have no punctuation. Its absence must not tell a model where a text is from."""
    text = " ".join(re.sub(r"[.,!?;:()\"]", " ", record.text).lower().split())
    return replace(record, text=text or record.text, spans=None, parts=[])
