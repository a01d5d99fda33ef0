"""Make an exported pipeline's weights the default ones."""

from pathlib import Path


def ship(exported: Path) -> None:
    """Write the networks of EXPORTED into this package's weights folder."""
    from ..layers.shim import SHIPPED
    from ..pipeline.assembly import networks_in
    from ..pipeline.loading import load

    networks = networks_in(load(exported))
    if "trunk" not in networks or not all(network.is_exported for network in networks.values()):
        raise ValueError(f"{exported} is not an exported pipeline on the shared trunk.")
    for kind, network in networks.items():
        (SHIPPED / f"{kind}.safetensors").write_bytes(network.to_bytes())
