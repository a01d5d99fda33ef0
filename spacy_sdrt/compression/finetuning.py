"""Prune an encoder and fine-tune it: loss = prediction loss + λ · attention loss."""

import math
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from ..baselines.fitting import balancing_weights, fit, padded, plan_batches
from ..layers.losses import attention_loss
from .classifier import Classifier, attention_by_word
from .corpus import Corpus, labels_of
from .group_weights import group_weights
from .pruning import layers_to_remove

# Divided by the width, this gives the usual 5e-5 for BERT and 1e-4 for MiniLM.
RATE_TIMES_WIDTH = 0.04
SIMILARITY_TEXTS = 256


@dataclass(frozen=True)
class Run:
    """Everything that decides a model. With no `strategy` it keeps all its layers."""

    model: str
    strategy: str | None = None
    remove: int = 0
    attention_weight: float = 0.0
    group_balance: float = 0.0
    seed: int = 0
    epochs: int = 3
    batch_size: int = 32
    learning_rate: float | None = None
    dropout: float = 0.1
    train_embeddings: bool = False

    def __post_init__(self) -> None:
        for name in ("attention_weight", "group_balance", "learning_rate"):
            if not 0 <= (getattr(self, name) or 0) < math.inf:
                raise ValueError(f"{name} is {getattr(self, name)}. Give a number from 0 up.")

    @property
    def title(self) -> str:
        shape = f"{self.strategy} {self.remove}" if self.strategy else "full"
        return f"{shape}, λ={self.attention_weight:g}, seed {self.seed}"


def fine_tune(run: Run, corpus: Corpus, device: str) -> tuple[Classifier, list[int]]:
    """The trained classifier, and the layers that were removed before training."""
    torch.manual_seed(run.seed)
    classifier = Classifier(run.model, corpus.classes, dropout=run.dropout).to(device)
    encoded = classifier.encode(corpus.train)
    removed = []
    if run.strategy:
        sample = encoded[:: max(1, len(encoded) // SIMILARITY_TEXTS)]
        depth = len(classifier.layers)
        removed = layers_to_remove(
            run.strategy, run.remove, depth, lambda: classifier.similarities(sample)
        )
        classifier.remove_layers(removed)
    classifier.model.base_model.embeddings.requires_grad_(run.train_embeddings)

    labels = labels_of(corpus.train)
    weights = balancing_weights(labels)
    if run.group_balance:
        weights = weights * group_weights(corpus, run.group_balance)

    def loss_of(rows: np.ndarray) -> torch.Tensor:
        batch = [encoded[row] for row in rows]
        logits, attention = classifier(*classifier.tensors(batch))
        losses = cross_entropy(logits, torch.tensor(labels[rows], device=device), reduction="none")
        loss = (losses * losses.new_tensor(weights[rows])).mean()
        if not run.attention_weight:
            return loss
        marks = padded([corpus.train[row].rationale for row in rows], False).to(attention)
        by_word = attention_by_word(attention, batch, marks.shape[1])
        # No attention can reach a word that was cut off or that the tokenizer drops.
        return loss + run.attention_weight * attention_loss(by_word, marks * (by_word > 0))

    lengths = np.array([len(pieces.ids) for pieces in encoded])
    plan = plan_batches(lengths, size=run.batch_size, epochs=run.epochs, seed=run.seed)
    rate = run.learning_rate or RATE_TIMES_WIDTH / classifier.model.config.hidden_size
    fit(classifier, plan, loss_of, learning_rate=rate, title=run.title)
    return classifier, removed
