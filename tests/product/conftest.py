import pytest
from typer.testing import CliRunner

from spacy_sdrt.cli import app
from spacy_sdrt.pipeline import loading


@pytest.fixture
def run(monkeypatch, nlp):
    """Call the command in this process, on the session's pipeline where that is what it loads."""
    load = loading.load
    monkeypatch.setattr(
        loading,
        "load",
        lambda name, bias, scorer: load(name, bias=bias, scorer=scorer) if name or scorer else nlp,
    )

    def invoke(*args, input=None):
        return CliRunner().invoke(app, list(map(str, args)), input=input, catch_exceptions=False)

    return invoke
