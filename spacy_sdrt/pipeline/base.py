"""What the segmenter and the ranker have in common."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from thinc.api import Optimizer, get_torch_default_device
from torch import Tensor

from ..layers.encoders import Encoded, Encoder, hand_on
from ..layers.objectives import WindowBatch
from ..layers.runtime import pad, release_memory
from ..layers.shim import Networks, networks_of
from ..text.tokenizer import keep_long_runs_whole

# A batch's states are in memory at once, so batches of long texts are cut short.
_TOKENS_A_BATCH = 16_000


def batches(docs: Iterable[Doc], size: int) -> Iterator[list[Doc]]:
    batch: list[Doc] = []
    tokens = 0
    for doc in docs:
        batch.append(doc)
        tokens += len(doc)
        if len(batch) >= size or tokens >= _TOKENS_A_BATCH:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch


class NetworkPipe(TrainablePipe):
    """A pipe with torch networks above an encoder. Subclasses give the loss on its states."""

    def __init__(self, nlp: Language, model: Encoder, name: str) -> None:
        if nlp.lang != "en" and any(shim.pretrained for shim in networks_of(model)):
            raise ValueError(
                f"The shipped trunk of {name} reads English, and this pipeline's language is "
                f"{nlp.lang!r}. Train the component on an encoder for that language with "
                "configs/trf.cfg, as docs/training.md describes."
            )
        if not nlp.component_names:  # Other pipes were made for the tokenizer as it is.
            keep_long_runs_whole(nlp)
        self.nlp = nlp
        self.vocab = nlp.vocab
        self.model = model
        self.name = name
        self.cfg: dict[str, Any] = {}

    @property
    def networks(self) -> Networks:
        networks = self.model.shims[0]
        assert isinstance(networks, Networks)
        return networks

    def encode(self, docs: list[Doc]) -> list[Encoded]:
        """The encoder's states, which are kept if a later pipe may take them."""
        encoded: list[Encoded] = self.model.predict(docs)
        pipes = [pipe for _, pipe in self.nlp.pipeline if isinstance(pipe, NetworkPipe)]
        if self in pipes[:-1]:
            hand_on(self.model.get_ref("encoder"), docs, encoded)
        return encoded

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in batches(stream, batch_size):
            try:
                self._annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def __call__(self, doc: Doc) -> Doc:
        try:
            self._annotate([doc])
        except Exception as error:
            return self.get_error_handler()(self.name, self, [doc], error)
        return doc

    def _annotate(self, docs: list[Doc]) -> None:
        self.set_annotations(docs, self.predict(docs))
        if max(map(len, docs)) > _TOKENS_A_BATCH:
            release_memory()

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        validate_get_examples(get_examples, f"{type(self).__name__}.initialize")
        self.model.initialize(X=[example.predicted for example in islice(get_examples(), 4)])

    def loss(self, examples: Sequence[Example], states: Tensor, batch: WindowBatch) -> Tensor:
        raise NotImplementedError

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from a batch. The networks' own dropout is on whenever `drop` is above 0."""
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        encoded, backprop = self.model.begin_update([example.predicted for example in examples])
        windows = [states for text in encoded for states in text.states]
        if not windows:
            return losses
        device = get_torch_default_device()
        states = torch.tensor(pad(windows), device=device, requires_grad=True)
        modules = [self.networks[kind].for_training() for kind in self.networks.kinds]
        for module in modules:
            module.train(drop > 0)
        try:
            loss = self.loss(examples, states, WindowBatch([t.pieces for t in encoded], device))
        finally:
            for module in modules:
                module.eval()
        loss.backward()
        assert states.grad is not None
        gradients: Iterator[np.ndarray] = iter(states.grad.cpu().numpy())
        by_text: Any = [[next(gradients)[: len(rows)] for rows in text.states] for text in encoded]
        backprop(by_text)
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += loss.item()
        return losses

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        try:
            super().from_disk(path, exclude=exclude)
        except ValueError as error:
            raise ValueError(
                f"Cannot read the weights in {path}: {error or 'the file is damaged'}. If the "
                "folder was copied or saved only in part, copy or save it again."
            ) from error
        return self
