"""Readable views for a terminal. Every verdict is in words as well as in colour."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from .escapes import printable

if TYPE_CHECKING:
    from ..generation.ranking import Ranking

Item = TypeVar("Item")


def show_ranking(ranking: "Ranking") -> None:
    """Print the candidates, least toxic first, with the reason for each rejection."""
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("answer", justify="right")
    table.add_column("score", justify="right")
    table.add_column("verdict", no_wrap=True)
    table.add_column("text", overflow="fold")
    for candidate in ranking.candidates:
        text = Text(printable(candidate.text))
        if candidate.reason:
            verdict = Text("rejected", "red")
            text.append(f"\n({printable(candidate.reason)})", "red")
        else:
            verdict = Text("best", "bold green") if candidate is ranking.best else Text("ok")
        score = "-" if candidate.score is None else f"{candidate.score:.3f}"
        table.add_row(str(candidate.index + 1), score, verdict, text)
    console = Console()
    console.print(table)
    if ranking.best is None:
        console.print(Text("No answer is acceptable.", "bold red"))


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
