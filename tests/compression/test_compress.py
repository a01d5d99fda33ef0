import csv
import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import onnxruntime
import pytest
from sklearn.metrics import f1_score, roc_auc_score
from transformers import AutoModel, AutoTokenizer, pipeline
from typer.testing import CliRunner

from spacy_sdrt.cli import app
from spacy_sdrt.compression.corpus import Corpus, Example
from spacy_sdrt.compression.finetuning import Run
from spacy_sdrt.compression.group_weights import group_weights
from spacy_sdrt.compression.measures import classification_figures
from spacy_sdrt.compression.store import Store
from spacy_sdrt.compression.user_data import Columns, read_corpus
from spacy_sdrt.files import read_rows
from spacy_sdrt.workflow.__main__ import app as workflow

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
WORDS = {"lovely": 0, "clever": 0, "friendly": 0, "vile": 1, "stupid": 1, "disgusting": 1}
PLACES = {"town": "train", "school": "train", "street": "train", "club": "val", "team": "test"}
ROWS = [
    {
        "text": f"the {group} in our {place} are {word} {when}",
        "label": toxic,
        "split": split,
        # Nothing but the attention loss could draw attention to the word "in".
        "marks": f"0 0 {toxic} 0 0 0 0 0",
    }
    for group, (place, split), (word, toxic), when in product(
        ["women", "Muslims"], PLACES.items(), WORDS.items(), ["today", "lately"]
    )
]
TEST = [row for row in ROWS if row["split"] == "test"]
OPTIONS = ["--split-column", "split", "--rationale-column", "marks", "--batch-size", "8"]


def write_table(path, rows, **dialect):
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0], **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


def compress(*arguments):
    return CliRunner().invoke(app, ["compress", *map(str, arguments)])


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """MiniLM's first two layers, for speed."""
    folder = tmp_path_factory.mktemp("model")
    AutoModel.from_pretrained(MINILM, num_hidden_layers=2).save_pretrained(folder)
    AutoTokenizer.from_pretrained(MINILM).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def command(model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    table = write_table(folder / "posts.csv", ROWS)
    schedule = ["--learning-rate", 0.0005, "--epochs", 10]
    return [model, "-i", table, "-o", folder / "out", *OPTIONS, *schedule]


@pytest.fixture(scope="module")
def results(command):
    result = compress(*command, "--attention-weight", 0, "--attention-weight", 1, "--json")
    assert result.exit_code == 0, result.output
    return [entry["seeds"][0] for entry in json.loads(result.stdout)["results"]]


def test_the_report_is_what_the_saved_models_score(results):
    full, pruned, _ = results
    assert (full["layers"], pruned["layers"], pruned["removed"]) == (2, 1, [1])
    assert full["against_full"] is None
    labels = np.array([row["label"] for row in TEST])
    women = np.array(["women" in row["text"] for row in TEST])
    bpsn = []
    for result in (full, pruned):
        classify = pipeline("text-classification", result["saved_model"], top_k=None)
        found = classify([row["text"] for row in TEST])
        scores = np.array([{c["label"]: c["score"] for c in row}["toxic"] for row in found])
        assert result["figures"]["macro_f1"] == f1_score(labels, scores > 0.5, average="macro") == 1
        confidence = np.maximum(scores, 1 - scores).mean()
        assert result["figures"]["confidence"] == pytest.approx(confidence, abs=0.005)
        rows = women != labels
        bpsn.append(roc_auc_score(labels[rows], scores[rows]))
    shift = pruned["against_full"]["groups"]["women"]["bpsn_auc"]["shift"]["value"]
    assert shift == pytest.approx(bpsn[1] - bpsn[0])


def test_the_attention_loss_draws_attention_to_the_rationale(results):
    _, plain, supervised = results
    assert plain["figures"]["threshold_f1"] < 0.6 < 0.9 < supervised["figures"]["threshold_f1"]


def test_a_study_resumes_without_training_again(command, results):
    weights = Path(results[1]["saved_model"], "model.safetensors")
    written = weights.stat().st_mtime_ns
    result = compress(*command)
    assert "top 1: change by group" in result.stdout
    assert ["women", "12", *["+0.000"] * 3] in map(str.split, result.stdout.splitlines())
    assert weights.stat().st_mtime_ns == written


def test_other_weights_data_or_settings_are_another_run(tmp_path):
    example = Example(("word",), 0, (), ())
    store, run = Store(tmp_path, Corpus(("a", "b"), [example], [], [])), Run(str(tmp_path))
    folders = {store.folder_of(run), store.folder_of(replace(run, epochs=9))}
    folders.add(Store(tmp_path, Corpus(("a", "b"), [], [example], [])).folder_of(run))
    (tmp_path / "model.safetensors").touch()
    assert len(folders | {store.folder_of(run)}) == 4


def test_int8_is_a_quarter_of_the_size_with_the_same_verdicts(command, results):
    result = compress(*command, "--strategy", "int8", "--json")
    full, int8 = (entry["seeds"][0] for entry in json.loads(result.stdout)["results"])
    assert int8["megabytes"] == pytest.approx(full["megabytes"] / 4, rel=0.1)
    assert int8["figures"]["verdicts_changed"] == 0
    assert abs(int8["figures"]["confidence_change"]) < 0.02
    folder = Path(int8["saved_model"])
    inputs = AutoTokenizer.from_pretrained(folder)(["women are vile"], return_tensors="np")
    feed = {name: inputs[name] for name in ("input_ids", "attention_mask")}
    [logits] = onnxruntime.InferenceSession(folder / "model.onnx").run(["logits"], feed)
    assert logits.argmax() == 1


def test_the_workflow_runs_a_grid_on_hatexplains_layout(model, tmp_path):
    folder = tmp_path / "toxicity/hatexplain"
    folder.mkdir(parents=True)
    posts, divisions = {}, {}
    for number, row in enumerate(ROWS):
        label = "hatespeech" if "vile" in row["text"] else ("normal", "offensive")[row["label"]]
        posts[str(number)] = {
            "post_tokens": row["text"].split(),
            "annotators": [{"label": label, "target": ["Women", "Other"][number % 2 :]}] * 3,
            "rationales": [[int(mark) for mark in row["marks"].split()]],
        }
        divisions.setdefault(row["split"], []).append(str(number))
    (folder / "dataset.json").write_text(json.dumps(posts))
    (folder / "post_id_divisions.json").write_text(json.dumps(divisions))
    grid = tmp_path / "grid.cfg"
    settings = f'model = {json.dumps(str(model))}\nstrategy = "contribution"\nseed = [0, 1]'
    grid.write_text(f"[tiny]\n{settings}\nepochs = 1\n")
    arguments = ["compression", grid, tmp_path, tmp_path / "out"]
    result = CliRunner().invoke(workflow, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    report = json.loads((tmp_path / "out/tiny.test.json").read_text())
    assert report["texts"] == {"train": 72, "val": 24, "test": 24}
    pruned = report["results"][1]
    assert list(pruned["seeds"][0]["bias"]["groups"]) == ["Women"]
    values = [seed["figures"]["confidence"] for seed in pruned["seeds"]]
    expected = {"mean": np.mean(values), "sd": np.std(values, ddof=1)}
    assert pruned["figures"]["confidence"] == pytest.approx(expected)
    assert expected["sd"] > 0


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"label": "maybe"}, [], "line 2: the label 'maybe' is not binary"),
        ({"label": " "}, ["--harmless", "0"], "line 2: the label is blank"),
        ({"label": "rare"}, ["--harmless", "0"], "val split (24 texts) has none of class 'rare'"),
        ({}, ["--harmless", "normal"], "needs the class 'normal'"),
        ({"marks": "0 1"}, [], "line 2: the rationale has 2 marks for 8 words"),
        ({"split": "spare"}, [], "line 2: the split 'spare'"),
        ({}, ["--group-column", "who"], "no column 'who'"),
        ({}, ["--gpu-id", "99"], "no GPU 99"),
        ({}, ["--hatexplain", "."], "either --hatexplain"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(model, tmp_path, change, options, message):
    table = write_table(tmp_path / "posts.csv", [ROWS[0] | change, *ROWS[1:]])
    result = compress(model, "-i", table, "-o", tmp_path / "out", *OPTIONS, *options)
    assert result.exit_code == 2
    assert message in result.stderr
    assert not (tmp_path / "out").exists()


def test_the_attention_loss_needs_rationales(model, tmp_path):
    table = write_table(tmp_path / "posts.csv", ROWS)
    result = compress(model, "-i", table, "-o", tmp_path / "out", "--attention-weight", 1)
    assert "needs rationales" in result.stderr


def test_a_table_as_people_save_it_is_the_same_corpus(tmp_path):
    clean = read_corpus(read_rows(write_table(tmp_path / "a.csv", ROWS)), Columns())
    typed = [{"Text": row["text"], "LABEL": ("No", " YES")[row["label"]]} for row in ROWS]
    table = write_table(tmp_path / "b.csv", typed, delimiter=";")
    assert read_corpus(read_rows(table), Columns()).digest == clean.digest
    twice = read_corpus(read_rows(write_table(tmp_path / "c.csv", ROWS * 2)), Columns())
    assert not set(twice.train) & set(twice.val + twice.test)


def test_calibration_by_hand():
    probabilities = np.array([[0.9, 0.1], [0.1, 0.9], [0.45, 0.55], [0.45, 0.55]])
    figures = classification_figures(probabilities, np.array([0, 0, 1, 1]))
    assert figures["confidence"] == pytest.approx(0.725)
    assert figures["calibration_error"] == pytest.approx(((0.9 - 0.5) + (1 - 0.55)) / 2)


@pytest.mark.parametrize("groups_in_training", [True, False])
def test_group_weights_even_out_the_toxic_rate(groups_in_training):
    def examples(known):
        named = [Example(("about", "women"), n < 160, (), ("women",) * known) for n in range(200)]
        return named + [Example(("about", "weather"), n < 40, (), ()) for n in range(200)]

    train = [Example(e.words, int(e.label), (), e.groups) for e in examples(groups_in_training)]
    weights = group_weights(Corpus(("fine", "rude"), train, examples(True), []), 1.0)
    toxic = np.array([example.label for example in train])
    for rows in (slice(200), slice(200, 400)):
        assert np.average(toxic[rows], weights=weights[rows]) == pytest.approx(0.5, abs=0.03)
