"""From the corpora to training data."""

from pathlib import Path

from ..cli.loading import use_gpu


def convert(corpora: Path, output: Path, gpu_id: int = -1) -> None:
    """Gather the training splits, drop held-out texts, and add the teacher's scores."""
    from thinc.api import get_torch_default_device

    from ..corpora.converted import convert_corpora

    use_gpu(gpu_id)
    data = convert_corpora(corpora, output, device=str(get_torch_default_device()))
    for name, rows in data.toxicity.items():
        print(f"{name}: {len(rows):,} texts")
    print(f"GUM: {len(data.prose):,} documents\nMolweni: {len(data.dialogues):,} dialogues")
