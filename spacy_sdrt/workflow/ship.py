"""Make an exported pipeline's weights the default ones."""

from pathlib import Path

from ..cli.errors import warn
from .common import save_networks


def ship(exported: Path) -> None:
    """Write the networks of EXPORTED into this package's weights folder."""
    from ..layers.shim import SHIPPED, STALE, load_shipped
    from ..pipeline.assembly import networks_in
    from ..pipeline.loading import load

    networks = networks_in(load(exported))
    if "trunk" not in networks or not all(network.is_exported for network in networks.values()):
        raise ValueError(f"{exported} is not an exported pipeline on the shared trunk.")
    try:
        is_new_trunk = networks["trunk"] is not load_shipped("trunk")  # Equal ones are one object.
    except (FileNotFoundError, ValueError):  # Shipping also replaces a lost or damaged trunk.
        is_new_trunk = True
    if is_new_trunk:
        for path in sorted(SHIPPED.glob("*.safetensors")):
            if path.stem not in networks:
                path.replace(path.with_suffix(STALE))
        warn(
            f"The trunk has changed, so the weights of sdrt_semantics are set aside as *{STALE}. "
            "Run the workflows semantics and pronouns, in that order."
        )
    save_networks(networks.values(), SHIPPED)
