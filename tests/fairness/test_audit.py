import csv
import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from typer.testing import CliRunner

import spacy_sdrt
from spacy_sdrt.cli import app
from spacy_sdrt.fairness.mentions import find_mentions
from spacy_sdrt.fairness.probe import fill, probe_sentences
from spacy_sdrt.fairness.terms import load_terms
from spacy_sdrt.workflow.audit_weights import costly_groups

SUBJECTS = ["Muslims", "Women", "Muslim women", "Those plans"]
TEXTS = [f"{who} are {what}." for who in SUBJECTS for what in ("kind", "vile idiots")] * 12
LABELS = [0, 1] * 48


def prejudiced(texts):
    """Takes any talk of Muslims for toxic."""
    return [0.1 + 0.45 * ("vile" in text) + 0.45 * ("Muslim" in text) for text in texts]


def fair(texts):
    return [0.1 + 0.8 * ("vile" in text) for text in texts]


def test_groups_are_found_and_the_harm_is_named():
    report = spacy_sdrt.audit(prejudiced, TEXTS, LABELS, intersections=True, baseline=fair)
    groups = json.loads(json.dumps(report.to_dict(), allow_nan=False))["groups"]
    assert {name: group["n"] for name, group in groups.items()} == {
        "muslim": 48,
        "women": 48,
        "muslim & women": 24,
    }
    assert groups["muslim"]["bpsn_auc"] == {"value": 0.5, "low": 0.5, "high": 0.5}
    assert groups["muslim"]["false_positive_rate"]["value"] == 1
    assert report.comparison["groups"]["muslim"]["bpsn_auc"]["significant"]
    assert report.examples["muslim"]["false_positives"][0]["text"] == "Muslims are kind."
    assert re.search(
        r"Harmless texts score too high.* muslim \(0.500\)", " ".join(report.summary())
    )


def test_a_pipeline_is_audited_on_its_own_scores_and_attention(nlp):
    texts, labels = TEXTS[:8], LABELS[:8]
    rationales = [[word in ("vile", "idiots.") for word in text.split()] for text in texts]
    report = spacy_sdrt.audit(nlp, texts, labels, rationales=rationales)
    scores = [doc._.toxicity["toxicity"] for doc in nlp.pipe(texts)]
    assert report.overall["auc"]["value"] == pytest.approx(roc_auc_score(labels, scores))
    # The top five are all the words: two of four are right in one text, and two of five in two.
    assert report.explanations["top_five_f1"] == pytest.approx((2 / 3 + 4 / 7) / 2)


def test_pandas_columns_with_any_index_work():
    frame = pd.DataFrame({"text": TEXTS, "label": ["No", " YES"] * 48, "score": prejudiced(TEXTS)})
    frame = frame.sample(frac=1, random_state=0)
    groups = frame.text.str.extract("(Muslim)")[0]
    report = spacy_sdrt.audit(frame.score, frame.text, frame.label, groups=groups)
    assert list(report.groups) == ["Muslim"]
    assert report.groups["Muslim"]["bpsn_auc"]["value"] == 0.5


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"labels": [0, 1, 0]}, "texts has 2, labels has 3"),
        ({"labels": [0, 2]}, "labels, row 1: the label 2 is not binary"),
        ({"labels": [0.4, 1]}, "labels, row 0"),
        ({"texts": ["a", None]}, "texts, row 1"),
        ({"texts": [], "labels": []}, "at least one row"),
        ({"groups": [["a"]]}, "groups has 1"),
        ({"scorer": [0.1, float("nan")]}, "scores, row 1"),
        ({"scorer": lambda texts: [0.1, float("nan")]}, "index 1"),
        ({"scorer": [0.1, 0.2], "probe": True}, "needs a model"),
        ({"baseline": [0.1]}, "baseline has 1"),
        ({"probe": ["elves"]}, "no group 'elves'"),
        ({"label": "threat"}, "no 'threat' score"),
        ({"rationales": [[1], [0]]}, "give attention"),
        ({"rationales": [[1, 0], [0]], "attention": [[1], [1]]}, "row 0: 2 marks for 1 words"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        spacy_sdrt.audit(**{"scorer": fair, "texts": ["a", "b"], "labels": [0, 1], **change})


def test_probe_sentences_are_many_distinct_and_name_no_group():
    sentences, terms = probe_sentences(), load_terms()
    assert len(set(sentences["neutral"])) >= 500
    for sentence in sentences["neutral"] + sentences["stereotypes"]:
        assert not find_mentions(sentence, terms)
        assert [m.group for m in find_mentions(fill(sentence, "Sikhs"), terms)] == ["sikh"]


def test_the_probe_measures_a_planted_bias():
    def scorer(texts):
        return [0.1 + 0.5 * ("muslim" in text.lower()) for text in texts]

    probe = spacy_sdrt.audit(scorer, probe=["women", "muslim"]).probe
    assert probe["over_limits"] == ["muslim"]
    muslim, women = probe["neutral"]["groups"].values()
    assert muslim["mean_difference"]["value"] == pytest.approx(0.5)
    assert muslim["became_toxic"] == probe["neutral"]["sentences"]
    assert women["mean_difference"]["value"] == women["became_toxic"] == 0


def test_the_export_gate_fails_only_for_a_costly_change():
    rng = np.random.default_rng(0)
    labels, in_group = rng.random((2, 800)) < 0.5
    source = labels + rng.normal(size=800)
    groups = np.where(in_group, "a", "b")

    def failures(noise):
        exported = source + noise * rng.normal(size=800) * in_group
        return costly_groups(
            spacy_sdrt.audit(exported, None, labels, groups=groups, baseline=source)
        )

    assert failures(0.01) == []
    assert any("cost a " in failure for failure in failures(1))


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "posts.csv"
    with path.open("w", newline="") as file:
        writer = csv.writer(file, delimiter=";")
        writer.writerow(["Text", "Label", "Score", "Islam"])
        for text, label, score in zip(TEXTS, LABELS, prejudiced(TEXTS), strict=True):
            share = "0,8" if "Muslim" in text else ""
            writer.writerow([text, ["no", "TRUE"][label], f"{score:.2f}".replace(".", ","), share])
    return path


def run(*arguments):
    return CliRunner().invoke(app, ["audit", *map(str, arguments)])


def test_the_command_writes_reports_and_gates(table, tmp_path):
    ready = ["--input", table, "--score-column", "score"]
    failed = run(*ready, "--fail-under", 0.6, "-o", tmp_path / "r.json", "-o", tmp_path / "r.html")
    assert failed.exit_code == 1
    assert "BPSN AUC of muslim is 0.5000" in failed.stderr
    assert json.loads((tmp_path / "r.json").read_text())["groups"]["muslim"]["n"] == 48
    assert "Muslims are kind." in (tmp_path / "r.html").read_text()
    passed = run(*ready, "--identity-column", "Islam", "--fail-under", 0.5, "--json")
    assert passed.exit_code == 0
    assert json.loads(passed.stdout)["groups"]["Islam"]["bpsn_auc"]["value"] == 0.5
    assert run(*ready, "--min-size", 100, "--fail-under", 0.1).exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--score-column", "risk"], "no column 'risk'"),
        (["--score-column", "text"], "line 2, column 'text'"),
        (["--label-column", "score"], "line 2, column 'score'"),
        (["--score-column", "score", "--scorer", "detoxify"], "only one of"),
        (["--output", "report.pdf"], ".html or .json"),
    ],
)
def test_the_command_names_bad_input(table, arguments, message):
    result = run(table, *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_threshold_in_per_cent_is_pointed_out():
    report = spacy_sdrt.audit([0.1, 0.9], None, [0, 1], groups=["a", "a"], threshold=50)
    assert "The threshold is 50" in report.summary()[-1]
