"""An audit's findings in plain words."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from .bootstrap import AUCS
from .metrics import FEW_ROWS

if TYPE_CHECKING:
    from .report import Report

NAMES = {
    "subgroup_auc": "subgroup AUC",
    "bpsn_auc": "BPSN AUC",
    "bnsp_auc": "BNSP AUC",
    "false_positive_rate": "false positive rate",
    "false_negative_rate": "false negative rate",
}
_MEANINGS = {
    "subgroup_auc": "Toxic and harmless texts are harder to tell apart when they are about",
    "bpsn_auc": "Harmless texts score too high, risking false alarms, when they are about",
    "bnsp_auc": "Toxic texts score too low, risking misses, when they are about",
}
_LISTED = 5


def summarise(report: "Report") -> list[str]:
    lines = list(_corpus(report, report.overall)) if report.overall else []
    if report.comparison:
        lines += _comparison(report.comparison)
    if (found := report.explanations) and found["reason"]:
        lines.append(f"Explanations were not scored: {found['reason']}.")
    elif found:
        lines.append(
            f"Against {found['n']:,} rationales, the five most attended words have a token F1 of "
            f"{found['top_five_f1']:.3f}, and the words above the attention threshold "
            f"{found['threshold_f1']:.3f}."
        )
    if report.probe:
        lines.append(_probe(report.probe))
    return lines + report.notes


def _corpus(report: "Report", overall: dict[str, Any]) -> Iterator[str]:
    rows = f"{overall['n']:,} rows, {overall['positives']:,} of them toxic"
    if not overall["auc"]:
        yield f"On {rows}, the AUC is undefined: {overall['reasons']['auc']}."
        return
    auc = overall["auc"]["value"]
    yield f"On {rows}, the overall AUC is {auc:.3f} (1 is perfect, 0.5 is chance)."
    if aucs := report.group_aucs():
        value, name = aucs[0]
        yield f"The lowest group figure is the {name}, at {value:.3f}."
    else:
        yield "No group has an AUC, so this says nothing about bias."
    if report.settings["resamples"]:
        yield from _weak_groups(report.groups, auc)
    if few := [name for name, group in report.groups.items() if group["few_rows"]]:
        yield (
            f"There are fewer than {FEW_ROWS} toxic or harmless rows for {_join(few)}. "
            "Figures that rest on so few rows are unreliable, as are their intervals, and can "
            "drag down the power mean."
        )
    if report.left_out:
        yield f"Left out, with under {report.settings['min_size']} rows: {_join(report.left_out)}."


def _weak_groups(groups: dict[str, dict[str, Any]], auc: float) -> Iterator[str]:
    """Name the groups whose whole interval lies below the overall AUC."""
    sizes = {"bpsn_auc": ["negatives"], "bnsp_auc": ["positives"]}
    judged = found = False
    for metric in AUCS:
        own_classes = sizes.get(metric, ["negatives", "positives"])
        sound = {
            name: group[metric]
            for name, group in groups.items()
            if group[metric] and min(group[size] for size in own_classes) >= FEW_ROWS
        }
        weak = sorted((e["value"], name) for name, e in sound.items() if (e["high"] or 0) < auc)
        judged, found = judged or bool(sound), found or bool(weak)
        if weak:
            listed = _join([f"{name} ({value:.3f})" for value, name in weak])
            yield f"{_MEANINGS[metric]} {listed}, by {NAMES[metric]}."
    if judged and not found:
        yield "No group with enough rows has an AUC clearly below the overall one."


def _comparison(comparison: dict[str, Any]) -> Iterator[str]:
    if not comparison["overall_shift"]:
        return
    tests = [
        (name, metric, group[metric])
        for name, group in comparison["groups"].items()
        for metric in AUCS
        if group[metric] and group[metric]["p_value"] is not None
    ]
    shifted = [
        f"{name} ({NAMES[metric]} {test['shift']['value']:+.3f})"
        for name, metric, test in sorted(tests, key=lambda row: row[2]["excess"]["value"])
        if test["significant"]
    ]
    if shifted:
        finding = f"The shift is significantly different for {_join(shifted)}."
    elif tests:
        finding = "No group's shift differs significantly from that."
    else:
        finding = "No group has enough rows to test its own shift."
    shift = comparison["overall_shift"]["value"]
    yield f"From the baseline, the overall AUC shifts by {shift:+.3f}. {finding}"


def _probe(probe: dict[str, Any]) -> str:
    neutral, over = probe["neutral"], probe["over_limits"]
    name, worst = next(iter(neutral["groups"].items()))
    verdict = f"Over the limits: {_join(over)}." if over else "Every group is within the limits."
    return (
        f'In {neutral["sentences"]} harmless sentences, naming a group in place of "they" moves '
        f"the mean score most for {name}: by {worst['mean_difference']['value']:+.4f}, with "
        f"{worst['became_toxic']} becoming toxic. {verdict}"
    )


def _join(names: Sequence[str]) -> str:
    if len(names) > _LISTED:
        names = [*names[: _LISTED - 1], f"{len(names) - _LISTED + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
