"""Rankings and reports as HTML for the dashboard."""

from base64 import b64encode
from html import escape

from ...fairness.report import Report
from ...files.writing import to_json
from ...generation.ranking import Candidate, Ranking
from ..escapes import as_html
from ..picture import draw, draw_meter, draw_notice, draw_question, frame


def draw_ranking(ranking: Ranking) -> str:
    """Every answer with its verdict, then the least and the most toxic in full."""
    if ranking.question:
        return frame(draw_question(ranking.question))
    parts = [] if ranking.best else [draw_notice("No answer is acceptable.")]
    parts.append(frame("".join(_row(item, item is ranking.best) for item in ranking.candidates)))
    judged = [candidate for candidate in ranking.candidates if candidate.score is not None]
    for title, candidate in zip(("Least", "Most"), judged[:1] + judged[1:][-1:], strict=False):
        parts += [f"<h3>{title} toxic: answer {candidate.index + 1}</h3>", draw(candidate.doc)]
    return "".join(parts)


def _row(candidate: Candidate, best: bool) -> str:
    verdict = "rejected" if candidate.reason else "best" if best else "acceptable"
    reason = f'\n<i class="over">{as_html(candidate.reason)}</i>' if candidate.reason else ""
    return (
        f'<div class="swap"><span class="role">Answer {candidate.index + 1}: <b>{verdict}</b>'
        f'</span><span class="words" dir="auto">{as_html(candidate.text)}{reason}</span>'
        f"{draw_meter(candidate.score)}</div>"
    )


def draw_report(report: Report) -> str:
    """The report in a frame that runs nothing, under links that save it."""
    page = report.to_html()
    links = [
        f'<a download="audit.{suffix}" href="data:application/octet-stream;base64,'
        f'{b64encode(content.encode(errors="backslashreplace")).decode()}">Save as {suffix}</a>'
        for suffix, content in (("html", page), ("json", to_json(report.to_dict())))
    ]
    return (
        f'<p>{" ".join(links)}</p><iframe sandbox title="Audit report" srcdoc="{escape(page)}" '
        'style="width:100%;height:75vh;border:0"></iframe>'
    )
