"""Train the pronoun scorer."""

from pathlib import Path

from ..cli.loading import use_gpu
from .common import save_networks


def train_pronouns(config: Path, corpora: Path, output: Path, gpu_id: int = -1) -> None:
    """Save the full-precision scorer in OUTPUT, as pronouns.safetensors."""
    from thinc.api import Config

    from ..training.pronouns import train_pointer

    use_gpu(gpu_id)
    output.mkdir(parents=True, exist_ok=True)
    save_networks([train_pointer(Config().from_disk(config), corpora)], output)
