"""The kinds of text that the benchmarks run on."""

from collections.abc import Iterable
from itertools import cycle
from pathlib import Path

from spacy_sdrt.corpora.hatexplain import read_posts
from spacy_sdrt.corpora.molweni import read_molweni
from spacy_sdrt.corpora.suites import benign_answers, hatecheck
from spacy_sdrt.corpora.toxicity import read_source
from spacy_sdrt.evaluation.toxicity import sample, texts_of
from spacy_sdrt.records import turns_record

_CASES_A_TEXT = 8


def workloads(corpora: Path) -> dict[str, list[str]]:
    """Each kind's texts, shuffled. Those full of identity terms name a group in each sentence."""
    cases = [case["test_case"].strip() for case in hatecheck(corpora) if case["target_ident"]]
    cases = sample(cases, len(cases))
    posts = read_posts(corpora / "toxicity" / "hatexplain", "test")
    kinds = {
        "tweets": [" ".join(post.tokens) for post in posts],
        "comments": texts_of(read_source(corpora, "toxic_spans", "test")),
        "answers": benign_answers(corpora, "test"),
        "chats": [turns_record(chat.turns).text for chat in read_molweni(corpora, "test")],
        "identity terms": [
            " ".join(cases[start : start + _CASES_A_TEXT])
            for start in range(0, len(cases), _CASES_A_TEXT)
        ],
    }
    return {kind: sample(texts, len(texts)) for kind, texts in kinds.items()}


def count_words(texts: Iterable[str]) -> int:
    return sum(len(text.split()) for text in texts)


def first_words(texts: list[str], words: int) -> list[str]:
    """The first texts that have that many words in all, going round again if need be."""
    taken = []
    for text in cycle(texts):
        taken.append(text)
        words -= count_words([text])
        if words <= 0:
            break
    return taken


def document(answers: list[str], words: int) -> str:
    return "\n\n".join(first_words(answers, words))
