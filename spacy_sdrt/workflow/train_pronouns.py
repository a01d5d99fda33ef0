"""Train the pronoun scorer."""

from pathlib import Path

from ..cli.loading import use_gpu


def train_pronouns(
    config: Path, corpora: Path, output: Path, start: Path | None = None, gpu_id: int = -1
) -> None:
    """Save the full-precision scorer in OUTPUT, as pronouns.safetensors.

    With START, the scorer in that folder is trained further.
    """
    from thinc.api import Config

    from ..layers.network import Network
    from ..training.pronouns import train_pointer

    use_gpu(gpu_id)
    output.mkdir(parents=True, exist_ok=True)
    earlier = Network.from_disk(start / "pronouns.safetensors") if start else None
    pointer = train_pointer(Config().from_disk(config), corpora, earlier)
    (output / "pronouns.safetensors").write_bytes(pointer.to_bytes())
