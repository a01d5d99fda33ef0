"""Train the trunk and both components together."""

from pathlib import Path

from ..cli.loading import use_gpu


def train(
    config: Path,
    corpus: Path,
    output: Path,
    gpu_id: int = -1,
    workers: int = 0,
    start: Path | None = None,
) -> None:
    """Save a full-precision pipeline in OUTPUT. A stopped run goes on from its last checkpoint.

    With START, its weights are trained further, in place of those of CONFIG's encoder.
    """
    from thinc.api import Config

    from ..training.run import train_pipeline

    use_gpu(gpu_id)
    output.parent.mkdir(parents=True, exist_ok=True)
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    train_pipeline(Config().from_disk(config), corpus, checkpoint, workers, start).to_disk(output)
