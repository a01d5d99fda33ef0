"""What turns a text into the vector that a baseline's last layer reads.

A body is built from a JSON `spec`, which is all that it needs besides its tensors.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from tokenizers import BertWordPieceTokenizer, Tokenizer
from torch import nn

from ..extras import require
from .fitting import padded

Spec = dict[str, Any]
_TFIDF = {"ngram_range": (1, 2), "sublinear_tf": True, "dtype": np.float32}


class Tfidf(nn.Module):
    """The TF-IDF vector of words and word pairs. A whole text is one window."""

    def __init__(self, spec: Spec) -> None:
        super().__init__()
        self.spec = spec
        self.width = len(spec["terms"])
        self.vectorizer = _vectorizer(vocabulary=spec["terms"])
        self.vectorizer.idf_ = np.array(spec["idf"], np.float32)

    @classmethod
    def create(cls, texts: Sequence[str], *, terms: int, **sizes: int) -> "Tfidf":
        fitted = _vectorizer(max_features=terms).fit(texts)
        names = fitted.get_feature_names_out().tolist()
        return cls({"terms": names, "idf": fitted.idf_.tolist(), **sizes})

    def windows(self, texts: Sequence[str]) -> tuple[Any, np.ndarray, np.ndarray]:
        """The windows (indexed by an array of rows), the text that each is from, and its length."""
        return self.vectorizer.transform(texts), np.arange(len(texts)), np.ones(len(texts))

    def forward(self, windows: Any) -> torch.Tensor:
        return torch.from_numpy(windows.toarray())


class Lstm(Tfidf):
    """A stack of LSTM layers. TF-IDF has no word order, so the vector is their only time step."""

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self.lstm = nn.LSTM(self.width, spec["width"], spec["layers"])
        self.width = spec["width"]

    def forward(self, windows: Any) -> torch.Tensor:
        return self.lstm(super().forward(windows)[None])[0][0]


class Transformer(nn.Module):
    """The mean of an encoder's states, through one hidden layer."""

    def __init__(self, spec: Spec) -> None:
        super().__init__()
        transformers = require("transformers", "train")
        self.spec = spec
        self.width = spec["hidden"]
        self.tokenizer = Tokenizer.from_str(spec["tokenizer"])
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(spec["window"])
        config = transformers.AutoConfig.for_model(**spec["encoder"])
        self.encoder = transformers.AutoModel.from_config(config, attn_implementation="eager")
        self.hidden = nn.Sequential(nn.Linear(config.hidden_size, self.width), nn.ReLU())

    @classmethod
    def from_scratch(
        cls, texts: Sequence[str], *, terms: int, width: int, layers: int, window: int, hidden: int
    ) -> "Transformer":
        tokenizer = BertWordPieceTokenizer()
        tokenizer.train_from_iterator(texts, vocab_size=terms, show_progress=False)
        # Only a tokenizer that starts with a vocabulary adds [CLS] and [SEP].
        tokenizer = BertWordPieceTokenizer(tokenizer.get_vocab())
        encoder = {
            "model_type": "bert",
            "vocab_size": tokenizer.get_vocab_size(),
            "hidden_size": width,
            "intermediate_size": 4 * width,
            "num_hidden_layers": layers,
            "num_attention_heads": max(1, width // 32),
            "attention_probs_dropout_prob": 0.0,
        }
        spec = {"tokenizer": tokenizer.to_str(), "encoder": encoder}
        return cls({**spec, "window": window, "hidden": hidden})

    @classmethod
    def pretrained(
        cls, texts: Sequence[str], *, model: str, window: int, hidden: int
    ) -> "Transformer":
        transformers = require("transformers", "train")
        source = transformers.AutoModel.from_pretrained(model, dtype=torch.float32)
        tokenizer = transformers.AutoTokenizer.from_pretrained(model).backend_tokenizer
        spec = {"tokenizer": tokenizer.to_str(), "encoder": source.config.to_diff_dict()}
        body = cls({**spec, "window": window, "hidden": hidden})
        body.encoder.load_state_dict(source.state_dict())
        # Both are slow on a CPU, and of little use in so short a training.
        body.encoder.get_input_embeddings().requires_grad_(False)
        for part in body.modules():
            if isinstance(part, nn.Dropout):
                part.p = 0.0
        return body

    def windows(self, texts: Sequence[str]) -> tuple[Any, np.ndarray, np.ndarray]:
        found = [
            (owner, part.ids)
            for owner, encoding in enumerate(self.tokenizer.encode_batch(list(texts)))
            for part in (encoding, *encoding.overflowing)
        ]
        owners, windows = zip(*found, strict=True)
        return np.fromiter(windows, object), np.array(owners), np.array(list(map(len, windows)))

    def forward(self, windows: Any) -> torch.Tensor:
        ids = padded(windows, self.encoder.config.pad_token_id)
        mask = padded([[1] * len(window) for window in windows], 0)
        states = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state
        return self.hidden((states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))


def _vectorizer(**options: Any) -> Any:
    return require("sklearn.feature_extraction.text", "train").TfidfVectorizer(**_TFIDF, **options)


# For each kind: the class that a saved body loads into, and how to start one from texts.
KINDS: dict[str, tuple[Any, Any]] = {
    "logistic": (Tfidf, Tfidf.create),
    "lstm": (Lstm, Lstm.create),
    "transformer": (Transformer, Transformer.from_scratch),
    "pretrained": (Transformer, Transformer.pretrained),
}
