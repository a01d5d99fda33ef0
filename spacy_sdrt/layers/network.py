"""A network's weights: how they are stored, and which form of them runs."""

import hashlib
import json
import threading
import zlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
import safetensors.numpy
import torch
from thinc.api import get_torch_default_device
from torch import nn

from ..text.pieces import Splitter
from .modules import MODULES
from .quantise import dequantise
from .runtime import Feed, Graph, Session, is_on_cpu, run_in_torch, run_windows_in_torch

FORMAT_VERSION = 1
# Entries of the file that are not weights.
_HEADER, _GRAPH, _TOKENIZER = "__header__", "__graph__", "__tokenizer__"
_AGAIN = "Install or save it again."
# Each saved component carries the trunk that it needs. Equal trunks become one object in memory.
_TRUNKS: "WeakValueDictionary[tuple[str, bytes], Network]" = WeakValueDictionary()


class Network:
    """One of `MODULES` with its weights.

    An exported network holds them in 8 bits, beside an ONNX graph, and builds the CPU session or
    the torch module from that one copy when either is first needed. With no `tensors` the weights
    are random. Only a trunk has a `tokenizer`.
    """

    def __init__(
        self,
        kind: str,
        settings: dict[str, Any],
        tokenizer: str = "",
        tensors: dict[str, np.ndarray] | None = None,
        graph: Graph | None = None,
    ) -> None:
        self.kind = kind
        self.settings = settings
        self.tokenizer = tokenizer
        self._tensors = tensors
        self._graph = graph
        self._module: nn.Module | None = None
        self._session: Session | None = None
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, tuple[bytes]]:
        return Network.from_bytes, (self.to_bytes(),)

    @property
    def is_exported(self) -> bool:
        return self._graph is not None

    @property
    def is_stored(self) -> bool:
        """False once the weights are the torch module's, to be trained."""
        return self._tensors is not None

    @cached_property
    def splitter(self) -> Splitter:
        return Splitter(self.tokenizer)

    @property
    def module(self) -> nn.Module:
        """The torch form, on thinc's current device."""
        device = get_torch_default_device()
        with self._lock:
            if self._module is None:
                module = MODULES[self.kind](**self.settings).eval()
                if self._tensors is not None:
                    weights = dequantise(self._tensors)
                    module.load_state_dict({k: torch.tensor(v) for k, v in weights.items()})
                self._module = module
            if next(self._module.parameters()).device != device:
                self._module.to(device)
            return self._module

    def for_training(self) -> nn.Module:
        """The torch form, which from here on is the only copy of the weights."""
        module = self.module
        self._tensors, self._graph, self._session = None, None, None
        return module

    def run_windows(self, feeds: Sequence[Feed]) -> list[list[np.ndarray]]:
        """The outputs for each window. They may run on past its end."""
        if session := self._cpu_session():
            return session.run_windows(feeds)
        return run_windows_in_torch(self.module, feeds, get_torch_default_device())

    def run(self, feed: Feed) -> list[np.ndarray]:
        if session := self._cpu_session():
            return session.run(feed)
        device = get_torch_default_device()
        batch = {name: torch.from_numpy(array).to(device) for name, array in feed.items()}
        return run_in_torch(self.module, batch, half=False)

    def run_each(self, feeds: Sequence[Feed]) -> list[list[np.ndarray]]:
        """`run` for each feed, on all cores."""
        session = self._cpu_session()
        return session.run_each(feeds) if session else list(map(self.run, feeds))

    def _cpu_session(self) -> Session | None:
        if not self._graph or self._tensors is None or not is_on_cpu():
            return None
        with self._lock:
            if self._session is None:
                self._session = Session(self._graph, self._tensors)
            return self._session

    def to_bytes(self) -> bytes:
        """A safetensors file, which runs no code when it is read."""
        tensors = self._tensors or {
            name: tensor.cpu().numpy() for name, tensor in self.module.state_dict().items()
        }
        header = {
            "format": FORMAT_VERSION,
            "kind": self.kind,
            "settings": self.settings,
            "graph_weights": self._graph.weights if self._graph else [],
            "fingerprint": _digest(tensors),
        }
        blobs = {
            _HEADER: json.dumps(header).encode(),
            _GRAPH: self._graph.data if self._graph else b"",
            _TOKENIZER: self.tokenizer.encode(),
        }
        packed = {
            name: np.frombuffer(zlib.compress(blob), np.uint8) for name, blob in blobs.items()
        }
        return safetensors.numpy.save(tensors | packed)

    @classmethod
    def from_bytes(
        cls, data: bytes, source: str = "The saved pipeline", kind: str | None = None
    ) -> "Network":
        """Read what `to_bytes` wrote. With `kind`, any other network is refused."""
        try:
            tensors = safetensors.numpy.load(data)
            header, graph, tokenizer = (
                zlib.decompress(tensors.pop(name).tobytes())
                for name in (_HEADER, _GRAPH, _TOKENIZER)
            )
        except (safetensors.SafetensorError, KeyError, TypeError, zlib.error) as error:
            problem = f"is cut short, or does not hold spacy-sdrt weights ({error})"
            raise _unusable(source, problem) from error
        about = json.loads(header)
        if about["format"] > FORMAT_VERSION:
            raise ValueError(
                f"{source} has weights in format {about['format']}, and this spacy-sdrt reads up "
                f"to format {FORMAT_VERSION}. Upgrade spacy-sdrt."
            )
        if kind not in (None, about["kind"]):
            raise _unusable(source, f"holds the {about['kind']} network, not the {kind} network")
        if about["fingerprint"] != _digest(tensors):
            raise _unusable(source, "is damaged: its weights do not match their checksum")
        exported = Graph(graph, about["graph_weights"]) if graph else None
        network = cls(about["kind"], about["settings"], tokenizer.decode(), tensors, exported)
        if network.kind == "trunk":
            return _TRUNKS.setdefault((about["fingerprint"], graph), network)
        return network

    @classmethod
    def from_disk(cls, path: Path, kind: str | None = None) -> "Network":
        if not path.exists():
            raise FileNotFoundError(f"The weights {path} are missing. {_AGAIN}")
        return cls.from_bytes(path.read_bytes(), str(path), kind)


def _unusable(source: str, problem: str) -> ValueError:
    return ValueError(f"{source} {problem}. {_AGAIN}")


def _digest(tensors: dict[str, np.ndarray]) -> str:
    digest = hashlib.sha256()
    for name in sorted(tensors):
        digest.update(np.ascontiguousarray(tensors[name]).data)
    return digest.hexdigest()[:16]
