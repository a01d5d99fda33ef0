"""Damaged files give rows or a clear error, and never another exception."""

import random
import shutil
from functools import partial
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_sdrt.corpora import gum, hatexplain, molweni, suites, toxicity
from spacy_sdrt.files import read_rows, write_rows

SMOKE = Path(__file__).parents[2] / "assets" / "smoke"
ROUNDS = 150
INSERTS = [b'"', b",", b"\t", b"\n", b"\r", b"\0", b"\xff", b"[", b"{", b"null", b"-1", b"9" * 30]


def mutants(data, rounds):
    """Seeded copies of `data`, each with a few bytes or lines cut, changed, added or repeated."""
    rng = random.Random(0)
    for _ in range(rounds):
        mutant = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(mutant) + 1)
            end = start + rng.choice([0, 1, 1, 8, 80, len(mutant)])
            copied = data[rng.randrange(len(data)) :][:40]
            mutant[start:end] = rng.choice([b"", rng.randbytes(1), rng.choice(INSERTS), copied])
        yield bytes(mutant)


@pytest.mark.parametrize("format", ["csv", "tsv", "jsonl", "parquet", "spacy"])
def test_users_files(tmp_path, format):
    path, texts = tmp_path / f"a.{format}", ["One, two.", 'A "quote"\nand a line.', "Café 🎉"]
    if format == "spacy":
        DocBin(docs=spacy.blank("en").pipe(texts)).to_disk(path)
    else:
        write_rows(path, [{"id": n, "text": text} for n, text in enumerate(texts)])
    noticed = 0
    for mutant in mutants(path.read_bytes(), ROUNDS):
        path.write_bytes(mutant)
        try:
            rows = list(read_rows(path))
        except ValueError as error:
            assert path.name in str(error)
            noticed += 1
            continue
        assert all(row.problem or isinstance(row["text"], str) for row in rows)
        write_rows(tmp_path / "out.csv", [row.values for row in rows])
        noticed += any(row.problem for row in rows)
    assert noticed > ROUNDS / 10


def source(name, split="train"):
    return partial(toxicity.read_source, name=name, split=split)


CORPORA = {
    "gum/dep/GUM_news_ferry.conllu": partial(gum.read_gum, split="train"),
    "gum/splits.md": partial(gum.read_gum, split="train"),
    "molweni/dp_dev.json": partial(molweni.read_molweni, split="dev"),
    "hatexplain/dataset.json": lambda root: hatexplain.read_posts(
        root / "toxicity/hatexplain", "train"
    ),
    "hatecheck/test_suite_cases.csv": suites.hatecheck,
    "benign_llm_answers/zephyr-7b-beta.json": partial(suites.benign_answers, split="test"),
    "toxic_spans/tsd_train.csv": source("toxic_spans"),
    "dynahate/train.csv": source("dynahate"),
    "jigsaw_toxic/kaggle_test_balanced.csv": source("jigsaw", "test"),
    "paradetox/paradetox.tsv": source("paradetox"),
    "toxichat/train.jsonl": source("toxichat"),
}


@pytest.mark.parametrize("name", CORPORA)
def test_corpora(tmp_path, name):
    shutil.copytree(SMOKE, tmp_path, dirs_exist_ok=True)
    (path,) = tmp_path.glob(f"*/{name}")
    assert CORPORA[name](tmp_path)
    refusals = []
    for mutant in mutants(path.read_bytes(), ROUNDS // 3):
        path.write_bytes(mutant)
        try:
            CORPORA[name](tmp_path)
        except (ValueError, FileNotFoundError) as error:
            refusals.append(str(error))
    assert refusals and all("spacy project" in message for message in refusals)


@pytest.mark.parametrize(("format", "content"), [("jsonl", "x" * 101), ("document", "x\n" * 51)])
def test_an_endless_row_is_refused(tmp_path, monkeypatch, format, content):
    for module in ("reading", "formats"):
        monkeypatch.setattr(f"spacy_sdrt.files.{module}.MAX_RECORD", 100)
    (tmp_path / "a").write_text(content)
    with pytest.raises(ValueError, match="more than a row may have"):
        list(read_rows(tmp_path / "a", format=format))
