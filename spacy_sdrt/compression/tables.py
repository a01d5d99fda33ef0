"""A study's report as tables for a terminal."""

from collections.abc import Iterable
from statistics import mean
from typing import Any

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from ..display.escapes import printable
from ..fairness.bootstrap import AUCS

Result = dict[str, Any]
_AUC_HEADINGS = dict(zip(AUCS, ("subgroup AUC", "BPSN AUC", "BNSP AUC"), strict=True))
_QUALITY = {
    "macro_f1": "macro F1",
    "top_five_f1": "token F1, top 5",
    "threshold_f1": "token F1, threshold",
    **_AUC_HEADINGS,
}
_CHANGES = {
    "macro_f1_change": "macro F1",
    "confidence_change": "confidence",
    "calibration_error_change": "calibration error",
}


def show_study(report: dict[str, Any], *, by_group: bool) -> None:
    results = report["results"]
    settings = [result["settings"] for result in results]
    varied = [key for key in settings[0] if len({each[key] for each in settings}) > 1]
    named = [(_name(result["settings"], varied), result) for result in results]
    compressed = [(name, result) for name, result in named if result["seeds"][0]["against_full"]]
    _show(
        f"On {report['texts'][report['split']]:,} {report['split']} texts (± over seeds)",
        ["run", *_QUALITY.values()],
        ([name, *(_figure(result, key) for key in _QUALITY)] for name, result in named),
    )
    if compressed:
        _show(
            "Change from the full model. Shifted groups are by subgroup/BPSN/BNSP AUC, each seed",
            ["run", "MB", *_CHANGES.values(), "verdicts changed", "groups shifted"],
            ([name, *_changes(result)] for name, result in compressed),
        )
    for name, result in compressed if by_group else ():
        groups = result["seeds"][0]["against_full"]["groups"]
        _show(
            f"{name}: change by group. A * is a seed where it differs from the overall change",
            ["group", "texts", *_AUC_HEADINGS.values()],
            (
                [group, str(entry["n"]), *(_shift(result, group, auc) for auc in AUCS)]
                for group, entry in groups.items()
            ),
        )


def _name(settings: dict[str, Any], varied: list[str]) -> str:
    own_form = ("model", "strategy", "remove", "attention_weight", "group_balance")
    parts = [
        "model" in varied and settings["model"],
        settings["strategy"] or "full",
        settings["remove"],
        settings["attention_weight"] and f"λ={settings['attention_weight']:g}",
        settings["group_balance"] and f"balance={settings['group_balance']:g}",
        *(f"{key}={settings[key]}" for key in varied if key not in own_form),
    ]
    return " ".join(str(part) for part in parts if part)


def _figure(result: Result, name: str) -> str:
    if (figure := result["figures"].get(name)) is None:
        return "-"
    return f"{figure['mean']:.3f}" + ("" if figure["sd"] is None else f" ±{figure['sd']:.3f}")


def _changes(result: Result) -> list[str]:
    shifted = [
        "/".join(
            str(sum(bool(group[auc] and group[auc]["significant"]) for group in groups))
            for auc in AUCS
        )
        for groups in (seed["against_full"]["groups"].values() for seed in result["seeds"])
    ]
    return [
        f"{result['seeds'][0]['megabytes']:.0f}",
        *(f"{result['figures'][name]['mean']:+.3f}" for name in _CHANGES),
        f"{result['figures']['verdicts_changed']['mean']:.1%}",
        " ".join(shifted),
    ]


def _shift(result: Result, group: str, auc: str) -> str:
    entries = [seed["against_full"]["groups"][group] for seed in result["seeds"]]
    tests = [entry[auc] for entry in entries]
    if None in tests:
        return entries[0]["reasons"][auc]
    shift = mean(test["shift"]["value"] for test in tests)
    if tests[0]["significant"] is None:
        return f"{shift:+.3f} (untested)"
    return f"{shift:+.3f}" + "*" * sum(test["significant"] for test in tests)


def _show(title: str, headings: list[str], rows: Iterable[list[str]]) -> None:
    columns = (Column(heading, overflow="fold") for heading in headings)
    table = Table(*columns, box=None, pad_edge=False, header_style="dim")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console().print(Text(printable(title), "bold"), table, "")
