"""Make an exported pipeline's weights the default ones."""

from pathlib import Path

from ..cli.errors import warn
from .common import save_networks


def ship(exported: Path) -> None:
    """Write the networks of EXPORTED into this package's weights folder."""
    from ..layers.shim import SHIPPED
    from ..pipeline.assembly import networks_in
    from ..pipeline.loading import load

    networks = networks_in(load(exported))
    if "trunk" not in networks or not all(network.is_exported for network in networks.values()):
        raise ValueError(f"{exported} is not an exported pipeline on the shared trunk.")
    trunk = SHIPPED / "trunk.safetensors"
    is_new_trunk = not trunk.exists() or trunk.read_bytes() != networks["trunk"].to_bytes()
    save_networks(networks.values(), SHIPPED)
    if is_new_trunk:
        warn(
            "The trunk has changed, so sdrt_semantics gives wrong results until the workflows "
            "semantics and pronouns have been run, in that order."
        )
