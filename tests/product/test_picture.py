import pytest
import spacy

import spacy_sdrt
from spacy_sdrt.discourse.relations import Relation
from spacy_sdrt.display.picture import assign_lanes

from ..browser import open_page

MARKUP = 'Muslims wrote <script>document.title="ran"</script><img src="x.png"> in a café.'


@pytest.fixture(scope="module")
def page():
    with open_page() as page:
        yield page


def test_the_file_shows_markup_as_text_and_fetches_nothing(run, page, tmp_path):
    run("analyze", MARKUP, "--html", tmp_path / "a.html")
    page.goto((tmp_path / "a.html").as_uri())
    assert page.locator("script, img, link").count() == 0 and page.refused == []
    words = "".join("".join(page.locator(".segment .words").all_inner_texts()).split())
    assert words == "".join(MARKUP.replace("Muslims", "Muslims muslim").split())
    assert page.locator(".swap", has_text="Christians wrote").count() == 1


def test_arcs_meet_their_segments_in_a_long_text(nlp, page):
    wrapping = "It failed " + "again and " * 20 + "again. "
    doc = nlp(f"{wrapping}We fixed it because you asked. You are a stupid idiot.\n" * 70)
    assert len(doc._.segments) >= 200
    page.goto("about:blank")
    page.set_content(spacy_sdrt.render(doc)._repr_html_())
    boxes = "items => items.map(item => item.getBoundingClientRect().toJSON())"
    rows = page.locator(".segment").evaluate_all(boxes)
    arcs = page.locator(".arc").evaluate_all(boxes)
    assert len(rows) == len(doc._.segments) and min(row["width"] for row in rows) > 700
    for link, arc in zip(doc._.relations, arcs, strict=True):
        top, bottom = sorted((link.head, link.dependent))
        assert 0 < arc["top"] - rows[top]["top"] < 30
        assert 0 < arc["bottom"] - rows[bottom]["top"] < 30
    toxic = sum(segment._.toxicity["toxicity"] > 0.5 for segment in doc._.segments)
    assert page.locator(".segment", has_text="⚠").count() == toxic > 0


def test_an_arc_passes_outside_those_it_spans():
    links = [Relation(a, b, "Comment") for a, b in [(0, 3), (0, 1), (2, 1), (0, 2), (3, 4)]]
    assert assign_lanes(links) == [3, 1, 1, 2, 1]


def test_partial_and_bad_input(nlp):
    assert "Blank" in spacy_sdrt.render(nlp(""))
    assert "Not scored" in spacy_sdrt.render(nlp("Hello there.", disable=nlp.pipe_names[1:]))
    with pytest.raises(ValueError, match="sdrt_segmenter"):
        spacy_sdrt.render(spacy.blank("en")("Hello."))
    with pytest.raises(TypeError, match="nlp\\(text\\)"):
        spacy_sdrt.render("Hello.")
