import csv
import json

import pytest
from gradio_client import Client

import spacy_sdrt
from spacy_sdrt.cli import generating
from spacy_sdrt.display.dashboard.server import serving
from spacy_sdrt.display.dashboard.service import Service

from ..browser import open_page

AMBIGUOUS, QUESTION = "Anna told Maria that she had won.", "Who had won, Anna or Maria?"
DONKEY = "If a farmer owns a donkey, he feeds it."


def test_analyze_shows_meaning_on_request(run):
    assert "Question" not in run("analyze", AMBIGUOUS).output
    view = run("analyze", "--semantics", AMBIGUOUS, DONKEY, "Tom \x1b[2J hid. He won.").output
    for part in (f"Question: {QUESTION}", "he → a farmer", "Right frontier: #2", "│ donkey(x"):
        assert part in view
    assert "\x1b" not in view


def test_json_and_tables_gain_the_same_keys_in_every_row(run, tmp_path):
    source = tmp_path / "in.jsonl"
    source.write_text("".join(json.dumps({"text": t}) + "\n" for t in (7, AMBIGUOUS, DONKEY, "")))
    printed = run("analyze", "--semantics", "--json", "-i", source).stdout
    bad, asking, donkey, blank = map(json.loads, printed.splitlines())
    assert bad.keys() == asking.keys() == blank.keys() and blank["clarifications"] == []
    [question] = asking["clarifications"]
    assert AMBIGUOUS[question["start"] : question["end"]] == "she"
    assert [one["antecedent"]["text"] for one in donkey["pronouns"]] == ["a farmer", "a donkey"]
    assert donkey["right_frontier"][0] == len(donkey["segments"]) - 1
    assert "->" in donkey["drs"]["nltk"]
    assert "drs" not in json.loads(run("analyze", "--json", DONKEY).stdout)
    run("analyze", "--semantics", "-i", source, "-o", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [row["sdrt_questions"] for row in csv.DictReader(file)] == ["", QUESTION, "", ""]


def test_render_shows_the_graphs_shape_on_request(nlp):
    doc = nlp("We met. We ate. Then we left.")
    assert "Right frontier" not in spacy_sdrt.render(doc)
    assert "Right frontier:</b> #3" in spacy_sdrt.render(doc, structure=True)


def test_best_of_prints_the_question_and_exits_with_4(run, monkeypatch, tmp_path):
    monkeypatch.setattr(generating, "load_generator", lambda *_, **__: lambda prompt: "Good.")
    result = run("best-of", AMBIGUOUS, "-g", "any", "--clarify")
    assert (result.exit_code, result.stdout.strip()) == (4, f"Question: {QUESTION}")
    result = run("best-of", DONKEY, "-g", "any", "--clarify", "--json")
    assert (result.exit_code, json.loads(result.stdout)["question"]) == (0, None)
    (tmp_path / "senses.yml").write_text("QX: [a queue, a quiz]")
    result = run("best-of", "Describe a QX.", "-g", "any", "--senses", tmp_path / "senses.yml")
    assert 'By "QX", do you mean a queue or a quiz?' in result.stdout


@pytest.fixture(scope="module")
def page():
    with open_page() as page:
        yield page


def test_the_page_nests_boxes_and_keeps_markup_as_text(run, page, tmp_path):
    (tmp_path / "senses.yml").write_text("QX: ['<img src=a>', '<i>b</i>']")
    text = f"{DONKEY} The <i>cook</i> said that he was tired."
    file = tmp_path / "a.html"
    run("analyze", text, "Describe a QX.", "--senses", tmp_path / "senses.yml", "--html", file)
    page.goto(file.as_uri())
    assert page.locator("img, i").count() == 0
    assert "<img src=a> or <i>b</i>?" in page.locator(".question").last.inner_text()
    assert page.locator(".antecedent").all_inner_texts()[:2] == ["a farmer", "a donkey"]
    assert (
        "donkey(x" in page.locator(".box .nested", has_text="⇒").locator(".box").first.inner_text()
    )


def test_the_dashboard_shows_meaning_and_asks(nlp, page):
    with serving(Service(nlp, lambda prompt: ["Good."])) as address:
        page.goto(address)
        page.get_by_role("textbox").first.fill(AMBIGUOUS)
        page.get_by_label("Show meaning").check()
        page.get_by_role("button", name="Analyse text").click()
        assert QUESTION in page.locator(".question").inner_text()
        assert "Maria(x" in page.locator(".drs").inner_text()
        client = Client(address, verbose=False, analytics_enabled=False)
        assert client.predict(AMBIGUOUS, clarify=True, api_name="/best_of")["question"] == QUESTION
        assert "drs" not in client.predict(AMBIGUOUS, api_name="/analyze")
        client.close()
    assert "sdrt_semantics" not in nlp.pipe_names
