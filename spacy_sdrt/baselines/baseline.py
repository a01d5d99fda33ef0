"""A trained baseline: a scorer that is saved as JSON and safetensors, so loading runs no code."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import nn

from . import surface
from .bodies import KINDS
from .fitting import batches_by_length

FORMAT_VERSION = 1
SETTINGS_FILE = "baseline.json"
WEIGHTS_FILE = "weights.safetensors"


class Network(nn.Module):
    """One logit from a body's vector and the surface features, if there are any."""

    def __init__(self, body: Any, features: int) -> None:
        super().__init__()
        self.body = body
        self.head = nn.Linear(body.width + features, 1)

    def forward(self, windows: Any, features: np.ndarray) -> torch.Tensor:
        inputs = torch.cat([self.body(windows), torch.from_numpy(features)], dim=1)
        return self.head(inputs)[:, 0].float()


class Baseline:
    """`bounds` holds the lowest and highest value of each surface feature, or None to use none."""

    def __init__(self, kind: str, body: Any, bounds: list[list[float]] | None) -> None:
        self.kind = kind
        self.bounds = bounds
        self.network = Network(body, len(surface.FEATURES) if bounds else 0).eval()

    def features(self, texts: Sequence[str]) -> np.ndarray:
        if self.bounds is None:
            return np.empty((len(texts), 0), np.float32)
        return surface.scale(surface.measure(texts), np.array(self.bounds, np.float32))

    @torch.inference_mode()
    def __call__(self, texts: Sequence[str]) -> list[dict[str, float]]:
        """Each text's toxicity, which is that of its worst window."""
        if isinstance(texts, str):
            raise TypeError("A baseline scores a list of texts. Put the text in a list.")
        texts = [surface.without_addresses(text) for text in texts]
        if not texts:
            return []
        windows, owners, lengths = self.network.body.windows(texts)
        features = self.features(texts)
        scores = np.zeros(len(texts))
        for rows in batches_by_length(np.arange(len(owners)), lengths, 32):
            logits = self.network(windows[rows], features[owners[rows]])
            np.maximum.at(scores, owners[rows], logits.sigmoid().numpy())
        return [{"toxicity": score} for score in scores.tolist()]

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        save_file(self.network.state_dict(), folder / WEIGHTS_FILE)
        settings = {
            "version": FORMAT_VERSION,
            "kind": self.kind,
            "bounds": self.bounds,
            "body": self.network.body.spec,
        }
        (folder / SETTINGS_FILE).write_text(json.dumps(settings), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Baseline":
        if not (folder / SETTINGS_FILE).is_file():
            raise FileNotFoundError(
                f"{folder} has no {SETTINGS_FILE}. Train one with: spacy project run baselines"
            )
        settings = json.loads((folder / SETTINGS_FILE).read_text(encoding="utf-8"))
        if settings.get("version") != FORMAT_VERSION:
            raise ValueError(
                f"{folder} is a baseline of format {settings.get('version')}, and this release "
                f"reads format {FORMAT_VERSION}. Train it again."
            )
        body_class, _ = KINDS[settings["kind"]]
        baseline = cls(settings["kind"], body_class(settings["body"]), settings["bounds"])
        baseline.network.load_state_dict(load_file(folder / WEIGHTS_FILE))
        return baseline
