"""Undo the spellings that hide a word from a tokenizer, keeping track of the original offsets."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from anyascii import anyascii

# Three or more single letters with one separator between each: "i d i o t", "i.d.i.o.t".
_SPACED_OUT = re.compile(r"(?<![\w'])[A-Za-z]([ .\-_*])[A-Za-z](?:\1[A-Za-z])+(?![\w'])")
_UNUSUAL = re.compile(r"[^\t\n\r -~]")
_LOOK_ALIKE_SCRIPTS = ("CYRILLIC", "GREEK", "ARMENIAN", "CHEROKEE", "LISU", "COPTIC")
_INVISIBLE = ("Cc", "Cf", "Mn", "Me")


def normalise(text: str) -> tuple[str, Sequence[int]]:
    """The text in ASCII and, for each of its characters, the offset in `text` that it came from."""
    origins: Sequence[int] = range(len(text))
    text, origins = _substitute(_UNUSUAL, text, origins, joins=False)
    return _substitute(_SPACED_OUT, text, origins, joins=True)


def _substitute(
    pattern: re.Pattern[str], text: str, origins: Sequence[int], *, joins: bool
) -> tuple[str, Sequence[int]]:
    parts: list[str] = []
    moved: list[int] = []
    done = 0
    for match in pattern.finditer(text):
        start, end = match.span()
        new = match[0][::2] if joins else _to_ascii(match[0])
        parts += (text[done:start], new)
        moved += origins[done:start]
        moved += origins[start:end:2] if joins else [origins[start]] * len(new)
        done = end
    if not parts:
        return text, origins
    return "".join(parts) + text[done:], [*moved, *origins[done:]]


@lru_cache(maxsize=8192)
def _to_ascii(char: str) -> str:
    if char.isspace():
        return " "
    if unicodedata.category(char) in _INVISIBLE:
        return ""
    if unicodedata.name(char, "").startswith(_LOOK_ALIKE_SCRIPTS):
        return _latin_twin(char) or anyascii(char)
    spelt = anyascii(char)
    is_emoji_name = len(spelt) > 2 and spelt[0] == spelt[-1] == ":"
    return f" :{spelt[1:-1].replace('_', ' ')}: " if is_emoji_name else spelt


def _latin_twin(char: str) -> str | None:
    """The letter that `char` looks like. Transliteration would give the one it sounds like."""
    from confusable_homoglyphs.confusables import confusables_data

    for form in (char, char.swapcase()):
        for twin in (entry["c"] for entry in confusables_data.get(form, ())):
            if len(twin) == 1 and twin.isascii() and twin.isalpha():
                # Unicode pairs every capital I with a small L.
                twin = "I" if twin == "l" and form.isupper() else twin
                return str(twin.upper() if char.isupper() else twin.lower())
    return None
