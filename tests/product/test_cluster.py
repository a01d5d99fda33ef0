import json
import os
import signal
from functools import partial

import pyarrow
import pyarrow.parquet
import pytest

import spacy_sdrt
from spacy_sdrt.batch import cluster
from spacy_sdrt.batch.folders import analyse_folder
from spacy_sdrt.batch.stream import BATCH_ROWS, Tally
from spacy_sdrt.fairness.ledger import Ledger

READING = {"text_column": "text", "format": None, "encoding": "utf-8"}


@pytest.fixture(scope="module", autouse=True)
def local_ray():
    """One private cluster for all these tests, since it takes seconds to start."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("RAY_ADDRESS", raising=False)
        with cluster.connect() as ray:
            assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
            yield


@pytest.fixture
def folder(tmp_path):
    groups, words = ["Women", "Muslims", "They"], ["kind", "idiots"]
    rows = [
        {"id": n, "text": f"{groups[n % 3]} are {words[n % 2]}, says post {n}.", "label": n % 2}
        for n in range(BATCH_ROWS + 30)
    ]
    (tmp_path / "in").mkdir()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows[:10]), tmp_path / "in/a.parquet")
    (tmp_path / "in/b.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows[10:]))
    (tmp_path / "in/c.jsonl").touch()
    return tmp_path / "in"


def test_a_killed_worker_loses_and_repeats_no_row(run, folder, tmp_path):
    killed, last = tmp_path / "killed", f"post {BATCH_ROWS + 29}."

    def load_doomed(gpu_id):
        nlp = spacy_sdrt.load()
        make_doc = nlp.make_doc

        def die_once_in_the_second_batch(text):
            if text.endswith(last) and not killed.exists():
                killed.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return make_doc(text)

        nlp.make_doc = die_once_in_the_second_batch
        return nlp

    with (folder / "b.jsonl").open("a") as file:
        file.write("{broken\n")
    errors = []
    tally = Tally(errors.append)
    analyse_folder(cluster.Cluster(2), load_doomed, folder, tmp_path / "out", tally, READING)
    assert killed.exists() and tally.rows == BATCH_ROWS + 31
    assert len(errors) == 1 and f"b.jsonl, line {BATCH_ROWS + 21}" in errors[0]
    for name in ("a.parquet", "b.jsonl"):
        run("analyze", "-i", folder / name, "-o", tmp_path / name)
        assert (tmp_path / "out" / name).read_bytes() == (tmp_path / name).read_bytes()

    # Through the command, and a second time: only the file that changed is written again.
    finished = (tmp_path / "out/b.jsonl").stat().st_mtime_ns
    (folder / "c.jsonl").write_text('"New."\n')
    result = run("analyze", "-i", folder, "-o", tmp_path / "out", "--ray", "--workers", 1)
    assert result.exit_code == 3 and errors[0] in result.stderr
    assert (tmp_path / "out/b.jsonl").stat().st_mtime_ns == finished
    assert json.loads((tmp_path / "out/c.jsonl").read_text())["text"] == "New."


def test_an_audit_equals_one_process_and_resumes(run, folder, tmp_path, monkeypatch):
    audit = partial(run, "audit", "-i", folder, "--json", "--resamples", 20)
    add = Ledger.add

    def stop_in_the_second_file(ledger, *row):
        if len(ledger) == 15:
            raise KeyboardInterrupt
        add(ledger, *row)

    with monkeypatch.context() as patch:
        patch.setattr(Ledger, "add", stop_in_the_second_file)
        assert audit("-o", tmp_path / "report.json").exit_code == 130
    resumed = audit("-o", tmp_path / "report.json", "--ray", "--workers", 1)
    assert json.loads(resumed.stdout) == json.loads(audit().stdout)


def test_more_workers_than_fit_are_refused(run, folder, tmp_path):
    result = run("analyze", "-i", folder, "-o", tmp_path / "out", "--ray", "--workers", 10_000)
    assert result.exit_code == 2 and "Lower --workers" in result.stderr
