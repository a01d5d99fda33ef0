"""What an audit keeps of its rows, and the report that it makes of them."""

from array import array
from collections import defaultdict
from heapq import heappush, heappushpop
from typing import Any

import numpy as np

from .bootstrap import Floats
from .columns import Case, Membership, Settings
from .comparison import check_resamples, compare_models
from .examiner import Finding
from .explanations import summarise_f1s
from .metrics import bias_metrics
from .report import Report

_EXAMPLE_CHARACTERS = 400
_KINDS = ("false_positives", "false_negatives")  # by label
_Error = tuple[float, int, str | None]  # distance from the threshold, minus the row, the text


class Ledger:
    """Each row's label, scores and groups, and no text but each group's worst errors."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._labels, self._scores, self._baseline = array("b"), array("d"), array("d")
        self._f1s = array("d")
        self._membership = Membership(intersections=settings.intersections)
        self._worst: dict[tuple[str, str], list[_Error]] = defaultdict(list)
        self._foreign = 0
        self._groups_given = self._has_rationales = False

    def __len__(self) -> int:
        return len(self._labels)

    def add(self, case: Case, finding: Finding) -> None:
        row, score, threshold = len(self), finding["score"], self._settings.threshold
        self._labels.append(case.label)
        self._scores.append(score)
        if finding["baseline"] is not None:
            check_resamples(self._settings.resamples)  # Now, not after the last row.
            self._baseline.append(finding["baseline"])
        self._f1s.extend(finding["f1s"] or ())
        self._foreign += finding["foreign"]
        self._groups_given = case.groups is not None
        self._has_rationales = case.rationale is not None
        groups = self._membership.add(row, finding["groups"])
        if (score >= threshold) != case.label:
            error = abs(score - threshold), -row, _shorten(case.text)
            for group in groups:
                worst = self._worst[group, _KINDS[case.label]]
                (heappush if len(worst) < self._settings.examples else heappushpop)(worst, error)

    def report(self, probe: dict[str, Any] | None) -> Report:
        settings = self._settings
        stated = {name: getattr(settings, name) for name in ("label", "threshold", "min_size")}
        stated = settings.bootstrap | stated | {"groups_given": self._groups_given}
        return Report(stated, probe=probe, **(self._figures() if len(self) else {}))

    def _figures(self) -> dict[str, Any]:
        settings, every_group = self._settings, self._membership.rows()
        labels, scores = np.array(self._labels, bool), np.array(self._scores)
        members = {
            name: rows for name, rows in every_group.items() if len(rows) >= settings.min_size
        }
        parts = bias_metrics(
            labels, scores, members, threshold=settings.threshold, **settings.bootstrap
        )
        parts["left_out"] = [name for name in every_group if name not in members]
        parts["examples"] = {
            name: {kind: self._quote(name, kind) for kind in _KINDS} for name in members
        }
        parts["notes"] = self._notes(scores)
        if self._has_rationales:
            parts["explanations"] = summarise_f1s(self._f1s, settings.attention_threshold)
        if self._baseline:
            parts["comparison"] = compare_models(
                labels, np.array(self._baseline), scores, members, **settings.bootstrap
            )
        return parts

    def _quote(self, group: str, kind: str) -> list[dict[str, Any]]:
        worst = sorted(self._worst[group, kind], reverse=True)
        return [{"row": -row, "score": self._scores[-row], "text": text} for _, row, text in worst]

    def _notes(self, scores: Floats) -> list[str]:
        """What could make the figures mislead."""
        notes = []
        if scores.min() < 0 or scores.max() > 1:
            notes.append(
                f"The scores run from {scores.min():g} to {scores.max():g}, so they are not "
                "probabilities. AUCs are unaffected; check that the threshold suits the error "
                "rates."
            )
        elif not 0 <= self._settings.threshold <= 1:
            notes.append(
                f"The threshold is {self._settings.threshold:g} and the scores lie between 0 and "
                "1, so the error rates mean nothing. AUCs are unaffected."
            )
        if self._foreign:
            notes.append(f"Texts in a language that the pipeline cannot read: {self._foreign:,}.")
        return notes


def _shorten(text: str | None) -> str | None:
    if text is None or len(text) <= _EXAMPLE_CHARACTERS:
        return text
    return text[: _EXAMPLE_CHARACTERS - 1] + "…"
