"""An audit report as one HTML page, and as a table for the terminal."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..fairness.bootstrap import AUCS, RATES
from ..fairness.metrics import FEW_ROWS, POWER, Estimate
from ..fairness.summary import NAMES
from .escapes import printable

if TYPE_CHECKING:
    from ..fairness.report import Report

_TERMINAL_GROUPS = 30


class Axis(NamedTuple):
    """The range that the interval plots of one table share."""

    low: float
    high: float

    def at(self, value: float) -> str:
        return f"{100 * (value - self.low) / (self.high - self.low):.1f}%"


def render_report(report: "Report") -> str:
    """The report's page. Every text and group name in it is escaped."""
    pages = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals |= {"AUCS": AUCS, "RATES": RATES, "NAMES": NAMES, "axis_for": _axis_for}
    pages.globals["POWER"] = POWER
    return pages.get_template("report.html").render(report=report, groups=_worst_first(report))


def show_report(report: "Report") -> None:
    """Print the weakest groups' figures and the summary."""
    console = Console()
    if report.groups and report.power_mean:
        table = Table("group", box=None, pad_edge=False, header_style="dim")
        for heading in ("rows", "subgroup AUC", "BPSN AUC", "BNSP AUC"):
            table.add_column(heading, justify="right", no_wrap=True)
        for name, group in _worst_first(report)[:_TERMINAL_GROUPS]:
            label = Text(printable(name) + ("*" if group["few_rows"] else ""), overflow="fold")
            table.add_row(label, f"{group['n']:,}", *(_in_words(group[key]) for key in AUCS))
        table.add_row("power mean", "", *(_in_words(report.power_mean[key]) for key in AUCS))
        console.print(table)
        legend = f"95% intervals in brackets; - undefined; * under {FEW_ROWS} rows in a class."
        if (hidden := len(report.groups) - _TERMINAL_GROUPS) > 0:
            legend += f" --output and --json have {hidden} more groups."
        console.print(Text(f"{legend}\n", "dim"))
    for line in report.summary():
        console.print(Text(printable(line)))


def _worst_first(report: "Report") -> list[tuple[str, dict[str, Any]]]:
    """By lowest AUC, with the groups that have few rows after the others."""

    def key(item: tuple[str, dict[str, Any]]) -> tuple[bool, float]:
        group = item[1]
        return group["few_rows"], min((group[m]["value"] for m in AUCS if group[m]), default=1)

    return sorted(report.groups.items(), key=key)


def _in_words(estimate: Estimate | None) -> str:
    if estimate is None:
        return "-"
    interval = "" if estimate["low"] is None else f" ({estimate['low']:.2f}-{estimate['high']:.2f})"
    return f"{estimate['value']:.3f}{interval}"


def _axis_for(estimates: Iterable[Estimate | None], anchor: float, step: float) -> Axis:
    """A range in whole steps that holds `anchor` and every interval."""
    ends = [
        end for e in estimates if e for end in (e["value"], e["low"], e["high"]) if end is not None
    ]
    low, high = math.floor(min([anchor, *ends]) / step), math.ceil(max([anchor, *ends]) / step)
    return Axis(min(low, high - 1) * step, high * step)
