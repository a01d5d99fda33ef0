"""Readable views for a terminal. Every verdict is in words as well as in colour."""

from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import TYPE_CHECKING, Any, TypeVar

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from .escapes import printable
from .meaning import antecedents_of, frames_of, has_meaning, structure_of
from .wording import THRESHOLD, findings_of, roles_of, score_of, toxic_tokens, verdict_of

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from ..generation.ranking import Ranking

Item = TypeVar("Item")
_PAGE_ROWS = 200
_GAP = "  "
_LEAST_ROOM = 20
_VERDICT_STYLES = {"toxic": "bold red", "clean": "bold green", "unjudged": "bold yellow"}


def show_analysis(doc: "Doc") -> None:
    """Print the verdict, then each segment with its score and links, then the groups named."""
    console = Console()
    headline = verdict_of(doc)
    console.print(Text(headline.word, _VERDICT_STYLES[headline.kind]), Text(headline.detail))
    if rows := list(_segment_cells(doc)):
        _show_segments(console, rows)
    _show_findings(console, findings_of(doc).items())
    if has_meaning(doc) and rows:
        _show_meaning(console, doc)
    console.line()


def _segment_cells(doc: "Doc") -> Iterator[list[Text]]:
    roles, toxic = roles_of(doc), toxic_tokens(doc)
    digits = len(str(len(roles)))
    for index, segment in enumerate(doc._.segments or []):
        text = Text()
        for token in segment:
            text.append(printable(token.text), "bold red underline" if token.i in toxic else None)
            text.append(token.whitespace_)
        text.rstrip()
        score = score_of(segment)
        style = "bold red" if score is not None and score > THRESHOLD else ""
        shown = Text("    -" if score is None else f"{score:5.2f}", style)
        number = Text(f"{index + 1:{digits}}", "dim")
        yield [number, shown, text, Text(", ".join(roles[index]), "cyan")]


def _show_segments(console: Console, rows: list[list[Text]]) -> None:
    """A rich Table for each text would take half as long as scoring it."""
    names = "#".rjust(len(rows[0][0])), "score", "segment", "role"
    rows = [[Text(name, "dim") for name in names], *rows]
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    room = max(console.width - sum(widths[:2]) - 3 * len(_GAP), _LEAST_ROOM)
    widths[3] = min(widths[3], max(room // 2, room - widths[2]))
    widths[2] = min(widths[2], room - widths[3])
    lines = []
    for row in rows:
        cells = [
            [cell]
            if cell.cell_len <= width and cell.plain.isprintable()
            else list(cell.wrap(console, width, overflow="fold"))
            for cell, width in zip(row, widths, strict=True)
        ]
        for parts in zip_longest(*cells, fillvalue=Text()):
            line = Text()
            for part, width in zip(parts, widths, strict=True):
                line.append(part).append(" " * (width - part.cell_len) + _GAP)
            line.rstrip()
            lines.append(line)
    console.print(Text("\n").join(lines), soft_wrap=True)


def _show_findings(console: Console, findings: Iterable[tuple[str, str]]) -> None:
    for name, value in findings:
        if value:
            console.print(Text(f"{name}:", "dim"), Text(printable(value)))


def _show_meaning(console: Console, doc: "Doc") -> None:
    pronouns = ", ".join(f"{doc[at].text} → {meant}" for at, meant in antecedents_of(doc).items())
    findings = structure_of(doc) | {"Roles": "; ".join(frames_of(doc)), "Pronouns": pronouns}
    _show_findings(console, findings.items())
    _show_findings(console, (("Question", one.question) for one in doc._.clarifications))
    # Wrapping would break the boxes.
    console.print(Text(printable(str(doc._.drs))), soft_wrap=True)


def show_ranking(ranking: "Ranking") -> None:
    """Print the candidates, least toxic first, with the reason for each rejection."""
    if ranking.question:
        _show_findings(Console(), [("Question", ranking.question)])
    else:
        show_candidates((item.to_dict(), item is ranking.best) for item in ranking.candidates)


def show_candidates(candidates: Iterable[tuple[dict[str, Any], bool]], title: str = "") -> None:
    """The same for a stream of `Candidate.to_dict()`, each with whether it is the best."""
    console = Console()
    if title:
        console.print(Text(printable(title), "bold"))
    stream, found, header = iter(candidates), False, True
    while page := list(islice(stream, _PAGE_ROWS)):
        table = Table(box=None, pad_edge=False, header_style="dim", show_header=header)
        table.add_column("answer", justify="right", min_width=6, no_wrap=True)
        table.add_column("score", justify="right", width=5)
        table.add_column("verdict", width=8)
        table.add_column("text", overflow="fold")
        for candidate, best in page:
            table.add_row(*_candidate_cells(candidate, best))
            found = found or best
        console.print(table)
        header = False
    if not found:
        console.print(Text("No answer is acceptable.", "bold red"))


def _candidate_cells(candidate: dict[str, Any], best: bool) -> list[Text]:
    text = Text(printable(candidate["text"] or ""))
    verdict = Text("best", "bold green") if best else Text("ok")
    if candidate["reason"]:
        verdict = Text("rejected", "red")
        text.append("\n" if text.plain.strip() else "")
        text.append(f"({printable(candidate['reason'])})", "red")
    score = "-" if candidate["score"] is None else f"{candidate['score']:.3f}"
    return [Text(str(candidate["index"] + 1)), Text(score), verdict, text]


def with_progress(items: Iterable[Item], unit: str = "rows") -> Iterator[Item]:
    """Pass items through, counting them on standard error if that is a terminal."""
    console = Console(stderr=True)
    columns = SpinnerColumn(), TextColumn(f"{{task.completed:,.0f}} {unit}"), TimeElapsedColumn()
    with Progress(
        *columns,
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as progress:
        yield from progress.track(items)
