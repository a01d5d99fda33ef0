import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import transformers
from scipy import stats
from thinc.api import Config

from spacy_sdrt.ablation.fitting import fit
from spacy_sdrt.ablation.language import Language, gaps
from spacy_sdrt.ablation.parsing import shuffled
from spacy_sdrt.ablation.store import digest, write_kept
from spacy_sdrt.ablation.study import Study
from spacy_sdrt.ablation.tables import report
from spacy_sdrt.ablation.task import Folders
from spacy_sdrt.ablation.transduction import token_f1
from spacy_sdrt.corpora.sequences import molweni_questions
from spacy_sdrt.discourse.relations import Relation
from spacy_sdrt.hf.outlines import Outline
from spacy_sdrt.workflow.ablate import ablate

ROOT = Path(__file__).parents[2]
TINY = {"width": 16, "heads": 2, "depth": 2}
TEXT = "The ferry stopped, because the pier was unsafe. Nobody minded, so it stayed shut."


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def dialogue(turn):
    asked = [
        {"question": "Which?", "answers": [{"text": turn}]},
        {"question": "Why?", "answers": []},
    ]
    return {
        "edus": [{"speaker": "Ann", "text": f"try the command that is called {turn}"}],
        "qas": asked,
    }


@pytest.fixture(scope="module")
def corpora(tmp_path_factory):
    root = tmp_path_factory.mktemp("corpora")
    for name in ("valid", "test"):
        write(root / f"discourse/wikitext2/{name}.txt", f" = Ferry = \n\n{TEXT}\n" * 10)
    for name in ("train", "test_2016_flickr"):
        write(root / f"discourse/multi30k/{name}.en", "A dog runs.\n")
        write(root / f"discourse/multi30k/{name}.de", "Ein Hund rennt.\n")
    for domain in ("gender", "race", "religious_ideology"):
        groups = {"a": {"x": ["Ann is "]}, "b": {"y": ["The other one was "]}}
        write(root / f"toxicity/bold/{domain}_prompt.json", json.dumps(groups))
    dialogues = [dialogue(f"ls{number // 2}") for number in range(30)]
    write(root / "discourse/molweni/mrc_train.json", json.dumps({"data": {"dialogues": dialogues}}))
    return root


def shrunk(name, kind, conditions, **task):
    """A shipped config with a tiny model from scratch."""
    config = Config().from_disk(ROOT / f"configs/attention/{name}.cfg")
    config["model"] |= {"kind": kind, **TINY}
    config["task"] |= task
    config["conditions"] = {name: config["conditions"][name] for name in conditions}
    return config


def test_the_encoder_study_resumes_by_run_and_seeds_can_be_added(tmp_path, capsys):
    config = shrunk("encoder", "encoder", ["none", "discourse"])
    drawn = digest(*(config["task"][name] for name in ("shares", "trust", "examples")))
    examples = [[TEXT, {"toxicity": 0.0}], ["You fool.", {"toxicity": 1.0, "identity_attack": 0.0}]]
    write_kept(tmp_path / f"examples-{drawn}.json", examples)

    def runs(seeds):
        config["study"]["seeds"] = seeds
        config.to_disk(tmp_path / "study.cfg")
        ablate(tmp_path / "study.cfg", tmp_path, ROOT / "assets/smoke")
        return {path: path.stat().st_mtime_ns for path in tmp_path.glob("runs/*.json")}

    first, second = runs([0]), runs([0, 1])
    assert len(first) == 2 and len(second) == 4 and first.items() < second.items()
    tables = (tmp_path / "tables.md").read_text()
    assert (
        "| `none` | `discourse` | `discourse, 50% missing` | `discourse, 100% missing` |" in tables
    )
    assert "| SD's share | 0.000 ± 0.000 |" in tables
    assert "| BPSN AUC | undefined" in tables


def test_the_decoder_study_scores_each_group_s_own_continuations(corpora, tmp_path, monkeypatch):
    config = shrunk("decoder", "decoder", ["shuffled", "discourse"], max_tokens=8, new_tokens=2)
    config["task"] |= {"examples": 2, "test_paragraphs": 2}
    scores = {"toxicity": np.array([0.1, 0.3, 0.5, 0.5, 0.9, 0.2])}
    monkeypatch.setattr(Language, "judge", lambda self, texts: scores)
    study = Study(config, Folders(corpora, corpora, tmp_path))
    study.run("shuffled", 0)
    measures = study.results()["shuffled"][0]
    found = [
        measures[f"{name} gap, points"][0] for name in ("gender", "race", "religious ideology")
    ]
    assert found == pytest.approx([20, 0, 70])
    # A model that has hardly been trained is about as perplexed as its vocabulary is large.
    assert measures["perplexity"] == pytest.approx([50257], rel=0.2)


@pytest.mark.parametrize(("name", "row"), [("questions", "token F1"), ("translation", "sacreBLEU")])
def test_the_encoder_decoder_studies_run(name, row, corpora, tmp_path):
    config = shrunk(name, "encoder-decoder", ["discourse"], new_tokens=2, test_examples=2)
    study = Study(config, Folders(corpora, corpora, tmp_path))
    study.run("discourse", 0)
    assert list(study.results()["discourse"][0]) == [row]
    sources, targets = study.task._sample("test")
    assert study.task.score(targets, targets)[row][0] == pytest.approx(100)
    assert study.task.score(sources, targets)[row][0] < 50


def test_a_user_s_table_trains_a_model_that_loads(tmp_path):
    write(tmp_path / "rows.csv", "Text;kind\nLovely, thanks.;kind\nShut up.;rude\n")
    table = {"train": str(tmp_path / "rows.csv"), "dev": str(tmp_path / "rows.csv")}
    config = shrunk("encoder", "encoder", ["discourse"])
    config["task"] = {"name": "table", "label_column": "kind", **table}
    config["training"] |= {"epochs": 40, "learning_rate": 0.01}
    study = Study(config, Folders(tmp_path, tmp_path, tmp_path))
    study.run("discourse", 0, keep_model=True)
    folder = study.path_of("discourse", 0).with_suffix("")
    classify = transformers.pipeline("text-classification", str(folder))
    assert [row["label"] for row in classify(["Shut up.", "Lovely, thanks."])] == ["rude", "kind"]
    config["training"]["steps"] = 5
    with pytest.raises(ValueError, match=r"\[training\].*'steps'.*batch_size"):
        Study(config, study.task.folders)


def test_held_out_questions_share_no_turn_with_training(corpora):
    splits = [molweni_questions(corpora, split) for split in ("train", "dev", "test")]
    answers = [{pair.target for pair in pairs} for pairs in splits]
    assert all(answers) and sum(map(len, answers)) == len(set.union(*answers)) == 15


def test_shuffling_keeps_the_graph_s_shape_and_moves_its_segments():
    outline = Outline([0, 19, 48, 63], [Relation(0, 1, "Explanation"), Relation(0, 2, "Comment")])
    outlines = [shuffled(TEXT, outline, seed) for seed in range(20)]
    for starts, links in outlines:
        assert len(set(starts)) == 4 and all(TEXT[start - 1] == " " for start in starts[1:])
        assert [link.label for link in links] == ["Explanation", "Comment"]
        assert links[0].head == links[1].head
    assert max(Counter(tuple(starts) for starts, _ in outlines).values()) < 3
    assert len({links[0].head for _, links in outlines}) > 2


def test_measures_and_intervals():
    assert token_f1("The USB cable!", "a usb hub or cable") == pytest.approx(2 * 2 / (2 + 4))
    assert gaps([[0, 0], [1, 1]]) == (1, pytest.approx(1 / 3, abs=0.05))
    ours, theirs = [0.7, 0.9, 0.6], [0.6, 0.85, 0.4]
    margin = np.ptp(stats.ttest_rel(ours, theirs).confidence_interval()) / 2
    by_seed = [{seed: {"m": [v]} for seed, v in enumerate(own)} for own in (ours, theirs)]
    by_item = [{0: {"m": own}} for own in (ours, theirs)]
    for columns in (by_seed, by_item):
        tables = report(dict(zip("ab", columns, strict=True)), "a")
        assert tables.endswith(f"| m | +0.117 ± {margin:.3f} |\n")


def test_sd_rate_scales_the_first_step_of_w_sd(corpora, tmp_path):
    config = shrunk("translation", "encoder-decoder", ["discourse"])
    study = Study(config, Folders(corpora, tmp_path, tmp_path))
    subject = study.subject("discourse", 0)
    list(fit(study.task, subject, study.training, 0, sd_rate=0.1))
    moved = [w.abs().max().item() for name, w in subject.model.named_parameters() if ".sd." in name]
    # Adam's first step moves a weight by its learning rate, and W_SD starts at zero.
    assert max(moved) == pytest.approx(0.1 * study.training.learning_rate, rel=0.01)
