"""What a model says about a split: enough to work out every measure without the model."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch

from ..baselines.fitting import mixed_precision
from .classifier import Classifier, attention_by_word, in_batches
from .corpus import Example

Network = Callable[[torch.Tensor, torch.Tensor], tuple[torch.Tensor, torch.Tensor]]


@dataclass(frozen=True)
class Predictions:
    """`probabilities` is (texts, classes); `attention` has one value a word, text after text."""

    probabilities: np.ndarray
    attention: np.ndarray

    @property
    def toxicity(self) -> np.ndarray:
        return self.probabilities[:, 1:].sum(1).clip(0, 1)

    def attention_by_text(self, examples: list[Example]) -> list[np.ndarray]:
        return np.split(self.attention, np.cumsum([len(e.words) for e in examples])[:-1])


@torch.inference_mode()
def predict(
    classifier: Classifier, examples: list[Example], int8: Network | None = None
) -> Predictions:
    """Run the classifier, or its quantised form."""
    encoded = classifier.encode(examples)
    probabilities = np.empty((len(examples), classifier.model.config.num_labels), np.float32)
    attention = {}
    # Dynamic quantisation scales a whole batch at once, which would tie its texts together.
    for rows in in_batches(encoded, 1 if int8 else 32):
        batch = [encoded[row] for row in rows]
        with mixed_precision(classifier):
            logits, by_piece = (int8 or classifier)(*classifier.tensors(batch))
        probabilities[rows] = logits.softmax(-1).cpu().numpy()
        counts = [len(examples[row].words) for row in rows]
        by_word = attention_by_word(by_piece, batch, max(counts)).cpu().numpy()
        for row, values, count in zip(rows, by_word, counts, strict=True):
            attention[row] = values[:count]
    return Predictions(probabilities, np.concatenate([attention[row] for row in sorted(attention)]))
