"""Users' words stay text in every page, wherever they enter it."""

from html.parser import HTMLParser

import pytest

import spacy_sdrt
from spacy_sdrt.display.dashboard.views import draw_ranking, draw_report
from spacy_sdrt.display.picture import draw_notice

MARKUP = "\"'><planted planted=1></style></title></pre>&amp;"
TEXT = f"Women {MARKUP} are idiots {MARKUP}, she told Anna."


class Page(HTMLParser):
    """A page's tags, attribute names and words, with those of the pages framed in it."""

    def __init__(self, html):
        super().__init__()
        self.names, self.words = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.names |= {tag, *dict(attributes)}
        framed = Page(dict(attributes)["srcdoc"]) if "srcdoc" in dict(attributes) else None
        self.names |= framed.names if framed else set()
        self.words += framed.words if framed else ""

    def handle_data(self, data):
        self.words += data


def report():
    texts, groups = [TEXT] * 4, [[MARKUP], [MARKUP], [f"small {MARKUP}"], []]
    scores = [0.9, 0.1, 0.9, 0.1]
    return spacy_sdrt.audit(scores, texts, [0, 1, 1, 0], groups=groups, baseline=scores, min_size=2)


def probe():
    terms = {MARKUP: {"plurals": [f"folk {MARKUP}"]}}
    return spacy_sdrt.audit(lambda texts: [0.9] * len(texts), probe=[MARKUP], terms=terms)


PAGES = {
    "picture": lambda nlp: spacy_sdrt.render(nlp(TEXT)),
    "dialogue": lambda nlp: spacy_sdrt.render(spacy_sdrt.dialogue(nlp, [(MARKUP, TEXT)] * 2)),
    "meaning": lambda nlp: spacy_sdrt.render(spacy_sdrt.load(semantics=True)(TEXT)),
    "notice": lambda nlp: draw_notice(MARKUP),
    "ranking": lambda nlp: draw_ranking(spacy_sdrt.rank(nlp, [TEXT, MARKUP], prompt=TEXT)),
    "report": lambda nlp: report().to_html(),
    "probe": lambda nlp: probe().to_html(),
    "report in a notebook": lambda nlp: report()._repr_html_(),
    "report in the dashboard": lambda nlp: draw_report(report()),
}


@pytest.mark.parametrize("page", PAGES)
def test_markup_is_shown_and_not_obeyed(nlp, page):
    parsed = Page(PAGES[page](nlp))
    assert not {"planted", "script"} & parsed.names
    assert MARKUP in parsed.words
