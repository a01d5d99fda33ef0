"""What a release stored opens whole. That release wrote the expected values too: see write.py."""

import json
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_sdrt
from spacy_sdrt.batch.records import describe
from spacy_sdrt.fairness.report import Report
from spacy_sdrt.files import read_rows
from spacy_sdrt.generation.names import NameGenerator, load_names
from spacy_sdrt.pipeline.assembly import networks_in
from spacy_sdrt.scorers import as_scorer


@pytest.fixture(scope="module", params=["6575b72", "6564ddb"])
def folder(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    shutil.unpack_archive(Path(__file__).with_name(f"{request.param}.zip"), folder)
    return folder


@pytest.fixture
def expected(folder):
    return json.loads((folder / "expected.json").read_text())


def assert_holds(found, wanted, tolerance=0, place=""):
    """`found` may have gained keys."""
    if isinstance(wanted, dict):
        for key, value in wanted.items():
            assert_holds(found[key], value, tolerance, f"{place}/{key}")
    elif isinstance(wanted, list):
        assert len(found) == len(wanted), place
        for index, pair in enumerate(zip(found, wanted, strict=True)):
            assert_holds(*pair, tolerance, f"{place}/{index}")
    else:
        assert found == pytest.approx(wanted, abs=tolerance), place


def test_a_docbin(folder, expected):
    docs = list(DocBin().from_disk(folder / "docs.spacy").get_docs(spacy.blank("en").vocab))
    assert_holds([describe(doc) | {"agreement": doc._.agreement} for doc in docs], expected["docs"])
    assert "idiot" in spacy_sdrt.render(docs)
    assert [row["text"] for row in read_rows(folder / "docs.spacy")] == [doc.text for doc in docs]


@pytest.mark.parametrize("in_torch", [False, True])
def test_a_pipeline(folder, expected, in_torch):
    nlp = spacy.load(folder / "pipeline")
    for network in networks_in(nlp).values() if in_torch else ():
        network.for_training()
    for wanted in expected["pipeline"]:
        found = describe(nlp(wanted["text"]))
        assert found.keys() >= wanted.keys()
        # The rules that build on the networks' outputs are free to improve.
        scores = {key: wanted[key] for key in ("toxicity", "segments", "relations", "attention")}
        assert_holds(found, scores, 1e-3)
        assert found["bias"]["mentions"] == wanted["bias"]["mentions"]


def test_a_report(folder, expected):
    report = Report.load(folder / "report.json")
    saved = json.loads((folder / "report.json").read_text())
    assert_holds(report.to_dict(), saved)
    assert report.failures(0.9) == expected["report"]["failures"]
    assert f"{saved['groups']['women']['bpsn_auc']['value']:.3f}" in report.to_html()


def test_a_newer_report_or_another_file_is_refused(folder, tmp_path):
    newer = json.loads((folder / "report.json").read_text()) | {"format": 2}
    (tmp_path / "newer.json").write_text(json.dumps(newer))
    with pytest.raises(ValueError, match="Upgrade"):
        Report.load(tmp_path / "newer.json")
    with pytest.raises(ValueError, match="not an audit report"):
        Report.load(folder / "expected.json")


def test_a_baseline(folder, expected):
    scores = as_scorer(f"baseline:{folder / 'baseline'}")([doc["text"] for doc in expected["docs"]])
    assert_holds(scores, expected["baseline"], 1e-5)


def test_a_name_model(folder, expected):
    generator = NameGenerator(load_names(folder / "names.safetensors"))
    assert generator("Ma", temperature=0) == expected["names"]
