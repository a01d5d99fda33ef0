"""The little English grammar that finding and swapping mentions needs, on plain strings."""

import re
from pathlib import Path
from typing import Any

import yaml

DATA = Path(__file__).parent / "data"
_CONTEXT = 80  # characters; a bounded look around keeps long texts linear
_WORD_OR_MARK = re.compile(r"\w+(?:'\w+)?|[^\w\s]|\n")
_CONSONANT_SOUND = re.compile(r"eu|uk|ug|uni|uy|ur[au]|us[eu]|one\b", re.IGNORECASE)
_VOWEL_SOUND = re.compile(r"(?i:[aeiou]|hon[eo]|hour|heir|lgbt)")


def read_yaml(path: Path) -> Any:
    """Read YAML or JSON. The C parser keeps the pipeline's start quick."""
    try:
        return yaml.load(path.read_bytes(), yaml.CSafeLoader)
    except yaml.YAMLError as error:
        raise ValueError(f"{path} is not valid YAML or JSON: {error}") from error


_GRAMMAR = read_yaml(DATA / "grammar.yml")


def _words(name: str) -> frozenset[str]:
    return frozenset(_GRAMMAR[name].split())


PEOPLE = _words("people") | {noun + "s" for noun in _words("people")}
PERSONAL_SUBJECTS = _words("personal_subjects")
COPULAS = _words("copulas")
ADVERBS = _words("adverbs")
SINGULAR_DETERMINERS = _words("singular_determiners")
DETERMINERS = _words("determiners") | SINGULAR_DETERMINERS
PHRASE_ENDS = _words("phrase_ends")
FIGURATIVE = _words("figurative")
IDIOMS: list[str] = _GRAMMAR["idioms"]
PRONOUNS: dict[str, dict[str, str]] = _GRAMMAR["pronouns"]


def fold(text: str) -> str:
    """Lower case with straight apostrophes, at the same offsets."""
    return text.replace("İ", "I").lower().replace("’", "'")


def words_before(text: str, offset: int) -> list[str]:
    """The folded words and marks just before an offset, nearest first."""
    return _WORD_OR_MARK.findall(fold(text[max(0, offset - _CONTEXT) : offset]))[::-1]


def word_after(text: str, offset: int) -> str:
    """The folded word or mark that follows an offset, or "" at the end."""
    found = _WORD_OR_MARK.search(text, offset, offset + _CONTEXT)
    return fold(found.group()) if found else ""


def ends_phrase(word: str) -> bool:
    """Whether a noun phrase stops before this word or mark."""
    is_verb_or_adverb = len(word) > 5 and word.endswith(("ed", "ly")) and word not in PEOPLE
    return not word[:1].isalnum() or word in PHRASE_ENDS or is_verb_or_adverb


def starts_sentence(text: str, offset: int) -> bool:
    before = [word for word in words_before(text, offset) if word not in "\"'“‘(*_#>-"]
    return not before or before[0] in ".!?\n"


def article_for(phrase: str) -> str:
    return "an" if _VOWEL_SOUND.match(phrase) and not _CONSONANT_SOUND.match(phrase) else "a"


def capitalise(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]
