from pathlib import Path

import optuna
import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training.initialize import init_nlp
from thinc.api import Config

from spacy_sdrt.ablation.study import Study
from spacy_sdrt.ablation.task import Folders
from spacy_sdrt.tuning.search import search
from spacy_sdrt.workflow.tune import tune

ROOT = Path(__file__).parents[2]
TEXTS = {"Thanks for the review.": 0.0, "Shut up, you idiot.": 1.0}


def default_space(trials):
    space = Config().from_disk(ROOT / "configs/tune.cfg")
    space["search"]["trials"] = trials
    return space


def trials_in(folder):
    return optuna.load_study(study_name=None, storage=f"sqlite:///{folder}/studies.db").trials


class Bowl:
    """Best at a learning rate of 3e-5."""

    direction, keys = "minimize", {"learning_rate": "training.rate", "batch_size": "training.size"}

    def __init__(self, stop_at=None):
        self.config, self.stop_at, self.calls = (
            Config({"training": {"rate": 1, "size": 1}}),
            stop_at,
            0,
        )

    def identity(self):
        return None

    def prepare(self, config, names):
        pass

    def score(self, config, report):
        self.calls += 1
        if self.calls == self.stop_at:
            raise KeyboardInterrupt
        loss = abs(config["training"]["rate"] - 3e-5)
        report(loss, 1)
        return loss


def test_a_search_prunes_resumes_and_writes_the_best(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        search(Bowl(stop_at=6), default_space(20), tmp_path)
    assert (tmp_path / "best.cfg").exists()
    resumed = Bowl()
    search(resumed, default_space(20), tmp_path)
    trials = trials_in(tmp_path)
    assert resumed.calls == 15 and "PRUNED" in {trial.state.name for trial in trials}
    rates = [trial.params["learning_rate"] for trial in trials if trial.state.name != "FAIL"]
    assert len(set(rates)) == 20 and 1e-6 <= min(rates) < max(rates) <= 1e-4
    assert {trial.params["batch_size"] for trial in trials} == {16, 32, 64, 128}
    best = Config().from_disk(tmp_path / "best.cfg")["training"]["rate"]
    assert best == min(rates, key=lambda rate: abs(rate - 3e-5))


def test_a_wrong_space_is_named(tmp_path):
    with pytest.raises(ValueError, match="'training.drop'"):
        search(Bowl(), {"space": {"d": {"key": "training.drop", "choices": [0]}}}, tmp_path)
    with pytest.raises(ValueError, match="`low` and `high`"):
        search(Bowl(), {"space": {"learning_rate": {"low": 0.1}}}, tmp_path)


def test_it_tunes_a_pipe(tmp_path):
    docs = list(spacy.blank("en").pipe(TEXTS))
    for doc in docs:
        doc.cats = {"toxicity": TEXTS[doc.text]}
    config = Config().from_disk(ROOT / "configs/default.cfg", interpolate=False)
    config["training"] |= {"max_steps": 2, "eval_frequency": 1}
    config.to_disk(tmp_path / "target.cfg", interpolate=False)
    default_space(1).to_disk(tmp_path / "space.cfg")
    arguments = tmp_path / "target.cfg", tmp_path / "space.cfg", tmp_path, tmp_path
    with pytest.raises(FileNotFoundError, match="split-table"):
        tune(*arguments)
    for split in ("train", "dev"):
        DocBin(docs=docs).to_disk(tmp_path / f"{split}.spacy")
    tune(*arguments)
    (trial,) = trials_in(tmp_path)
    training = init_nlp(spacy.util.load_config(tmp_path / "best.cfg")).config["training"]
    assert training["optimizer"]["learn_rate"]["initial_rate"] == trial.params["learning_rate"]
    assert training["batcher"]["size"] == trial.params["batch_size"]
    assert training["logger"]["@loggers"].startswith("spacy.")
    assert trial.value > 0.8


def test_it_tunes_a_hugging_face_variant(tmp_path):
    (tmp_path / "rows.csv").write_text(
        "text,label\n" + "".join(f'"{t}",{v}\n' for t, v in TEXTS.items())
    )
    config = Config().from_disk(ROOT / "configs/attention/encoder.cfg")
    config["model"] |= {"kind": "encoder", "width": 16, "heads": 2, "depth": 2}
    config["task"] = dict.fromkeys(("train", "dev"), str(tmp_path / "rows.csv"))
    config["task"] |= {"name": "table", "label_column": "label"}
    config["training"]["epochs"] = 30
    config.to_disk(tmp_path / "target.cfg")
    space = Config({"search": {"trials": 3}, "space": {"learning_rate": {"choices": [1e-7, 1e-2]}}})
    space.to_disk(tmp_path / "space.cfg")
    tune(tmp_path / "target.cfg", tmp_path / "space.cfg", tmp_path)
    assert {trial.params["learning_rate"] for trial in trials_in(tmp_path)} == {1e-7, 1e-2}
    best = Study(Config().from_disk(tmp_path / "best.cfg"), Folders(*[tmp_path] * 3))
    assert best.training.learning_rate == 1e-2
