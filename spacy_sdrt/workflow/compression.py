"""Run a grid of compression studies on HateXplain."""

from pathlib import Path
from typing import Annotated

import typer

from ..cli.options import GpuId


def compression(
    config: Path,
    corpora: Path,
    output: Path,
    split: Annotated[str, typer.Option(help="Report on val while tuning.")] = "test",
    keep_models: Annotated[bool, typer.Option(help="Save every model's weights.")] = False,
    gpu_id: GpuId = -1,
) -> None:
    """Do the runs of a grid that are not yet in OUTPUT, and print each study's tables."""
    from ..compression.corpus import read_hatexplain
    from ..compression.grid import read_grid
    from ..compression.store import Store, device_of
    from ..compression.study import run_study
    from ..compression.tables import show_study
    from ..files.writing import to_json

    store = Store(output, read_hatexplain(corpora / "toxicity/hatexplain"), device_of(gpu_id))
    for name, runs in read_grid(config).items():
        report = run_study(store, runs, split=split, keep_models=keep_models)
        (output / f"{name}.{split}.json").write_text(to_json(report))
        typer.echo(name)
        show_study(report, by_group=False)
