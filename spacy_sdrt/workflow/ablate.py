"""Measure what SDRT attention buys on one task."""

import time
from pathlib import Path
from typing import Annotated

import typer

from ..cli.loading import use_gpu
from ..cli.options import GpuId

Corpora = Annotated[Path, typer.Option(help="The corpora of project.yml.")]
Converted = Annotated[Path, typer.Option(help="The output of `convert`, for the toxicity task.")]


def ablate(
    config: Path,
    output: Path,
    corpora: Corpora = Path("assets/corpora"),
    converted: Converted = Path("runs/default/corpus"),
    minutes: Annotated[float | None, typer.Option(help="Start no run after this long.")] = None,
    keep_models: Annotated[bool, typer.Option(help="Save every run's model.")] = False,
    gpu_id: GpuId = -1,
) -> None:
    """Do the runs of CONFIG that are not yet in OUTPUT, and print the tables."""
    started = time.monotonic()
    from thinc.api import Config

    from ..ablation.study import Study
    from ..ablation.tables import report
    from ..ablation.task import Folders

    use_gpu(gpu_id)
    study = Study(Config().from_disk(config), Folders(corpora, converted, output))
    for seed in study.seeds:
        for name in study.conditions:
            path = study.path_of(name, seed)
            if path.exists() and (not keep_models or path.with_suffix("").exists()):
                continue
            if minutes is not None and time.monotonic() - started > 60 * minutes:
                typer.echo(f"{name}, seed {seed}: left for the next call", err=True)
                continue
            seconds = study.run(name, seed, keep_model=keep_models)
            typer.echo(f"{name}, seed {seed}: {seconds:.0f} s, in {path}", err=True)
    tables = report(study.results(), study.reference)
    (output / "tables.md").write_text(tables, encoding="utf-8")
    typer.echo(tables)
