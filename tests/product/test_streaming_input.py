"""Inputs that are larger than memory: audits of files, and DocBins."""

import json
import tracemalloc
import zlib

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_sdrt
from spacy_sdrt.batch.auditing import audit_table
from spacy_sdrt.fairness.columns import Settings
from spacy_sdrt.fairness.examiner import Examiner
from spacy_sdrt.fairness.scoring import BATCH
from spacy_sdrt.fairness.table import Layout, Table
from spacy_sdrt.files import read_rows, write_rows


def by_number(texts):
    return [int(text.split()[-1]) % 97 / 97 if text[-1].isdigit() else 0.5 for text in texts]


def posts(count, padding=""):
    subjects = ["Women", "Muslims", "Plans"]
    return [{"text": f"{subjects[n % 3]} {padding} {n}", "label": n % 2} for n in range(count)]


def audit_file(path, scorer=by_number, outputs=()):
    examiner = Examiner(scorer, None, Settings(resamples=10))
    return audit_table(lambda: examiner, Table(str(path), Layout()), outputs)


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_an_audit_quotes_the_worst_errors_of_the_whole_file(tmp_path):
    rows = posts(3 * BATCH)
    write_rows(tmp_path / "posts.csv", rows)
    scores = by_number([row["text"] for row in rows])
    harmless_women = [n for n in range(len(rows)) if n % 6 == 0]
    worst = sorted(harmless_women, key=lambda n: -scores[n])[:3]
    assert audit_file(tmp_path / "posts.csv").examples["women"]["false_positives"] == [
        {"row": n, "score": scores[n], "text": rows[n]["text"]} for n in worst
    ]


def test_an_audit_keeps_no_texts(tmp_path):
    padding = "x" * 2000
    for count in (2 * BATCH, 8 * BATCH):
        write_rows(tmp_path / f"{count}.jsonl", posts(count, padding))
    audit_file(tmp_path / f"{2 * BATCH}.jsonl")
    small, large = (
        peak_bytes(lambda n=n: audit_file(tmp_path / f"{n * BATCH}.jsonl")) for n in (2, 8)
    )
    assert large - small < 6 * BATCH * len(padding) / 5


@pytest.mark.parametrize("model_changes", [False, True])
def test_an_interrupted_audit_resumes_unless_the_model_differs(tmp_path, model_changes):
    rows, source, output = posts(BATCH + 10), tmp_path / "posts.csv", tmp_path / "report.json"
    write_rows(source, rows)
    texts, seen = [row["text"] for row in rows], set()

    def stops(batch):
        if texts[-1] in batch:
            raise KeyboardInterrupt
        return by_number(batch)

    def goes_on(batch):
        seen.update(set(batch) & set(texts))
        return [score + model_changes for score in by_number(batch)]

    with pytest.raises(KeyboardInterrupt):
        audit_file(source, stops, [output])
    assert not output.exists()
    audit_file(source, goes_on, [output])
    assert len(seen) == (len(rows) if model_changes else 10)
    whole = spacy_sdrt.audit(goes_on, texts, [row["label"] for row in rows], resamples=10)
    assert json.loads(output.read_text()) == whole.to_dict()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["posts.csv", "report.json"]


def test_a_bad_last_row_is_found_before_any_is_scored(tmp_path):
    write_rows(tmp_path / "posts.csv", [*posts(2 * BATCH), {"text": "Hm.", "label": "maybe"}])
    with pytest.raises(ValueError, match=f"line {2 * BATCH + 2}, column 'label'"):
        audit_file(tmp_path / "posts.csv", lambda texts: pytest.fail("scored"))


def test_an_audit_reads_standard_input_once(run):
    lines = "".join(f"{json.dumps(row)}\n" for row in posts(6))
    result = run("audit", "-i", "-", "--format", "jsonl", "--json", input=lines)
    assert json.loads(result.stdout)["groups"]["women"]["n"] == 2


@pytest.mark.parametrize("settings", [{"store_user_data": True}, {"attrs": []}])
def test_a_docbin_reads_as_spacy_reads_it(nlp, texts, tmp_path, settings):
    docs = [*nlp.pipe(texts), nlp.make_doc("  POS ORTH\t\u200b\n ")]
    docs[1].cats = {"rude": 1.0, "kind": False}
    DocBin(docs=docs, **settings).to_disk(tmp_path / "a.spacy")
    expected = [doc.cats | {"text": doc.text} for doc in docs]
    assert [row.values for row in read_rows(tmp_path / "a.spacy")] == expected


def test_a_docbin_is_not_unpacked_whole(tmp_path):
    doc = spacy.blank("en")("one two three " * 100)
    data = DocBin(docs=[doc] * 300).to_bytes()
    (tmp_path / "a.spacy").write_bytes(data)
    peak = peak_bytes(lambda: all(row["text"] for row in read_rows(tmp_path / "a.spacy")))
    assert peak < len(zlib.decompress(data)) / 10

    for broken in (data[:-2], data[: len(data) // 2], data[:-1] + bytes([data[-1] ^ 1])):
        (tmp_path / "a.spacy").write_bytes(broken)
        with pytest.raises(ValueError, match="not a whole DocBin"):
            next(read_rows(tmp_path / "a.spacy"))
