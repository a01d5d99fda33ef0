"""Search hyperparameters with Optuna."""

from pathlib import Path
from typing import Annotated

import typer

from ..cli.loading import use_gpu
from ..cli.options import GpuId
from .ablate import Converted, Corpora


def tune(
    target: Path,
    space: Path,
    output: Path,
    data: Annotated[Path | None, typer.Option(help="Holds train.spacy and dev.spacy.")] = None,
    corpora: Corpora = Path("assets/corpora"),
    converted: Converted = Path("runs/default/corpus"),
    gpu_id: GpuId = -1,
) -> None:
    """Search SPACE for TARGET, a config for `spacy train` or `ablate`; write OUTPUT/best.cfg."""
    from thinc.api import Config

    from ..files import refuse_overwrite
    from ..tuning.search import search

    use_gpu(gpu_id)
    output.mkdir(parents=True, exist_ok=True)
    refuse_overwrite(output / "best.cfg", target, space)
    config = Config().from_disk(target, interpolate=False)
    if "nlp" in config:
        from ..tuning.pipes import PipeTarget

        best = search(PipeTarget(config, data, gpu_id), Config().from_disk(space), output)
    elif "task" in config:
        from ..ablation.task import Folders
        from ..tuning.models import ModelTarget

        model = ModelTarget(config.interpolate(), Folders(corpora, converted, output))
        best = search(model, Config().from_disk(space), output)
    else:
        raise ValueError(
            f"{target} has neither [nlp] nor [task]. Give a config for `spacy train`, such as "
            "configs/default.cfg, or one like those in configs/attention."
        )
    typer.echo(f"The best trial scored {best.value:.4f} with {best.params}: {output / 'best.cfg'}")
