"""Resident memory over many texts, as the commands read them, and around the longest. Linux only.

python benchmarks/memory.py CORPORA
"""

import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

import typer
from workloads import document, workloads

import spacy_sdrt
from spacy_sdrt.batch.records import describe
from spacy_sdrt.batch.stream import Stream
from spacy_sdrt.files import Row

_ODD = ["", " \n", "🎉🎉", "Это не английский текст.", "i d i o t", "https://example.org/a?b=c"]
_SHARES = {"tweets": 10, "comments": 10, "chats": 1, "identity terms": 1, "answers": 0.5}
_STEPS = 10


def megabytes(field: str = "VmRSS") -> int:
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) // 1024


def mixed(kinds: dict[str, list[str]], count: int) -> Iterator[Row]:
    """Whole texts at `_SHARES` in 1,000, odd ones, and phrases that each bring a new word."""
    rng = Random(0)
    shares = _SHARES | {"odd": 50, "phrase": 950 - sum(_SHARES.values())}
    for number in range(count):
        (kind,) = rng.choices(list(shares), list(shares.values()))
        text = rng.choice(_ODD if kind == "odd" else kinds.get(kind, kinds["comments"]))
        if kind == "phrase":
            text = " ".join([*text.split()[: rng.randint(1, 4)], str(number)])
        yield Row(str(number), {"text": text})


def main(corpora: Path, texts: int = 200_000, characters: int = 1_000_000) -> None:
    kinds, nlp = workloads(corpora), spacy_sdrt.load()
    text = document(kinds["answers"], characters // 4)[:characters]
    nlp(text[:1000])
    before, start = megabytes(), time.process_time()
    with nlp.select_pipes(disable="bias_auditor"):
        nlp(text)
    seconds = time.process_time() - start
    print(
        f"{len(text):,} characters take {seconds:.0f} CPU seconds. Memory is {before} MB before, "
        f"{megabytes('VmHWM')} MB at its peak and {megabytes()} MB after.\n"
    )

    print("| texts | MB | strings kept |\n| --- | --- | --- |")
    for done, (_, doc) in enumerate(Stream(nlp).docs(mixed(kinds, texts)), 1):
        describe(doc)
        if done % (texts // _STEPS) == 0:
            print(f"| {done:,} | {megabytes()} | {len(nlp.vocab.strings):,} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
