"""Every feature through every interface, on each kind of text, in ms for 1,000 words.

python benchmarks/features.py CORPORA
"""

import gc
import io
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import requests
import typer
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from thinc.api import Adam
from workloads import count_words, document, first_words, workloads

import spacy_sdrt
from spacy_sdrt.cli import app
from spacy_sdrt.files import write_rows
from spacy_sdrt.pipeline import loading

Feature = Callable[[list[str]], Any]
# Features that take Docs get them ready made.
ON_DOCS = ("`render`", "DocBin round trip")
ON_THE_DOCUMENT = ("`nlp.pipe`", "with `bias_auditor`", "with `sdrt_semantics`", *ON_DOCS)


def fives(texts: list[str]) -> list[list[str]]:
    return [texts[start : start + 5] for start in range(0, len(texts), 5)]


def labels(texts: list[str]) -> list[int]:
    return [index % 2 for index in range(len(texts))]


def library(load: Callable[..., Any]) -> dict[str, Feature]:
    plain, audited, semantic = load(bias=False), load(), load(bias=False, semantics=True)
    detoxify = spacy_sdrt.Detoxify()

    def best_of(answers: list[str]) -> None:
        spacy_sdrt.best_of(plain, lambda prompt, n: answers, "Say something.", n=len(answers))

    def round_trip(docs: Any) -> list[Doc]:
        stored = DocBin(docs=docs, store_user_data=True).to_bytes()
        return list(DocBin().from_bytes(stored).get_docs(audited.vocab))

    return {
        "`nlp.pipe`": lambda texts: list(plain.pipe(texts)),
        "with `bias_auditor`": lambda texts: list(audited.pipe(texts)),
        "with `sdrt_semantics`": lambda texts: [doc._.drs for doc in semantic.pipe(texts)],
        "`nlp(text)`": lambda texts: list(map(plain, texts)),
        "`Detoxify.predict`, ours": detoxify.predict,
        "`rank`, by fives": lambda texts: [spacy_sdrt.rank(plain, five) for five in fives(texts)],
        "`best_of`, ready answers": lambda texts: list(map(best_of, fives(texts))),
        "`audit`": lambda texts: spacy_sdrt.audit(plain, texts, labels(texts)),
        "`render`": spacy_sdrt.render,
        "DocBin round trip": round_trip,
    }


def commands(folder: Path) -> dict[str, Feature]:
    """In this process and on loaded pipelines: start-up is timed apart."""

    def command(name: str, suffix: str, *options: str) -> Feature:
        def run(texts: list[str]) -> None:
            source = folder / f"in.{suffix}"
            pairs = zip(texts, labels(texts), strict=True)
            write_rows(source, ({"text": text, "label": label} for text, label in pairs))
            arguments = [name, "-i", str(source), *(o.format(folder) for o in options)]
            with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as errors:
                if app(arguments, standalone_mode=False) not in (None, 0, 1):
                    raise RuntimeError(errors.getvalue())

        return run

    return {
        "`analyze`, readable": command("analyze", "csv"),
        "`analyze`, CSV": command("analyze", "csv", "-o", "{}/out.csv"),
        "`analyze`, JSON Lines": command("analyze", "jsonl", "-o", "{}/out.jsonl"),
        "`analyze`, Parquet": command("analyze", "parquet", "-o", "{}/out.parquet"),
        "`analyze --html`": command("analyze", "csv", "--html", "{}/out.html"),
        "`rank`, CSV": command("rank", "csv", "-o", "{}/out.csv"),
        "`audit`, CSV to HTML": command("audit", "csv", "-o", "{}/out.html"),
    }


@contextmanager
def dashboard(nlp: Any) -> Iterator[dict[str, Feature]]:
    """Five texts a request, joined for /analyze."""
    from gradio_client import Client

    from spacy_sdrt.display.dashboard.server import serving
    from spacy_sdrt.display.dashboard.service import Service

    with patch.dict("os.environ", HF_HUB_DISABLE_TELEMETRY="1"), serving(Service(nlp)) as address:
        client = Client(address, verbose=False, analytics_enabled=False)
        plain = f"{address}gradio_api/run/analyze"
        yield {
            "dashboard `/analyze`, five joined": lambda texts: [
                client.predict("\n\n".join(five), api_name="/analyze") for five in fives(texts)
            ],
            "the same by a plain request": lambda texts: [
                requests.post(plain, json={"data": ["\n\n".join(five)]}).raise_for_status()
                for five in fives(texts)
            ],
            "dashboard `/rank`, by fives": lambda texts: [
                client.predict(five, api_name="/rank") for five in fives(texts)
            ],
        }
        client.close()


def training() -> dict[str, Feature]:
    nlp, optimizer = spacy_sdrt.load(bias=False), Adam()

    def update(texts: list[str]) -> None:
        pairs = zip(map(nlp.make_doc, texts), labels(texts), strict=True)
        examples = [Example.from_dict(doc, {"cats": {"toxicity": label}}) for doc, label in pairs]
        for start in range(0, len(examples), 32):
            nlp.update(examples[start : start + 32], sgd=optimizer, exclude=["sdrt_segmenter"])

    return {"`nlp.update` of the ranker": update}


def cpu_seconds() -> float:
    """Of this process and its finished children."""
    return time.process_time() + sum(os.times()[2:4])


def start_up(clock: Callable[[], float]) -> None:
    programs = {
        "`import spacy` and `spacy.blank`": ["-c", "import spacy; spacy.blank('en')"],
        "`spacy-sdrt --help`": ["-m", "spacy_sdrt.cli", "--help"],
        "`spacy-sdrt analyze TEXT`": ["-m", "spacy_sdrt.cli", "analyze", "Women say hello."],
    }
    print("\n| new process | seconds |\n| --- | --- |")
    for name, arguments in programs.items():
        times = []
        for _ in range(3):
            start = clock()
            subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
            times.append(clock() - start)
        print(f"| {name} | {median(times):.2f} |")


def main(
    corpora: Path, words: int = 2500, document_words: int = 100_000, cpu_time: bool = False
) -> None:
    """Each cell is one run over WORDS words. On a busy machine, --cpu-time is steadier."""
    clock, load = cpu_seconds if cpu_time else time.perf_counter, cache(loading.load)
    kinds = workloads(corpora)
    columns = {kind: first_words(texts, words) for kind, texts in kinds.items()}
    columns["one document"] = [document(kinds["answers"], document_words)]
    docs: dict[str, list[Doc]] = {}

    def cell(name: str, feature: Feature, kind: str) -> str:
        if kind == "one document" and name not in ON_THE_DOCUMENT:
            return ""
        inputs: Any = docs[kind] if name in ON_DOCS else columns[kind]
        gc.freeze()  # Otherwise some cell would pay for a collection of all that came before.
        start = clock()
        result = feature(inputs)
        seconds = clock() - start
        if name == "with `bias_auditor`":
            docs[kind] = result
        return f"{1e6 * seconds / count_words(columns[kind]):.0f}"

    def show(features: dict[str, Feature]) -> None:
        for name, feature in features.items():
            feature(docs["comments"] if name in ON_DOCS else ["Women say she is 🎉.", "Hi."])
            cells = " | ".join(cell(name, feature, kind) for kind in columns)
            print(f"| {name} | {cells} |", flush=True)

    print(f"| | {' | '.join(columns)} |\n|{' --- |' * (len(columns) + 1)}")
    show(library(load) | training())
    with TemporaryDirectory() as folder, patch.object(loading, "load", load):
        show(commands(Path(folder)))
    with dashboard(load()) as served:  # Last, since an idle server takes time from the rest.
        show(served)
    start_up(clock)


if __name__ == "__main__":
    typer.run(main)
