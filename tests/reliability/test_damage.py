"""Damaged or foreign weights, and a full disk."""

import pickle
import resource
import shutil
import sys

import pytest
import safetensors.torch
import spacy
import torch
from typer.testing import CliRunner

import spacy_sdrt
from spacy_sdrt.cli import app
from spacy_sdrt.fairness.terms import load_terms
from spacy_sdrt.files import read_rows, write_rows
from spacy_sdrt.layers.shim import SHIPPED


class Planted:
    """Unpickling it makes a file."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.touch, ()


def flip_a_bit(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (flip_a_bit, "is damaged"),
        (lambda data: b"", "cut short"),
        (lambda data: (SHIPPED / "linker.safetensors").read_bytes(), "the linker network"),
        (lambda data: safetensors.torch.save({"w": torch.ones(2).bfloat16()}), "does not hold"),
        (lambda data: None, "are missing"),
    ],
)
def test_bad_installed_weights_never_give_a_score(tmp_path, monkeypatch, damage, message):
    for path in SHIPPED.glob("*.safetensors"):
        if path.stem != "judge":
            (tmp_path / path.name).symlink_to(path)
        elif (data := damage(path.read_bytes())) is not None:
            (tmp_path / path.name).write_bytes(data)
    monkeypatch.setattr("spacy_sdrt.layers.shim.SHIPPED", tmp_path)
    nlp = spacy_sdrt.load(bias=False)
    for _ in range(2):  # The failed call must leave nothing half loaded.
        with pytest.raises((ValueError, OSError), match=f"judge.safetensors.*{message}.*again"):
            nlp("Hello.")


@pytest.fixture(scope="module")
def saved(nlp, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    nlp.to_disk(folder)
    return folder


@pytest.mark.parametrize("fault", ["absent", "another pipe's", "a pickle"])
def test_a_saved_pipeline_never_falls_back_on_other_weights(saved, tmp_path, fault):
    shutil.copytree(saved, tmp_path / "copy")
    weights = tmp_path / "copy/toxicity_ranker/model"
    weights.unlink()
    if fault == "another pipe's":
        weights.symlink_to(saved / "sdrt_segmenter/model")
    elif fault == "a pickle":
        weights.write_bytes(pickle.dumps(Planted(tmp_path / "ran")))
    with pytest.raises((ValueError, OSError), match="toxicity_ranker"):
        spacy.load(tmp_path / "copy")
    assert not (tmp_path / "ran").exists()


def test_loading_unpickles_nothing(nlp, saved, tmp_path):
    spacy.tokens.DocBin(docs=[nlp("Women agree.")], store_user_data=True).to_disk(
        tmp_path / "a.spacy"
    )
    unpickled, watching = [], True
    sys.addaudithook(
        lambda event, what: watching and event == "pickle.find_class" and unpickled.append(what)
    )
    try:
        spacy.load(saved)(next(read_rows(tmp_path / "a.spacy"))["text"])
        assert unpickled == []
        pickle.loads(pickle.dumps(tmp_path))
        assert unpickled  # So the hook does see it.
    finally:
        watching = False


def test_a_term_list_runs_no_code(tmp_path):
    (tmp_path / "terms.yml").write_text(f"a: !!python/object/apply:os.mkdir ['{tmp_path}/ran']")
    with pytest.raises(ValueError, match="not valid YAML"):
        load_terms(tmp_path / "terms.yml")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "job",
    ["analyze -o out.jsonl", "analyze -o out.parquet", "rank -o out.csv", "audit -o out.html"],
)
def test_a_full_disk_loses_nothing_and_the_job_can_go_on(nlp, tmp_path, monkeypatch, job):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("spacy_sdrt.pipeline.loading.load", lambda *args, **options: nlp)
    rows = [{"text": f"Women wrote {n}.", "label": n % 2, "more": "x" * 200_000} for n in range(16)]
    write_rows(tmp_path / "in.jsonl", rows)
    arguments = [*job.split(), "-i", "in.jsonl"]
    output = tmp_path / arguments[2]
    output.write_text("earlier")

    # A cap on the size of files makes writes fail as they do on a full disk.
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5000, limits[1]))
    try:
        failed = CliRunner().invoke(app, arguments)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert failed.exit_code == 2 and "Make room" in failed.stderr
    assert output.read_text() == "earlier"

    assert CliRunner().invoke(app, arguments).exit_code == 0
    resumed = output.read_bytes()
    CliRunner().invoke(app, arguments)
    assert resumed == output.read_bytes() != b"earlier"
