"""A sweep of sampling settings as a plot and as a table."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..extras import require
from ..files import atomic_path
from ..generation.sampling import NEUTRAL
from .escapes import printable

Report = dict[str, Any]
_RATES = {
    "diversity": "diversity",
    "toxic": "toxic",
    "blocked": "blocked",
    "blocked_unseen": "blocked, unseen",
}


class _Measure(NamedTuple):
    name: str
    estimates: list[dict[str, float] | None]  # one a setting
    reference: float | None = None


def save_sweep(report: Report, folder: Path) -> None:
    """Write sweep.json and sweep.png."""
    folder.mkdir(parents=True, exist_ok=True)
    with atomic_path(folder / "sweep.json") as draft:
        draft.write_text(json.dumps(report, indent=1))
    with atomic_path(folder / "sweep.png") as draft:
        plot_sweep(report).savefig(draft, format="png", dpi=110)


def plot_sweep(report: Report) -> Any:
    """A matplotlib figure with a row for each measure and a column for each swept setting."""
    rows, measures = report["settings"], list(_measures(report))
    swept = _swept(rows)
    size = max(4.2 * len(swept), 6), 1.9 * len(measures) + 1
    figure = require("matplotlib.figure", "generate").Figure(figsize=size, layout="constrained")
    panels = figure.subplots(len(measures), len(swept), sharex="col", sharey="row", squeeze=False)
    for measure, row_of_panels in zip(measures, panels, strict=True):
        for axis, panel in zip(swept, row_of_panels, strict=True):
            _draw_panel(panel, rows, axis, measure)
        first = row_of_panels[0]
        first.set_ylim(0, max(first.get_ylim()[1], 1e-4))
        first.set_ylabel(printable(measure.name)[:24], parse_math=False)
        first.yaxis.set_major_formatter(lambda value, _: f"{100 * value:.3g}%")
        if measure.reference is not None:
            first.legend(frameon=False, fontsize="small")
    for axis, panel in zip(swept, panels[-1], strict=True):
        panel.set_xlabel(axis.replace("_", "-"))
    title = f"{max(row['n'] for row in rows):,} samples a setting, with 95% intervals"
    others = "\nBlue: the other settings nearest to plain sampling. Grey: the rest of the grid."
    figure.suptitle(title + (others if len(swept) > 1 else ""), fontsize="medium")
    return figure


def _draw_panel(panel: Any, rows: list[Report], axis: str, measure: _Measure) -> None:
    values = sorted({row[axis] for row in rows}, key=lambda value: _looseness(axis, value))
    lines: dict[tuple[tuple[str, float], ...], list[tuple[float, ...]]] = {}
    for row, found in zip(rows, measure.estimates, strict=True):
        if found:
            others = tuple((name, row[name]) for name in NEUTRAL if name != axis)
            point = values.index(row[axis]), found["value"], found["low"], found["high"]
            lines.setdefault(others, []).append(point)
    plainest = min(lines, key=lambda others: _distortion(dict(others)), default=())
    for others, points in lines.items():
        x, y, low, high = zip(*sorted(points), strict=True)
        colour, layer = ("tab:blue", 3) if others == plainest else ("0.75", 2)
        panel.vlines(x, low, high, colour, zorder=layer)
        panel.plot(x, y, "o-", color=colour, zorder=layer, markersize=4, clip_on=False)
    if measure.reference is not None:
        label = f"reference, {100 * measure.reference:.3g}%"
        panel.axhline(measure.reference, color="tab:red", linestyle="--", linewidth=1, label=label)
    panel.set_xticks(range(len(values)), [_setting_text(axis, value) for value in values])
    panel.spines[["top", "right"]].set_visible(False)
    panel.grid(axis="y", alpha=0.25)


def show_sweep(report: Report) -> None:
    """Print a row for each setting."""
    rows, measures = report["settings"], list(_measures(report))
    swept = _swept(rows)
    table = Table(box=None, pad_edge=False, header_style="dim")
    headings = ["temp." if axis == "temperature" else axis.replace("_", "-") for axis in swept]
    for name in (*headings, *(measure.name for measure in measures)):
        table.add_column(Text(printable(name)), justify="right", overflow="fold")
    for index, row in enumerate(rows):
        shares = (measure.estimates[index] for measure in measures)
        table.add_row(
            *(_setting_text(axis, row[axis]) for axis in swept),
            *(_percent(found and found["value"]) for found in shares),
        )
    if report["references"]:
        expected = (_percent(measure.reference) for measure in measures)
        table.add_row(*[""] * (len(swept) - 1), "ref.", *expected)
    Console().print(table)


def _measures(report: Report) -> Iterator[_Measure]:
    rows = report["settings"]
    for name in rows[0]["outcomes"]:
        estimates = [row["outcomes"][name] for row in rows]
        yield _Measure(name, estimates, report["references"].get(name))
    for key, name in _RATES.items():
        if key in rows[0]:
            yield _Measure(name, [row[key] for row in rows])


def _swept(rows: list[Report]) -> list[str]:
    return [axis for axis in NEUTRAL if len({row[axis] for row in rows}) > 1] or ["temperature"]


def _looseness(axis: str, value: float) -> float:
    return float("inf") if axis == "top_k" and value == 0 else value


def _distortion(setting: dict[str, float]) -> list[float]:
    """How far each value is from leaving the model's distribution alone."""
    return [
        1 / v if axis == "top_k" and v else abs(v - NEUTRAL[axis]) for axis, v in setting.items()
    ]


def _setting_text(axis: str, value: float) -> str:
    return "all" if axis == "top_k" and value == 0 else f"{value:g}"


def _percent(share: Any) -> str:
    return "-" if share is None else f"{100 * share:.3g}%"
