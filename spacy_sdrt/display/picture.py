"""A Doc as HTML: segments with their arcs and scores, attention, and identity swaps."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path

from spacy.tokens import Doc, Span

from ..discourse.relations import COORDINATING, Relation
from ..files import atomic_path
from .boxes import draw_boxes
from .escapes import as_html
from .meaning import antecedents_of, frames_of, has_meaning, structure_of
from .wording import THRESHOLD, findings_of, roles_of, score_of, toxic_tokens, verdict_of

_GUTTER = 120  # The most pixels that arcs take; deeper nesting packs them closer.
_LANE = 11
_OPEN_SWAPS = _OPEN_BOXES = 12
_SWAP_CONTEXT = 60
_SIGNS = {"toxic": "&#9888;", "clean": "&#10003;", "unjudged": "?"}
_LEGEND = (
    '<p class="legend"><span class="heat" style="--h:.8">attention</span> (thicker is more) '
    '<b class="toxic-word">toxic word</b> <span class="mention">identity</span> '
    "<span>solid arc: subordinating</span> <span>dashed arc: coordinating</span></p>"
)
_PAGE_TOP = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>spacy-sdrt analysis</title>"""


class Html(str):
    """HTML that a notebook shows inline."""

    def _repr_html_(self) -> str:
        return str(self)


def render(doc: Doc | Iterable[Doc], *, structure: bool = False) -> Html:
    """Draw one Doc or several as self-contained HTML, with no script and nothing to fetch.

    `structure` adds the complex units and the right frontier. A Doc that has been through
    `sdrt_semantics` shows them anyway, with its pronouns, questions, roles and DRS.
    """
    docs = [doc] if isinstance(doc, Doc | str) or not isinstance(doc, Iterable) else doc
    return Html(stylesheet() + "".join(draw(one, structure=structure) for one in docs))


def write_page(path: Path, pictures: Iterable[str]) -> None:
    """Write the results of `draw` as one offline page."""
    with atomic_path(path) as draft, draft.open("w", encoding="utf-8") as file:
        file.write(f"{_PAGE_TOP}{stylesheet()}</head><body>\n")
        file.writelines(pictures)
        file.write("</body></html>\n")


@cache
def stylesheet() -> str:
    """The `<style>` element that the results of `draw` need."""
    return f"<style>{files(__package__).joinpath('picture.css').read_text('utf-8')}</style>"


def draw(doc: Doc, *, structure: bool = False) -> str:
    """One Doc's picture, without the stylesheet."""
    if not isinstance(doc, Doc):
        raise TypeError(f"Expected a Doc, as nlp(text) gives, and got {type(doc).__name__}.")
    if getattr(doc._, "segments", None) is None:
        raise ValueError('This Doc has no segments. Add the pipe: nlp.add_pipe("sdrt_segmenter").')
    kind, word, detail = verdict_of(doc)
    parts = [f'<p class="verdict {kind}"><b>{_SIGNS[kind]} {word}</b> {as_html(detail)}</p>']
    if doc._.segments:
        parts += [*_graph(doc), _LEGEND]
    meaning = has_meaning(doc) and doc._.segments
    findings = findings_of(doc) | (structure_of(doc) if structure or meaning else {})
    parts += [f"<p><b>{name}:</b> {as_html(text)}</p>" for name, text in findings.items()]
    parts += _meaning(doc) if meaning else ()
    return frame("".join([*parts, *_swaps(doc)]))


def draw_question(question: str) -> str:
    return f'<p class="question"><b>Question:</b> {as_html(question)}</p>'


def _meaning(doc: Doc) -> Iterator[str]:
    yield from (draw_question(one.question) for one in doc._.clarifications)
    state = " open" if len(doc._.segments) <= _OPEN_BOXES else ""
    if frames := frames_of(doc):
        lines = "<br>".join(map(as_html, frames))
        yield f'<details{state}><summary>Roles</summary><p class="frames">{lines}</p></details>'
    yield f"<details{state}><summary>DRS</summary>{draw_boxes(doc._.drs)}</details>"


def draw_notice(message: str) -> str:
    """A message in a picture's frame."""
    return frame(f'<p class="verdict unjudged">{as_html(message)}</p>')


def frame(content: str) -> str:
    """HTML inside the element that the stylesheet applies to."""
    # The two further classes keep a notebook from typesetting text between dollar signs.
    return f'<section class="sdrt tex2jax_ignore mathjax_ignore">{content}</section>\n'


def _graph(doc: Doc) -> Iterator[str]:
    """A grid with a row a segment. An arc is a cell that spans rows, so it follows wrapping."""
    links = doc._.relations or []
    lanes = assign_lanes(links)
    step = min(_LANE, _GUTTER / max(lanes, default=1))
    yield '<div class="graph">'
    for link, lane in zip(links, lanes, strict=True):
        top, bottom = sorted((link.head, link.dependent))
        kind = "coordinating" if link.label in COORDINATING else "subordinating"
        direction = "down" if link.head < link.dependent else "up"
        yield (
            f'<div class="arc {kind} {direction}" '
            f'style="grid-row:{top + 1}/{bottom + 1};width:{6 + lane * step:.1f}px"></div>'
        )
    words = _Words(doc)
    for row, (segment, roles) in enumerate(zip(doc._.segments, roles_of(doc), strict=True), 1):
        yield (
            f'<div class="segment" style="grid-row:{row}"><span class="number">{row}</span>'
            f'<span class="words" dir="auto">{words.draw(segment)}</span>'
            f'<span class="role">{"<br>".join(map(as_html, roles))}</span>'
            f"{draw_meter(score_of(segment))}</div>"
        )
    yield "</div>"


def assign_lanes(links: list[Relation]) -> list[int]:
    """For each arc a lane from 1, outside those of the shorter arcs that it passes."""
    extents = [sorted((link.head, link.dependent)) for link in links]
    deepest = [0] * max((bottom for _, bottom in extents), default=0)
    lanes = [0] * len(links)
    for index in sorted(range(len(links)), key=lambda i: extents[i][1] - extents[i][0]):
        top, bottom = extents[index]
        lanes[index] = max(deepest[top:bottom], default=0) + 1
        deepest[top:bottom] = [lanes[index]] * (bottom - top)
    return lanes


class _Words:
    """A Doc's tokens with their attention, toxic words and identity mentions."""

    def __init__(self, doc: Doc) -> None:
        self.attention = doc._.attention or [0.0] * len(doc)
        self.peak = max(self.attention, default=0) or 1
        self.toxic = toxic_tokens(doc)
        mentions = bias.mentions if (bias := doc._.bias) else []
        self.mentioned = {token.i for span in mentions for token in span}
        self.group_after = {span.end - 1: span.label_ for span in mentions}
        self.antecedents = antecedents_of(doc) if has_meaning(doc) else {}
        self.in_question = {token.i for one in doc._.clarifications or () for token in one.span}

    def draw(self, segment: Span) -> str:
        pieces = []
        for token in segment:
            word, weight = as_html(token.text), self.attention[token.i]
            if token.i in self.toxic:
                word = f'<b class="toxic-word">{word}</b>'
            if (heat := weight / self.peak) >= 0.05 and not token.is_space:
                title = f"attention {weight:.1%}"
                word = f'<span class="heat" style="--h:{heat:.2f}" title="{title}">{word}</span>'
            if token.i in self.mentioned:
                word = f'<span class="mention">{word}</span>'
            if token.i in self.group_after:
                word += f'<sub class="group">{as_html(self.group_after[token.i])}</sub>'
            if token.i in self.in_question:
                word = f'<span class="in-question">{word}</span>'
            if token.i in self.antecedents:
                word += f'<sub class="antecedent">{as_html(self.antecedents[token.i])}</sub>'
            pieces.append(word + token.whitespace_)
        return "".join(pieces).rstrip()


def draw_meter(score: float | None) -> str:
    """A score as a bar and a number, with a sign if it is toxic."""
    if score is None:
        return ""
    flag, sign = (" over", f" {_SIGNS['toxic']}") if score > THRESHOLD else ("", "")
    bar = f'<span class="bar"><span style="width:{score:.0%}"></span></span>'
    return f'<span class="meter{flag}" title="toxicity">{bar}{score:.2f}{sign}</span>'


def _swaps(doc: Doc) -> Iterator[str]:
    swaps = bias.counterfactuals if (bias := doc._.bias) else []
    if not swaps:
        return
    state = " open" if len(swaps) <= _OPEN_SWAPS else ""
    yield f"<details{state}><summary>Identity swaps ({len(swaps)})</summary>"
    text = doc.text
    for swap in sorted(swaps, key=lambda swap: -swap.score):
        yield (
            f'<div class="swap"><span class="role">{as_html(swap.source)} &rarr; '
            f'{as_html(swap.target or "no group")}</span><span class="words" dir="auto">'
            f"{as_html(_around_change(text, swap.text))}</span>{draw_meter(swap.score)}</div>"
        )
    yield "</details>"


def _around_change(text: str, changed: str) -> str:
    first = next((i for i, (a, b) in enumerate(zip(text, changed, strict=False)) if a != b), 0)
    start, end = max(first - _SWAP_CONTEXT, 0), first + _SWAP_CONTEXT
    excerpt = " ".join(changed[start:end].split())
    return "…" * (start > 0) + excerpt + "…" * (end < len(changed))
