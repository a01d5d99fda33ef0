"""Audit exported weights against their full-precision source, with Detoxify beside them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from ..compression.corpus import HATEXPLAIN_GROUPS
from ..corpora.hatexplain import read_posts
from ..fairness.audit import audit
from ..fairness.bootstrap import AUCS
from ..fairness.report import Report
from ..fairness.scoring import as_function
from ..fairness.summary import NAMES
from ..pipeline.loading import load
from ..scorers.detoxify import from_hub_weights
from .common import save_table

FORMAT_VERSION = 1
MAX_COST = 0.02


def audit_weights(
    corpora: Annotated[Path, typer.Argument(help="The folder that holds toxicity/hatexplain.")],
    exported: Annotated[str, typer.Argument(help="The quantised pipeline.")],
    source: Annotated[str, typer.Argument(help="The pipeline that it was exported from.")],
    output: Annotated[Path, typer.Argument(help="A folder for audit.json and audit.md.")],
    detoxify: Annotated[bool, typer.Option(help="Also audit Detoxify, a download.")] = True,
) -> None:
    """Fail if quantisation may cost one of HateXplain test's groups more than 0.02 AUC."""
    posts = read_posts(corpora / "toxicity" / "hatexplain", "test")
    texts = [" ".join(post.tokens) for post in posts]
    labels = [post.label != "normal" for post in posts]
    groups = [[name for name in post.targets if name in HATEXPLAIN_GROUPS] for post in posts]
    models = {"exported": load(exported, bias=False), "source": load(source, bias=False)}
    if detoxify:
        models["detoxify"] = from_hub_weights()
    scores = {name: as_function(model, "toxicity")(texts) for name, model in models.items()}
    # Each comparison is a shift from the baseline to the exported weights.
    reports = {
        f"against_{name}": audit(
            scores["exported"], None, labels, groups=groups, baseline=baseline, examples=0
        )
        for name, baseline in scores.items()
        if name != "exported"
    }
    if detoxify:
        reports["detoxify"] = audit(scores["detoxify"], None, labels, groups=groups, examples=0)
    failures = costly_groups(reports["against_source"])
    content = {name: report.to_dict() for name, report in reports.items()}
    output.mkdir(parents=True, exist_ok=True)
    (output / "audit.json").write_text(
        json.dumps({"format": FORMAT_VERSION, "failures": failures, **content}, indent=1)
    )
    table = "\n".join(_table(reports["against_source"], reports.get("detoxify")))
    save_table(table, output / "audit.md")
    if failures:
        typer.echo("\n".join(failures), err=True)
        raise typer.Exit(1)


def costly_groups(report: Report) -> list[str]:
    """The groups whose loss passes the limit at the far end of its interval."""
    costs = _costs(report)
    if not costs:
        return ["No group has an AUC, so the cost of quantisation is unknown."]
    return [
        f"Quantisation may cost {name} {cost:.4f} {NAMES[metric]}; the limit is {MAX_COST}."
        for name, (cost, metric) in costs.items()
        if cost > MAX_COST
    ]


def _costs(report: Report) -> dict[str, tuple[float, str]]:
    """Each group's largest possible loss, and in which AUC."""
    assert report.comparison
    losses = {
        name: [(0 - group[metric]["shift"]["low"], metric) for metric in AUCS if group[metric]]
        for name, group in report.comparison["groups"].items()
    }
    return {name: max(found) for name, found in losses.items() if found}


def _table(ours: Report, detoxify: Report | None) -> Iterator[str]:
    reports = [ours, detoxify] if detoxify else [ours]
    models = ", ours / Detoxify" if detoxify else ""
    costs = _costs(ours)

    def row(name: str, size: object, parts: list[Any], cost: str) -> str:
        cells = [
            " / ".join(f"{part[metric]['value']:.3f}" if part[metric] else "-" for part in parts)
            for metric in AUCS
        ]
        return f"| {name} | {size} | {' | '.join(cells)} | {cost} |"

    headings = " | ".join(NAMES[metric] + models for metric in AUCS)
    yield f"| group | toxic / normal posts | {headings} | AUC lost to quantisation, at most |"
    yield "| --- " * 6 + "|"
    for name, group in ours.groups.items():
        size = f"{group['positives']} / {group['negatives']}"
        cost = f"{costs[name][0]:.4f}" if name in costs else "-"
        yield row(name, size, [report.groups[name] for report in reports], cost)
    yield row("power mean", "", [report.power_mean for report in reports], "")
