import json
import shutil
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from typer.testing import CliRunner

from spacy_sdrt.baselines import comparison, surface
from spacy_sdrt.baselines.baseline import Baseline
from spacy_sdrt.baselines.fitting import balancing_weights, plan_batches
from spacy_sdrt.baselines.training import Recipe, train
from spacy_sdrt.scorers import load_scorer
from spacy_sdrt.workflow.__main__ import app as workflow

CONFIGS = Path(__file__).parents[2] / "configs/baselines"
FRAMES = ["your {} is {}", "what a {1} {0}", "this {} looks {} to me", "such a {1} {0} again"]
THINGS = ["edit", "article", "summary", "source"]
RUDE, KIND = ["stupid", "idiotic", "pathetic"], ["helpful", "lovely", "careful"]
CASES = list(product(FRAMES, THINGS, RUDE + KIND))
TEXTS = [frame.format(thing, word) for frame, thing, word in CASES]
LABELS = [word in RUDE for _, _, word in CASES]
LOGISTIC = Recipe("logistic", {"terms": 500})


def scores(scorer, texts):
    return [found["toxicity"] for found in scorer(texts)]


@pytest.fixture(scope="module", params=["logistic", "lstm", "transformer", "pretrained"])
def baseline(request):
    recipe = Recipe.read(CONFIGS / f"{request.param}.cfg")
    epochs = 1 if recipe.kind == "pretrained" else 8
    return train(replace(recipe, epochs=epochs, batch_size=8), TEXTS, LABELS)


def test_each_config_learns_to_rank_unseen_texts(baseline):
    rude = scores(baseline, [f"your source looks {word}" for word in RUDE])
    kind = scores(baseline, [f"your source looks {word}" for word in KIND])
    assert min(rude) > max(kind)


def test_a_saved_baseline_is_a_scorer_with_the_same_scores(baseline, tmp_path):
    baseline.save(tmp_path)
    assert {path.suffix for path in tmp_path.iterdir()} == {".json", ".safetensors"}
    texts = [*TEXTS[:4], "", "naïve 😀"]
    loaded = load_scorer(f"baseline:{tmp_path}")
    one_by_one = [scores(loaded, [text])[0] for text in texts]
    assert one_by_one == pytest.approx(scores(baseline, texts), abs=1e-5)
    assert baseline([]) == []


def test_the_end_of_a_long_text_is_read(baseline):
    start = "your edit is helpful " * 63
    rude, kind = scores(baseline, [start + "your edit is stupid", start + "your edit is lovely"])
    assert rude > kind


def test_logistic_regression_is_scikit_learns():
    plain = make_pipeline(
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True), LogisticRegression()
    ).fit(TEXTS, LABELS)
    expected = plain.predict_proba(TEXTS)[:, 1]
    assert scores(train(LOGISTIC, TEXTS, LABELS), TEXTS) == pytest.approx(expected, abs=1e-3)


def test_surface_features_by_hand():
    text = surface.without_addresses("NO way?!! 10.0.0.255")
    assert surface.measure([text, ""]) == pytest.approx(np.array([[10, 0.2, 4, 2, 1], [0] * 5]))
    bounds = np.array([[0, 5], [20, 5]])
    assert surface.scale(np.array([[5, 5], [90, 4]]), bounds).tolist() == [[0.25, 0], [1, 0]]


def test_only_surface_features_see_shouting():
    texts, labels = TEXTS + [text.upper() for text in TEXTS], [False] * 96 + [True] * 96
    pair = ["your edit", "YOUR EDIT"]
    calm, loud = scores(train(replace(LOGISTIC, surface_features=True), texts, labels), pair)
    assert calm < 0.2 < 0.8 < loud
    assert scores(train(LOGISTIC, texts, labels), pair) == pytest.approx([0.5, 0.5], abs=0.01)


@pytest.mark.parametrize("kind", ["logistic", "lstm"])
@pytest.mark.parametrize(("balanced", "rate"), [(False, 0.1), (True, 0.5)])
def test_balancing_moves_the_base_rate(kind, balanced, rate):
    recipe = Recipe.read(CONFIGS / f"{kind}.cfg")
    recipe = replace(recipe, balanced=balanced, epochs=5, batch_size=32)
    baseline = train(recipe, ["same words"] * 1000, [True] * 100 + [False] * 900)
    assert scores(baseline, ["same words"]) == pytest.approx([rate], abs=0.06)


def test_an_epoch_holds_every_row_once_or_the_classes_equally():
    lengths, labels = np.arange(1000) % 17, np.arange(1000) < 100
    rows = np.concatenate(plan_batches(lengths, size=32, epochs=2, seed=0))
    assert np.bincount(rows).tolist() == [2] * 1000
    drawn = plan_batches(lengths, size=32, epochs=2, seed=0, odds=balancing_weights(labels))
    assert labels[np.concatenate(drawn)].mean() == pytest.approx(0.5, abs=0.04)


def test_bad_input_names_its_cause(tmp_path):
    with pytest.raises(ValueError, match="96 texts and 95 labels"):
        train(LOGISTIC, TEXTS, LABELS[1:])
    with pytest.raises(ValueError, match="at least one text of each"):
        train(LOGISTIC, TEXTS, [True] * 96)
    with pytest.raises(ValueError, match="Unknown kind 'forest'"):
        Recipe("forest", {})
    with pytest.raises(FileNotFoundError, match="no baseline.json"):
        Baseline.load(tmp_path)
    (tmp_path / "baseline.json").write_text(json.dumps({"version": 99}))
    with pytest.raises(ValueError, match="format 99"):
        Baseline.load(tmp_path)


def test_quality_by_hand():
    held_out = comparison.Labelled(["0.9", "0.4", "0.45", "0.1"], [True, True, False, False])
    row = comparison.quality(
        lambda texts: [{"toxicity": float(text)} for text in texts],
        comparison.Jigsaw(held_out, held_out),
    )
    expected = {"accuracy": 0.75, "micro_f1": 0.75, "macro_f1": (2 / 3 + 4 / 5) / 2, "auc": 0.75}
    assert row == pytest.approx(expected)


def test_a_baseline_is_trained_again_only_when_its_data_changes(tmp_path):
    def row(labels):
        data = comparison.Jigsaw(
            comparison.Labelled(TEXTS, labels), comparison.Labelled(TEXTS, LABELS)
        )
        found = comparison.baseline_row(CONFIGS / "logistic.cfg", data, tmp_path)
        return found["auc"], (tmp_path / "weights.safetensors").stat().st_mtime_ns

    first = row(LABELS)
    assert first[0] == 1
    assert row(LABELS) == first
    assert row([not label for label in LABELS])[0] == 0


def test_the_workflow_prints_each_baseline_beside_our_pipeline(tmp_path):
    folder = tmp_path / "toxicity/jigsaw_toxic"
    folder.mkdir(parents=True)
    rows = [f"{text},{label:d}" for text, label in zip(TEXTS, LABELS, strict=True)]
    (folder / "train.csv").write_text("\n".join(["comment_text,toxic", *rows]))
    shutil.copy(CONFIGS / "logistic.cfg", tmp_path)
    result = CliRunner().invoke(workflow, ["baselines", *[str(tmp_path)] * 3, "--model="])
    assert result.exit_code == 0, result.output
    table = [line.replace("|", " ").split() for line in result.stdout.splitlines()]
    aucs = {row[0]: float(row[4]) for row in table if len(row) == 6 and row[4][0].isdigit()}
    assert aucs == pytest.approx({"logistic": 1, "spacy-sdrt": 1}, abs=0.2)
