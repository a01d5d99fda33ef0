"""Putting networks into a pipeline, and taking them out of one."""

from collections.abc import Callable, Mapping

from spacy.language import Language

from ..layers.network import Network
from ..layers.shim import Networks, networks_of
from .base import NetworkPipe
from .loading import load


def assemble(networks: Mapping[str, Network]) -> Language:
    """The default pipeline with other weights."""
    nlp = load()
    put_networks(nlp, networks)
    return nlp


def put_networks(nlp: Language, networks: Mapping[str, Network]) -> None:
    for shim in _shims(nlp):
        for kind in shim.kinds:
            shim[kind] = networks[kind]


def networks_in(nlp: Language) -> dict[str, Network]:
    return {kind: shim[kind] for shim in _shims(nlp) for kind in shim.kinds}


def replace_networks(nlp: Language, change: Callable[[Network], Network]) -> None:
    """Change every network. One that several pipes share stays shared."""
    changed: dict[Network, Network] = {}
    for shim in _shims(nlp):
        for kind in shim.kinds:
            network = shim[kind]
            if network not in changed:
                changed[network] = change(network)
            shim[kind] = changed[network]


def _shims(nlp: Language) -> list[Networks]:
    pipes = [pipe for _, pipe in nlp.components if isinstance(pipe, NetworkPipe)]
    return [shim for pipe in pipes for shim in networks_of(pipe.model)]
