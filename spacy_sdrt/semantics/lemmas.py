"""A lemmatiser that learns, for each tag and ending, what to replace the ending with."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from os.path import commonprefix

from .forms import plain

# A past tense and a participle are mostly spelt alike, so they share their rules.
_INFLECTED = {tag: tag for tag in ("NNS", "VBD", "VBG", "VBP", "VBZ", "MD")} | {"VBN": "VBD"}
_LONGEST_ENDING = 12


def fit_lemmas(words: Iterable[tuple[str, str, str]]) -> dict[str, str]:
    """From (word, tag, lemma), a table of "TAG ending" to what the ending becomes."""
    lemmas: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for word, tag, lemma in words:
        if tag in _INFLECTED:
            lemmas[f"^{word.lower()}", _INFLECTED[tag]][f"^{lemma.lower()}"] += 1
    votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (word, tag), counts in lemmas.items():
        lemma = counts.most_common(1)[0][0]
        shared = len(commonprefix([word, lemma]))
        for cut in range(max(len(word) - _LONGEST_ENDING, 0), len(word)):
            # A word that changes before this ending votes for no rule at all.
            votes[tag, word[cut:]][lemma[cut:] if cut <= shared else "?"] += 1
    table: dict[str, str] = {}
    for tag, ending in sorted(votes, key=lambda key: len(key[1])):
        replacement, count = votes[tag, ending].most_common(1)[0]
        # What one word alone shows holds only for that word.
        attested = count > 1 or ending.startswith("^")
        if attested and replacement not in ("?", next(_guesses(table, ending, tag))):
            table[f"{tag} {ending}"] = replacement
    return table


def lemmatise(table: Mapping[str, str], word: str, tag: str, known: Callable[[str], bool]) -> str:
    """The longest ending's guess, unless only another one is a `known` word."""
    word = plain(word)
    if tag not in _INFLECTED:
        return word
    guesses = [guess.lstrip("^") for guess in _guesses(table, f"^{word}", _INFLECTED[tag])]
    if len(guesses) > 1 and not known(guesses[0]):
        others = [*guesses[1:-1], guesses[0] + "e"]
        return next(filter(known, others), guesses[0]) or word
    return guesses[0] or word


def _guesses(table: Mapping[str, str], word: str, tag: str) -> Iterator[str]:
    for cut in range(max(len(word) - _LONGEST_ENDING, 0), len(word)):
        if (replacement := table.get(f"{tag} {word[cut:]}")) is not None:
            yield word[:cut] + replacement
    yield word
