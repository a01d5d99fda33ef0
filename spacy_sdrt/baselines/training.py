"""Train a baseline from its config."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from thinc.api import Config
from torch.nn.functional import binary_cross_entropy_with_logits

from ..extras import require
from . import surface
from .baseline import Baseline
from .bodies import KINDS
from .fitting import balancing_weights, fit, plan_batches


@dataclass(frozen=True)
class Recipe:
    """A config's [baseline] section, with [baseline.body] for the sizes of that kind."""

    kind: str
    body: dict[str, Any]
    surface_features: bool = False
    balanced: bool = False
    seed: int = 0
    # Logistic regression is solved exactly, with the first; the rest are for the networks.
    inverse_penalty: float = 1.0
    epochs: int = 1
    batch_size: int = 32
    learning_rate: float = 1e-3

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise ValueError(f"Unknown kind {self.kind!r}. Choose from {', '.join(KINDS)}.")

    @classmethod
    def read(cls, path: Path) -> "Recipe":
        return cls(**Config().from_disk(path)["baseline"])


def train(recipe: Recipe, texts: Sequence[str], labels: Sequence[bool]) -> Baseline:
    if len(texts) != len(labels):
        raise ValueError(f"There are {len(texts)} texts and {len(labels)} labels. Give one each.")
    if set(labels) != {False, True}:
        raise ValueError("The labels must be true or false, with at least one text of each.")
    torch.manual_seed(recipe.seed)
    texts = [surface.without_addresses(text) for text in texts]
    bounds = None
    if recipe.surface_features:
        bounds = np.quantile(surface.measure(texts), [0, 1], axis=0).tolist()
    _, create_body = KINDS[recipe.kind]
    baseline = Baseline(recipe.kind, create_body(texts, **recipe.body), bounds)
    network, features = baseline.network, baseline.features(texts)

    # A label does not say which window earned it, so training reads each text's first.
    windows, owners, lengths = network.body.windows(texts)
    _, first = np.unique(owners, return_index=True)
    windows, lengths = windows[first], lengths[first]
    targets = np.array(labels, np.float32)
    odds = balancing_weights(targets) if recipe.balanced else None

    if recipe.kind == "logistic":
        inputs = require("scipy.sparse", "train").hstack([windows, features], format="csr")
        solver = require("sklearn.linear_model", "train").LogisticRegression(
            C=recipe.inverse_penalty, max_iter=1000
        )
        # Weights are what balanced sampling comes to on average.
        solver.fit(inputs, targets, sample_weight=odds)
        solution = {"weight": torch.tensor(solver.coef_), "bias": torch.tensor(solver.intercept_)}
        network.head.load_state_dict(solution)
        return baseline

    def loss_of(rows: np.ndarray) -> torch.Tensor:
        logits = network(windows[rows], features[rows])
        return binary_cross_entropy_with_logits(logits, torch.from_numpy(targets[rows]))

    plan = plan_batches(
        lengths, size=recipe.batch_size, epochs=recipe.epochs, seed=recipe.seed, odds=odds
    )
    fit(network, plan, loss_of, learning_rate=recipe.learning_rate, title=recipe.kind)
    return baseline
