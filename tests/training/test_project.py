"""project.yml against the steps that it calls, and the step that replaces the default weights."""

import shlex
import shutil
from pathlib import Path

import pytest
from typer.main import get_command
from weasel.util import load_project_config

import spacy_sdrt
from spacy_sdrt.layers import shim
from spacy_sdrt.layers.network import Network
from spacy_sdrt.pipeline.assembly import assemble, networks_in
from spacy_sdrt.workflow.__main__ import app
from spacy_sdrt.workflow.ship import ship

ROOT = Path(__file__).parents[2]


def test_every_step_is_called_with_its_own_options_and_files_that_exist(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    commands = load_project_config(tmp_path, overrides={"vars.run": "my run"})["commands"]
    steps, called = get_command(app).commands, set()
    for words in (shlex.split(line) for command in commands for line in command["script"]):
        assert all((ROOT / word).exists() for word in words if word.startswith("configs/"))
        assert not any("runs/default" in word for word in words)
        if words[2] == "spacy_sdrt.workflow":
            steps[words[3]].make_context(words[3], words[4:])
            called.add(words[3])
    assert called == steps.keys()


def test_semantics_never_runs_on_a_trunk_that_it_was_not_trained_on(tmp_path, monkeypatch):
    weights = shutil.copytree(shim.SHIPPED, tmp_path / "weights")
    monkeypatch.setattr(shim, "SHIPPED", weights)
    nlp = spacy_sdrt.load()
    nlp.to_disk(tmp_path / "same")
    ship(tmp_path / "same")
    assert (
        spacy_sdrt.load(semantics=True)("Anna said that she won.")._.antecedents[3].text == "Anna"
    )

    trunk = networks_in(nlp)["trunk"]
    other = Network(trunk.kind, trunk.settings, trunk.tokenizer, dict(trunk._tensors), trunk._graph)
    name = min(trunk._tensors)
    other._tensors[name] = -trunk._tensors[name]
    assemble(networks_in(nlp) | {"trunk": other}).to_disk(tmp_path / "other")
    ship(tmp_path / "other")
    assert (weights / "trunk.safetensors").read_bytes() == other.to_bytes()
    with pytest.raises(ValueError, match="trunk that has since been replaced.*run semantics"):
        spacy_sdrt.load(semantics=True)("Anna said that she won.")


def test_ship_replaces_a_damaged_trunk(nlp, tmp_path, monkeypatch):
    nlp.to_disk(tmp_path / "exported")
    trunk = shutil.copytree(shim.SHIPPED, tmp_path / "weights") / "trunk.safetensors"
    monkeypatch.setattr(shim, "SHIPPED", trunk.parent)
    shipped = trunk.read_bytes()
    trunk.write_bytes(b"another")
    ship(tmp_path / "exported")
    assert trunk.read_bytes() == shipped
