"""project.yml against the steps that it calls, and the step that replaces the default weights."""

import shlex
import shutil
from pathlib import Path

from typer.main import get_command
from weasel.util import load_project_config

from spacy_sdrt.layers import shim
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


def test_ship_says_when_semantics_must_be_retrained(nlp, tmp_path, monkeypatch, capsys):
    nlp.to_disk(tmp_path / "exported")
    trunk = shutil.copytree(shim.SHIPPED, tmp_path / "weights") / "trunk.safetensors"
    monkeypatch.setattr(shim, "SHIPPED", trunk.parent)
    shipped = trunk.read_bytes()
    ship(tmp_path / "exported")
    assert not capsys.readouterr().err
    trunk.write_bytes(b"another")
    ship(tmp_path / "exported")
    assert "The trunk has changed" in capsys.readouterr().err
    assert trunk.read_bytes() == shipped
