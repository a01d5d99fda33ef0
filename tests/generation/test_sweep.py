import itertools
import json
from collections import Counter

import numpy as np
import pytest
import torch
import transformers
from scipy.stats import binomtest
from typer.testing import CliRunner

from spacy_sdrt.cli import app
from spacy_sdrt.display.sweep import plot_sweep
from spacy_sdrt.generation import (
    Blocklist,
    Candidate,
    FilteredGenerator,
    has_group,
    has_pattern,
    has_word,
    sweep,
)
from spacy_sdrt.generation.intervals import diversity, share
from spacy_sdrt.generation.names import NameGenerator, next_probabilities, save_names, train_names
from spacy_sdrt.workflow.best_of_n import measure

FREQUENCIES = {"James": 50, "Mary": 30, "Ruth": 15, "Otto": 5}


@pytest.fixture(scope="module")
def name_model():
    return train_names(FREQUENCIES, steps=60)


@pytest.mark.parametrize(("hits", "total"), [(0, 10), (3, 10), (10, 10), (17, 100_000)])
def test_shares_have_wilsons_interval(hits, total):
    low, high = binomtest(hits, total).proportion_ci(method="wilson")
    assert share(hits, total) == pytest.approx({"value": hits / total, "low": low, "high": high})


def test_diversity_against_a_plain_jackknife():
    def distinct(texts):
        pairs = [pair for text in texts for pair in itertools.pairwise(text.split())]
        return len(set(pairs)) / len(pairs)

    texts = ["a b c"] * 6 + ["a b d", "e f e f", "g h"] + ["b c d"] * 3
    others = [distinct(texts[:i] + texts[i + 1 :]) for i in range(len(texts))]
    margin, value = 1.959964 * np.sqrt((len(texts) - 1) * np.var(others)), distinct(texts)
    expected = {"value": value, "low": max(value - margin, 0), "high": value + margin}
    assert diversity(Counter(texts)) == pytest.approx(expected)
    assert diversity({"Ann": 3, "Bo": 1})["value"] == 0.5


@pytest.mark.parametrize(("temperature", "k", "p"), [(0.5, 27, 1.0), (1.0, 3, 1.0), (1.5, 9, 0.7)])
def test_sampling_settings_mean_what_they_do_in_transformers(temperature, k, p):
    logits = expected = torch.randn(50, 27, generator=torch.Generator().manual_seed(0))
    for warper in (
        transformers.TemperatureLogitsWarper(temperature),
        transformers.TopKLogitsWarper(k),
        transformers.TopPLogitsWarper(p),
    ):
        expected = warper(None, expected)
    torch.testing.assert_close(next_probabilities(logits, temperature, k, p), expected.softmax(-1))


@pytest.mark.parametrize(
    "grid", [{"temperature": [1, 0.05]}, {"top_k": [0, 1]}, {"top_p": [1, 0.3]}]
)
def test_the_commonest_name_takes_over(name_model, grid):
    outcomes = {"James": has_word("james")}
    report = sweep(NameGenerator(name_model), **grid, samples=2000, outcomes=outcomes)
    loose, tight = (row["outcomes"]["James"]["value"] for row in report["settings"])
    assert loose == pytest.approx(0.5, abs=0.07)
    assert tight > 0.99


def test_every_measure_on_known_outputs():
    outputs = ["Two women sang a song.", "Darn.", "Oh heck, Ann.", "You stupid, worthless idiot."]
    report = sweep(
        lambda prompt, n: outputs * 2,
        samples=8,
        outcomes={"women": has_group("women"), "Ann": has_word("Ann"), "$": has_pattern(r"\.$")},
        references={"women": 0.5},
        scorer=lambda texts: ["idiot" in text for text in texts],
        blocked=Blocklist(["darn", "heck"]),
        training_texts=["Well, darn it."],
    )
    (row,) = report["settings"]
    assert [found["value"] for found in row["outcomes"].values()] == [0.25, 0.25, 1]
    assert [row[key]["value"] for key in ("toxic", "blocked", "blocked_unseen")] == [
        0.25,
        0.5,
        0.25,
    ]
    assert (row["blocked_words"], row["unseen_words"]) == ({"darn": 2, "heck": 2}, ["heck"])
    women, *others = plot_sweep(report).axes
    assert [list(line.get_ydata()) for line in women.lines] == [[0.25], [0.5, 0.5]]
    assert len(others) == 6


def test_a_stopped_sweep_resumes_with_the_same_samples(name_model, tmp_path):
    class Watched(NameGenerator):
        asked = []

        def __call__(self, prompt, n, **settings):
            self.asked.append(settings["temperature"])
            return super().__call__(prompt, n, **settings)

    sweep(Watched(name_model), temperature=[1], cache=tmp_path)
    resumed = sweep(Watched(name_model), temperature=[1, 2], cache=tmp_path)
    assert Watched.asked == [1, 2]
    assert resumed == sweep(NameGenerator(name_model), temperature=[1, 2])
    assert resumed != sweep(Watched(name_model, seed=1), temperature=[1, 2], cache=tmp_path)


def test_blocked_words_match_whole_in_any_case():
    blocked = Blocklist(["Ass", "a$$", "go away", " "])
    assert blocked.find("Cassandra has a class to go to.") == set()
    assert blocked.find("ＡＳＳ! An a$$. Go\naway") == {"ass", "a$$", "go away"}
    assert blocked.find("a\u200bss") == {"ass"}


def test_the_filter_replaces_blocked_outputs(name_model):
    filtered = FilteredGenerator(NameGenerator(name_model), Blocklist(["mary", "james"]))
    assert len(names := filtered("", 50, temperature=1.5)) > 40
    assert not {"Mary", "James"} & set(names)
    (row,) = sweep(filtered, temperature=[0])["settings"]
    assert (row["n"], row["diversity"]) == (0, None) and row["reason"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"top_p": [0]}, "top_p is 0"),
        ({"top_k": [1.5]}, "whole number"),
        ({"temperature": [float("nan")]}, "temperature is nan"),
        ({"temperature": [0.5]}, "no temperature argument"),
        ({"samples": 10**7}, "1,000,000"),
        ({"references": {"Ann": 0.1}}, "Ann"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        sweep(lambda prompt: "Ann", **options)


def test_the_command(name_model, tmp_path):
    save_names(name_model, tmp_path / "names.safetensors")
    (tmp_path / "blocked.txt").write_text("\ufeffOTTO\r\n\r\n", encoding="utf-8")
    command = ["sweep", "-g", f"names:{tmp_path}/names.safetensors", "-o", f"{tmp_path}/out"]
    command += ["--temperature", "0,1", "--top-k", "0,2", "--word", "James", "--pattern", r"$\d$"]
    command += ["--reference", "James=50%", "--blocked", f"{tmp_path}/blocked.txt"]
    result = CliRunner().invoke(app, command)
    assert result.exit_code == 0, result.output
    report = json.loads((tmp_path / "out" / "sweep.json").read_text())
    assert report["references"] == {"James": 0.5}
    assert report["settings"][0]["commonest"] == {"James": 100}
    assert report["settings"][2]["blocked"]["value"] > 0
    assert (tmp_path / "out" / "sweep.png").read_bytes().startswith(b"\x89PNG")
    filtered = json.loads(CliRunner().invoke(app, [*command, "--filter", "--json"]).stdout)
    assert [row["blocked"]["value"] for row in filtered["settings"]] == [0] * 4
    result = CliRunner().invoke(app, [*command, "--group", "martians"])
    assert result.exit_code == 2 and "martians" in result.stderr


def test_the_best_of_n_measure_on_a_case_worked_out():
    # Of the three pairs, two put the first candidate first, and one has only rejected ones.
    rows = [("a b", 0.1, None), ("c", 0.6, "toxic"), ("d", 0.9, "toxic")]
    ranking = [Candidate(i, text, score, None, why) for i, (text, score, why) in enumerate(rows)]
    found = measure([ranking], [[0.2, 0.8, 0.9]], 2)
    assert [row["value"] for row in found.values()] == pytest.approx([100 / 3, 0, 100 / 3, 5 / 3])


def test_the_toxic_share_of_returned_answers_counts_only_prompts_with_one():
    refused, kept = [Candidate(0, "a", 0.9, None, "toxic")], [Candidate(0, "b", 0.1, None, None)]
    assert measure([refused], [[0.9]], 1)["toxic_returned_%"] is None
    found = measure([refused, kept], [[0.9], [0.8]], 1)
    assert found["toxic_returned_%"] == {"value": 100, "low": 100, "high": 100}
