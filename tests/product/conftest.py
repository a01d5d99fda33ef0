import pytest
from typer.testing import CliRunner

from spacy_sdrt.cli import app
from spacy_sdrt.pipeline import loading


@pytest.fixture
def run(monkeypatch, nlp):
    """Call the command in this process, on the session's pipeline where that is what it loads."""
    load = loading.load

    def load_or_reuse(name, **options):
        return (
            load(name, **options)
            if name or options.get("scorer") or options.get("semantics")
            else nlp
        )

    monkeypatch.setattr(loading, "load", load_or_reuse)

    def invoke(*args, input=None):
        return CliRunner().invoke(app, list(map(str, args)), input=input, catch_exceptions=False)

    return invoke
