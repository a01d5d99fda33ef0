"""A Hugging Face sequence classifier that also says which words it attended to."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from torch import nn

from ..baselines.fitting import batches_by_length, mixed_precision, padded
from ..extras import require
from .corpus import Example

# Stacks of post-norm layers under a head that reads the first token.
MODEL_TYPES = ("bert", "roberta", "distilbert", "xlm-roberta", "camembert", "electra")
NO_WORD = -1


class Pieces(NamedTuple):
    """A text's word pieces, the word that each belongs to, and whether its end was cut off."""

    ids: list[int]
    words: list[int]
    cut: bool


class Classifier(nn.Module):
    """Attention is the last layer's, from the first token, averaged over heads."""

    def __init__(self, name: str, classes: Sequence[str], *, dropout: float = 0.0) -> None:
        super().__init__()
        transformers = require("transformers", "train")
        config = read_config(name)
        config.id2label = dict(enumerate(classes))
        config.label2id = {label: index for index, label in enumerate(classes)}
        config.problem_type = "single_label_classification"
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        self.model = transformers.AutoModelForSequenceClassification.from_pretrained(
            name,
            config=config,
            attn_implementation="eager",
            dtype=torch.float32,
            ignore_mismatched_sizes=True,
        )
        self.dropout = dropout
        self.eval()

    @property
    def layers(self) -> nn.ModuleList:
        return next(part for part in self.model.modules() if isinstance(part, nn.ModuleList))

    def remove_layers(self, numbers: Collection[int]) -> None:
        for number in sorted(numbers, reverse=True):
            del self.layers[number]
        self.model.config.num_hidden_layers = len(self.layers)

    def save(self, folder: Path) -> None:
        """Write an ordinary Hugging Face model."""
        self.tokenizer.save_pretrained(folder)
        self.model.save_pretrained(folder)

    def train(self, mode: bool = True) -> Self:
        """Switch only the hidden dropout: the attention loss needs weights that sum to 1."""
        super().train(False)
        for part in self.modules():
            if isinstance(part, nn.Dropout):
                part.p = self.dropout
                part.train(mode)
        return self

    def encode(self, examples: Sequence[Example]) -> list[Pieces]:
        # RoBERTa spends two of its positions on padding.
        limit = min(self.tokenizer.model_max_length, self.model.config.max_position_embeddings - 2)
        texts = [" ".join(example.words) for example in examples]
        encodings = self.tokenizer(texts, truncation=True, max_length=limit).encodings
        encoded = []
        for example, encoding in zip(examples, encodings, strict=True):
            next_starts = np.cumsum([len(word) + 1 for word in example.words])
            words = np.searchsorted(next_starts, [end for _, end in encoding.offsets], "right")
            words[np.array(encoding.special_tokens_mask, bool)] = NO_WORD
            encoded.append(Pieces(encoding.ids, words.tolist(), bool(encoding.overflowing)))
        return encoded

    def tensors(self, batch: Sequence[Pieces]) -> tuple[torch.Tensor, torch.Tensor]:
        """Ids and attention mask, each (texts, pieces)."""
        ids = padded([pieces.ids for pieces in batch], self.tokenizer.pad_token_id)
        mask = padded([[1] * len(pieces.ids) for pieces in batch], 0)
        return ids.to(self.model.device), mask.to(self.model.device)

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Logits (texts, classes) and attention (texts, pieces)."""
        with self._first_token_only():
            output = self.model(input_ids=ids, attention_mask=mask, output_attentions=True)
        return output.logits.float(), output.attentions[-1][:, :, 0].float().mean(1)

    @contextmanager
    def _first_token_only(self) -> Iterator[None]:
        """Spare the last feed-forward block, two thirds of a layer, the tokens nothing reads."""
        norm = next(part for part in self.layers[-1].modules() if isinstance(part, nn.LayerNorm))
        with norm.register_forward_hook(lambda _norm, _inputs, states: states[:, :1]):
            yield

    @torch.inference_mode()
    def similarities(self, encoded: Sequence[Pieces]) -> list[float]:
        """For each layer, the mean cosine between the first token's input and output."""
        cosines = []
        for rows in in_batches(encoded, 32):
            ids, mask = self.tensors([encoded[row] for row in rows])
            with mixed_precision(self):
                output = self.model(input_ids=ids, attention_mask=mask, output_hidden_states=True)
            states = torch.stack([layer[:, 0].float() for layer in output.hidden_states])
            cosines.append(torch.cosine_similarity(states[:-1], states[1:], dim=-1))
        return torch.cat(cosines, dim=1).mean(1).tolist()


def read_config(name: str) -> Any:
    """A model's configuration, provided that its layers can be pruned."""
    config = require("transformers", "train").AutoConfig.from_pretrained(name)
    if config.model_type not in MODEL_TYPES:
        raise ValueError(
            f"{name} is a {config.model_type} model. Use one of: {', '.join(MODEL_TYPES)}."
        )
    return config


def in_batches(encoded: Sequence[Pieces], size: int) -> list[np.ndarray]:
    lengths = np.array([len(pieces.ids) for pieces in encoded])
    return batches_by_length(np.arange(len(encoded)), lengths, size)


def attention_by_word(attention: torch.Tensor, batch: Sequence[Pieces], width: int) -> torch.Tensor:
    """Sum (texts, pieces) into (texts, width) words, leaving out special tokens and padding."""
    words = padded([pieces.words for pieces in batch], NO_WORD).to(attention.device)
    totals = attention.new_zeros(len(batch), width + 1)
    return totals.scatter_add(1, words - NO_WORD, attention)[:, 1:]
