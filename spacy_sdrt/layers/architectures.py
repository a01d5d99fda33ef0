"""The thinc models of the trainable pipes: an encoder, and the pipe's own networks above it."""

from typing import Any

from spacy.tokens import Doc
from thinc.api import Model

from .encoders import Encoded, Encoder
from .network import Network
from .shim import Networks

_HEAD_WIDTH = 32


def build_component(
    name: str, encoder: Encoder, settings: dict[str, dict[str, Any]], *, pretrained: bool
) -> Encoder:
    """A model that returns its encoder's output, and holds one network for each key of `settings`.

    The pipe runs those networks itself, because it decodes between one and the next.
    """
    if pretrained and not encoder.shims:
        raise ValueError(
            "The shipped upper layers only fit the shipped trunk. With another encoder, set "
            "pretrained = false and train the component."
        )
    return Model(
        name,
        _forward,
        init=_initialize,
        layers=[encoder],
        refs={"encoder": encoder},
        attrs={"settings": settings},
        shims=[Networks(settings, pretrained=pretrained)],
    )


def _forward(model: Encoder, docs: list[Doc], is_train: bool) -> tuple[list[Encoded], Any]:
    return model.layers[0](docs, is_train)


def _initialize(model: Encoder, X: list[Doc] | None = None, Y: Any = None) -> None:
    """Pretrained networks keep their weights, so that training fine-tunes them."""
    width = model.layers[0].initialize(X=X).get_dim("nO")
    networks = model.shims[0]
    assert isinstance(networks, Networks)
    if networks.pretrained:
        return
    size = {"width": width, "heads": width // _HEAD_WIDTH if width % _HEAD_WIDTH == 0 else 1}
    for kind, settings in model.attrs["settings"].items():
        networks[kind] = Network(kind, settings if kind == "linker" else size | settings)
