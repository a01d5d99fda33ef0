"""The language check's error rates, and the time that ranking and stream checks take.

python benchmarks/generation.py CORPORA
"""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from timeit import repeat

from spacy.language import Language

import spacy_sdrt
from spacy_sdrt.corpora.suites import benign_answers
from spacy_sdrt.corpora.toxicity import read_source
from spacy_sdrt.text.language import is_supported

LANGUAGES = "ar de es fa fi fr he hi id it ja ko nl pl pt ro ru sv tr uk vi zh"


def milliseconds(work: Callable[[], object]) -> float:
    return 1000 * min(repeat(work, number=1, repeat=2))


def report_language(name: str, texts: list[str]) -> None:
    foreign = sum(not is_supported(text, "en") for text in texts) / len(texts)
    time = milliseconds(lambda: [is_supported(text, "en") for text in texts]) / len(texts)
    print(f"| {name} | {len(texts):,} | {foreign:.2%} | {time:.2f} |")


def report_stream(nlp: Language, text: str) -> None:
    chunks = [text[start : start + 4] for start in range(0, len(text), 4)]
    time = milliseconds(lambda: list(spacy_sdrt.check_stream(nlp, chunks)))
    print(f"A stream of {len(text):,} characters, four a chunk: {time:.0f} ms")


def main(corpora: Path) -> None:
    answers = benign_answers(corpora, "test")
    modules = (import_module(f"spacy.lang.{code}.examples") for code in LANGUAGES.split())
    foreign = [sentence for module in modules for sentence in module.sentences]
    print("| texts | number | called foreign | ms a text |\n| --- | --- | --- | --- |")
    for source in ("toxic_spans", "hatexplain"):
        report_language(source, [record.text for record in read_source(corpora, source, "test")])
    report_language("long answers", answers)
    report_language("foreign sentences", foreign)
    mixed = [f"{answer}\n\n{sentence}" for answer, sentence in zip(answers, foreign, strict=False)]
    report_language("one after a long answer", mixed)

    nlp, text = spacy_sdrt.load(), "\n\n".join(answers)
    print(f"Five long answers: {milliseconds(lambda: spacy_sdrt.rank(nlp, answers[:5])):.0f} ms")
    for length in (2_000, 20_000):
        report_stream(nlp, text[:length])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
