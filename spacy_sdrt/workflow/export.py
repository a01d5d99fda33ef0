"""Give a trained pipeline its fast CPU form."""

from pathlib import Path

from .common import refuse_rounding_in_place


def export(trained: Path, output: Path) -> None:
    """Save TRAINED with 8-bit weights and ONNX graphs as OUTPUT."""
    from ..layers.export import export as export_network
    from ..pipeline.assembly import replace_networks
    from ..pipeline.loading import load

    refuse_rounding_in_place(trained, output)
    nlp = load(trained)
    replace_networks(nlp, export_network)
    nlp.to_disk(output)
