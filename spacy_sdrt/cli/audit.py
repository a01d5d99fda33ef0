"""`spacy-sdrt audit`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from ..files import refuse_overwrite
from ..files.writing import to_json
from ..labels import LABELS
from . import options
from .errors import Status, warn
from .loading import cluster_of, load_scorer

EXAMPLE = """\
spacy-sdrt audit --input posts.csv --label-column toxic --output report.html
spacy-sdrt audit --input scored.csv --score-column score --group-column groups --fail-under 0.8
spacy-sdrt audit --input posts.csv --baseline-scorer hf:unitary/toxic-bert
spacy-sdrt audit --probe --scorer detoxify"""

Name = str | None
Names = list[str] | None


def audit(
    file: Annotated[Name, typer.Argument(help="The same as --input.")] = None,
    source: options.Input = None,
    text_column: options.TextColumn = "text",
    label_column: Annotated[str, Option(help="The column of 0/1, true/false or yes/no.")] = "label",
    group_column: Annotated[
        Name, Option(help="A column of group names. Without one, groups are found in the text.")
    ] = None,
    identity_column: Annotated[
        Names, Option(help="One group's own column, true from 0.5. Repeat it for each group.")
    ] = None,
    rationale_column: Annotated[
        Name, Option(help="A column with a 0 or 1 for each word, to score attention against.")
    ] = None,
    model: options.Model = None,
    scorer: options.Scorer = None,
    score_column: Annotated[Name, Option(help="A column of ready scores to audit.")] = None,
    baseline_model: Annotated[Name, Option(help="A saved pipeline to compare with.")] = None,
    baseline_scorer: Annotated[Name, Option(help="Another classifier to compare with.")] = None,
    baseline_column: Annotated[Name, Option(help="A column of scores to compare with.")] = None,
    probe: Annotated[
        bool, Option("--probe", help="Run the subtle-bias probe, which needs no input.")
    ] = False,
    probe_group: Annotated[Names, Option(help="Probe only this group. Repeatable.")] = None,
    label: Annotated[str, Option(help="Which of the model's scores to audit.")] = "toxicity",
    threshold: Annotated[float, Option(help="The score from which a text is flagged.")] = 0.5,
    intersections: Annotated[
        bool, Option("--intersections", help="Also report on each pair of groups.")
    ] = False,
    min_size: Annotated[int, Option(min=1, help="Leave out groups with fewer rows.")] = 1,
    terms: Annotated[Path | None, Option(help="A YAML or JSON file of more groups.")] = None,
    examples: Annotated[int, Option(min=0, help="Errors of each kind to quote a group.")] = 3,
    resamples: Annotated[int, Option(min=0, help="Bootstrap resamples.")] = 1000,
    seed: Annotated[int, Option(min=0, help="The seed of the resamples.")] = 0,
    output: Annotated[
        list[Path] | None, Option("--output", "-o", help="Write a .html or .json. Repeatable.")
    ] = None,
    as_json: options.AsJson = False,
    fail_under: Annotated[
        float | None, Option(min=0, max=1, help="Exit with 1 if any group's AUC is below this.")
    ] = None,
    format: options.Format = None,
    encoding: options.Encoding = "utf-8",
    gpu_id: options.GpuId = -1,
    ray: options.Ray = False,
    workers: options.Workers = None,
    gpus_per_worker: options.GpusPerWorker = 0,
) -> None:
    """Measure how a toxicity classifier treats each identity group."""
    from ..batch.auditing import audit_table
    from ..display.report import show_report
    from ..fairness.columns import Settings
    from ..fairness.examiner import Examiner
    from ..fairness.report import report_format
    from ..fairness.table import Layout, Table

    _at_most_one("FILE and --input", file, source)
    _at_most_one("--model, --scorer and --score-column", model, scorer, score_column)
    _at_most_one("the --baseline options", baseline_model, baseline_scorer, baseline_column)
    source, probed = source or file, probe_group or probe
    has_baseline = baseline_model or baseline_scorer
    needs_input = score_column or has_baseline or baseline_column or fail_under is not None
    if not source and (needs_input or not probed):
        raise ValueError("Give a file of labelled texts with --input. Only --probe needs none.")
    if label not in LABELS:
        raise ValueError(
            f"--label names a score, one of: {', '.join(LABELS)}. "
            f"If {label!r} is the column of true labels, give it as --label-column."
        )
    for path in output or ():
        report_format(path)
        refuse_overwrite(path, source, terms)
    layout = Layout(
        text=text_column,
        label=label_column,
        score=score_column,
        baseline=baseline_column,
        group=group_column,
        identities=identity_column or (),
        rationale=rationale_column,
    )
    cluster = cluster_of(ray, workers, gpus_per_worker, gpu_id)
    if cluster and (score_column or not source):
        raise ValueError("--ray scores the texts of --input with a model, and here there is none.")
    settings = Settings(
        label=label,
        threshold=threshold,
        intersections=intersections,
        min_size=min_size,
        examples=examples,
        resamples=resamples,
        seed=seed,
    )
    terms = terms and terms.absolute()

    def load(gpu_id: int = gpu_id) -> Examiner:
        audited = None if score_column else load_scorer(model, scorer, gpu_id)
        baseline = load_scorer(baseline_model, baseline_scorer, gpu_id) if has_baseline else None
        return Examiner(audited, baseline, settings, terms, probed, forget=True)

    table = Table(source, layout, format, encoding) if source else None
    report = audit_table(load, table, output or (), cluster)
    if as_json:
        typer.echo(to_json(report.to_dict()))
    else:
        show_report(report)
    if fail_under is not None and (failures := report.failures(fail_under)):
        for failure in failures:
            warn(f"Failed: {failure}.")
        raise typer.Exit(Status.REFUSED)


def _at_most_one(names: str, *values: Name) -> None:
    if sum(value is not None for value in values) > 1:
        raise ValueError(f"Give only one of {names}.")
