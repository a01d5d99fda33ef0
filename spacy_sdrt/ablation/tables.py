"""An ablation's results as Markdown tables, with 95% t intervals."""

from collections.abc import Mapping

import numpy as np
from scipy import stats

from .task import Measures

Runs = Mapping[int, Measures]


def estimate(runs: list[list[float]]) -> tuple[float, float | None]:
    """The mean and its margin: over seeds, or with one seed over its test items, if it has any."""
    values = np.array(runs[0] if len(runs) == 1 else [np.mean(items) for items in runs])
    if len(values) < 2:
        return float(values[0]), None
    return float(values.mean()), float(stats.t.ppf(0.975, len(values) - 1) * stats.sem(values))


def differences(ours: Runs, theirs: Runs) -> dict[int, Measures]:
    """Paired by seed and by item. One seed gives both runs the same start and order of examples."""
    return {
        seed: {
            name: np.subtract(items, other).tolist()
            for name, items in ours[seed].items()
            if items and (other := theirs[seed].get(name))
        }
        for seed in ours.keys() & theirs.keys()
    }


def markdown(columns: Mapping[str, Runs], sign: str = "") -> str:
    runs = [run for column in columns.values() for run in column.values()]
    rows = [["", *columns], ["---"] * (len(columns) + 1)]
    rows.append(["seeds", *(str(len(column)) for column in columns.values())])
    for name in dict.fromkeys(name for run in runs for name in run):
        rows.append([name, *(_cell(column, name, sign) for column in columns.values())])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def report(columns: Mapping[str, Runs], reference: str) -> str:
    """Every column, and then how far `reference` is above each of the others."""
    gains = {
        f"`{reference}` less `{name}`": differences(columns[reference], column)
        for name, column in columns.items()
        if reference in columns and name != reference
    }
    tables = [markdown({f"`{name}`": column for name, column in columns.items()})]
    return "\n\n".join(tables + [markdown(gains, "+")] * bool(gains)) + "\n"


def _cell(column: Runs, name: str, sign: str) -> str:
    runs = [run[name] for run in column.values() if name in run]
    if not runs:
        return ""
    if None in runs:
        return "undefined: the test set lacks such cases"
    value, margin = estimate([items for items in runs if items])
    digits = 3 if abs(value) < 10 else 1
    return f"{value:{sign}.{digits}f}" + ("" if margin is None else f" ± {margin:.{digits}f}")
