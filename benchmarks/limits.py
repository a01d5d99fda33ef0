"""Refusals past each limit, and the cost of a tenfold input below it. Linux only.

Each case runs in a child process on one core, under a cap on memory and on CPU time.

python benchmarks/limits.py CORPORA
"""

import multiprocessing
import resource
import time
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from itertools import repeat
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import numpy as np
import requests
import typer
from workloads import document, first_words, workloads

import spacy_sdrt
from spacy_sdrt.display.dashboard.service import Service
from spacy_sdrt.fairness.terms import load_terms
from spacy_sdrt.files import read_rows

CAPS = {resource.RLIMIT_DATA: 3 << 30, resource.RLIMIT_CPU: 30}
Case = Callable[..., Any]


def capped(name: str, measure: Callable[[], str]) -> bool:
    def child() -> None:
        for kind, cap in CAPS.items():
            resource.setrlimit(kind, (cap, cap))
        print(f"| {name} | {measure()} |", flush=True)

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    if process.exitcode:
        print(f"| {name} | FAILED |", flush=True)
    return not process.exitcode


def refusal(case: Case) -> str:
    start = time.process_time()
    try:
        case()
    except ValueError as error:
        return f"{time.process_time() - start:.2f} | {str(error)[:90]}"
    raise AssertionError("It was not refused.")


def tenfold(case: Case, size: int) -> str:
    """After a run that warms up, on the same input as the small one."""
    times = []
    for count in (size, size, 10 * size):
        start = time.process_time()
        case(count)
        times.append(time.process_time() - start)
    return f"{size:,} | {times[1]:.2f} | {times[2]:.2f} | {times[2] / times[1]:.1f}"


def endless_line() -> None:
    with NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.truncate(10 << 30)  # Sparse, so it takes no disk.
        next(read_rows(file.name))


def large_upload(nlp: Any) -> None:
    """Over plain HTTP, since Gradio's client would refuse it before the server could."""
    from spacy_sdrt.display.dashboard.server import serving

    with serving(Service(nlp)) as address:
        upload = {"files": ("large.csv", bytes(100 << 20))}
        response = requests.post(f"{address}gradio_api/upload", files=upload)
    if response.status_code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        raise ValueError(response.text)


def past_the_limits(nlp: Any) -> dict[str, Case]:
    return {
        "a text of 100 million characters": lambda: nlp("a " * 50_000_000),
        "a line of 10 GB": endless_line,
        "`rank` over endless candidates": lambda: spacy_sdrt.rank(nlp, repeat("Hello.")),
        "`best_of` a billion": lambda: spacy_sdrt.best_of(nlp, str, "Hello.", n=10**9),
        "a billion resamples": lambda: spacy_sdrt.audit([0.5], ["a"], [0], resamples=10**9),
        "a million characters in the dashboard": lambda: Service(nlp).analyze("a " * 500_000),
        "an upload of 100 MB": partial(large_upload, nlp),
    }


def below_the_limits(nlp: Any, corpora: Path) -> dict[str, tuple[Case, int]]:
    kinds, plain = workloads(corpora), spacy_sdrt.load(bias=False)
    semantic = spacy_sdrt.load(bias=False, semantics=True)
    prose = document(kinds["answers"], 1000)
    groups = " ".join(f"{g.plurals[0]} met." for g in load_terms().groups.values() if g.plurals)
    comments = first_words(kinds["comments"], 1000)

    def audit_scores(rows: int) -> None:
        rng = np.random.default_rng(0)
        scores, members = rng.random(rows), rng.integers(20, size=rows)
        spacy_sdrt.audit(scores, None, scores > rng.random(rows), groups=members)

    def repeated(run: Case, part: str, copies: int = 1) -> tuple[Case, int]:
        return lambda size: run(part * (size // len(part))), copies * len(part)

    return {
        "characters of prose": repeated(plain, prose),
        "the same with `sdrt_semantics`": repeated(lambda text: semantic(text)._.drs, prose),
        "characters that name every group, with the auditor": repeated(nlp, groups),
        "exclamation marks": repeated(nlp, "!", 1000),
        "emoji": repeated(nlp, "😂", 500),
        "characters of open code fences": repeated(nlp, "```x\n", 300),
        "candidates of `rank`": (
            lambda size: spacy_sdrt.rank(plain, comments * (size // len(comments))),
            len(comments),
        ),
        "rows of an audit of ready scores": (audit_scores, 10_000),
    }


def main(corpora: Path) -> None:
    nlp = spacy_sdrt.load()
    nlp("Women say hello.")
    print("| past a limit | seconds | message |\n| --- | --- | --- |", flush=True)
    passed = [capped(name, partial(refusal, case)) for name, case in past_the_limits(nlp).items()]
    print(f"\n| input | size | seconds | at ten times | ratio |\n|{' --- |' * 5}", flush=True)
    for name, (case, size) in below_the_limits(nlp, corpora).items():
        passed.append(capped(name, partial(tenfold, case, size)))
    raise typer.Exit(int(not all(passed)))


if __name__ == "__main__":
    typer.run(main)
