import json

import pytest
import typer

import spacy_sdrt
from spacy_sdrt.workflow.audit_weights import audit_weights

from ..browser import open_page

MARKUP = '<script>document.title="ran"</script><img src="x.png">'


def test_the_page_plots_intervals_and_shows_markup_as_text(tmp_path):
    def scorer(texts):
        return [0.9 if "script" in text else len(text) / 100 for text in texts]

    texts = [MARKUP, "a", "bb", "ccc", "dddd", "e" * 60] * 5
    labels = [0, 0, 1, 0, 1, 1] * 5
    groups = [[MARKUP], [MARKUP], [MARKUP], ["calm"], [], []] * 5
    report = spacy_sdrt.audit(
        scorer, texts, labels, groups=groups, baseline=labels, probe=["women"]
    )
    report.save(tmp_path / "report.html")
    with open_page() as page:
        page.set_content((tmp_path / "report.html").read_text(encoding="utf-8"))
        assert page.title() == "Bias audit"
        assert page.locator("script, img").count() == 0 and page.refused == []
        assert "undefined: there are no positive rows" in page.inner_text("#aucs")
        page.locator("summary", has_text="script").click()
        assert MARKUP in page.inner_text("details[open] td")

        low, high = map(float, page.locator("#aucs .ends").first.locator("span").all_inner_texts())
        plot = page.locator("#aucs tr", has_text="script").locator("svg").first
        axis, dot = plot.bounding_box(), plot.locator("circle").bounding_box()
        position = (dot["x"] + dot["width"] / 2 - axis["x"]) / axis["width"]
        assert low + position * (high - low) == pytest.approx(0.5, abs=0.01)


def test_the_workflow_step_passes_equal_weights_and_fails_broken_ones(nlp, tmp_path, monkeypatch):
    posts = {
        f"{index}": {
            "post_tokens": f"{index} muslims {words}".split(),
            "annotators": [{"label": label, "target": ["Islam"] if index < 8 else []}] * 3,
            "rationales": [],
        }
        for index, (words, label) in enumerate(
            [("came to dinner", "normal"), ("are filthy stupid vermin", "hatespeech")] * 8
        )
    }
    folder = tmp_path / "toxicity" / "hatexplain"
    folder.mkdir(parents=True)
    (folder / "dataset.json").write_text(json.dumps(posts))
    (folder / "post_id_divisions.json").write_text(json.dumps({"test": list(posts)}))
    models = {"good": nlp, "broken": lambda texts: [0.5] * len(texts)}
    monkeypatch.setattr("spacy_sdrt.workflow.audit_weights.load", lambda name, bias: models[name])

    audit_weights(tmp_path, "good", "good", tmp_path, detoxify=False)
    row = "| Islam | 4 / 4 | 1.000 | 1.000 | 1.000 | 0.0000 |"
    assert row in (tmp_path / "audit.md").read_text()
    with pytest.raises(typer.Exit):
        audit_weights(tmp_path, "broken", "good", tmp_path, detoxify=False)
    assert "Islam 0.5000" in json.loads((tmp_path / "audit.json").read_text())["failures"][0]
