"""The networks of one thinc model: saved with it, updated by its optimiser, or shipped."""

import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import srsly
from thinc.api import Model, Optimizer, Shim, torch2xp, xp2torch

from .network import Network

SHIPPED = Path(__file__).parent.parent / "weights"
# The suffix that `ship` gives to weights whose trunk it has replaced.
STALE = ".stale"
_LOADING = threading.Lock()


class Networks(Shim):
    """Networks by kind. With `pretrained`, any that is missing at first use is the shipped one.

    spaCy calls a factory before it loads saved weights, so loading earlier would be wasted.
    """

    def __init__(self, kinds: Iterable[str], *, pretrained: bool) -> None:
        super().__init__(None)
        self.kinds = tuple(kinds)
        self.pretrained = pretrained
        self._loaded: dict[str, Network] = {}

    def __getitem__(self, kind: str) -> Network:
        if kind not in self._loaded:
            if not self.pretrained:
                raise ValueError(
                    f"The {kind} network has no weights, since its config has pretrained = false. "
                    "Train it with `spacy train`, or load a trained pipeline with `spacy.load`."
                )
            with _LOADING:
                if kind not in self._loaded:
                    self._loaded[kind] = load_shipped(kind)
        return self._loaded[kind]

    def __setitem__(self, kind: str, network: Network) -> None:
        self._loaded[kind] = network

    def finish_update(self, optimizer: Optimizer) -> None:
        for kind, network in self._loaded.items():
            for name, weight in () if network.is_stored else network.module.named_parameters():
                if weight.grad is not None:
                    key = (self.id, f"{kind}.{name}")
                    arrays: list[Any] = [torch2xp(weight.data), torch2xp(weight.grad)]
                    updated, _ = optimizer(key, *arrays)
                    # Rebinding `data` would keep every earlier step's tensor alive.
                    weight.data.copy_(xp2torch(updated, device=weight.device))
                    weight.grad = None

    def to_device(self, device_type: str, device_id: int) -> None:
        """Nothing to do: a network follows thinc's current device each time it runs."""

    def to_bytes(self) -> bytes:
        return bytes(srsly.msgpack_dumps({kind: self[kind].to_bytes() for kind in self.kinds}))

    def from_bytes(self, data: bytes) -> "Networks":
        saved = srsly.msgpack_loads(data)
        if absent := [kind for kind in self.kinds if kind not in saved]:
            raise ValueError(f"they are another component's, with no {absent[0]} network")
        self._loaded = {kind: Network.from_bytes(saved[kind], kind=kind) for kind in self.kinds}
        return self


def load_shipped(kind: str) -> Network:
    path = SHIPPED / f"{kind}.safetensors"
    if not path.exists() and path.with_suffix(STALE).exists():
        raise ValueError(
            f"The {kind} network was trained on a trunk that has since been replaced. Run "
            "`spacy project run semantics` and then `spacy project run pronouns`."
        )
    return Network.from_disk(path, kind)


def networks_of(model: Model) -> list[Networks]:
    """Those of a component's model, then those of its encoder."""
    return [shim for node in model.walk() for shim in node.shims if isinstance(shim, Networks)]
