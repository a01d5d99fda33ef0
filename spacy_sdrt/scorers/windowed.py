"""A transformers classifier that reads all of a text."""

import threading
from collections.abc import Callable, Sequence
from typing import Any

import regex
import torch

# Harmless text around one rude sentence dilutes it until it is missed, so the windows of a long
# text are its sentences. A sentence past _WINDOW pieces gets overlapping ones.
_SENTENCE_BREAK = regex.compile(r"(?<=[\n\p{Sentence_Terminal}])\s+|\n")
_WINDOW = 96
_BATCH_PIECES = 2048

Readout = Callable[[torch.Tensor], dict[str, torch.Tensor]]
"""From logits (windows, classes) to each label's probabilities (windows,)."""


class WindowedClassifier:
    """Scores a text that fits the model in one piece, and a longer one by its worst window."""

    def __init__(self, model: Any, tokenizer: Any, readout: Readout) -> None:
        self.model = model.eval()
        self.tokenizer = tokenizer
        self.readout = readout
        # RoBERTa's positions start at 2, and some tokenizers state no limit of their own.
        positions = getattr(model.config, "max_position_embeddings", None) or 512
        stated = tokenizer.model_max_length
        self._limit = stated if stated <= positions else positions - 2
        self._tokenizing = threading.Lock()  # each call changes the tokenizer's settings

    def __call__(self, texts: Sequence[str]) -> list[dict[str, float]]:
        windows = [(row, ids) for row, text in enumerate(texts) for ids in self._windows(text)]
        windows.sort(key=lambda window: len(window[1]))
        scores: list[dict[str, float]] = [{} for _ in texts]
        while windows:
            # A decoder without a padding token reads one text at a time.
            can_pad = None not in (self.tokenizer.pad_token_id, self.model.config.pad_token_id)
            size = max(1, _BATCH_PIECES // len(windows[-1][1])) if can_pad else 1
            rows, pieces = zip(*windows[-size:], strict=True)
            del windows[-size:]
            for label, values in self._predict(list(pieces)).items():
                for row, value in zip(rows, values.tolist(), strict=True):
                    scores[row][label] = max(value, scores[row].get(label, 0.0))
        return scores

    def _windows(self, text: str) -> list[list[int]]:
        with self._tokenizing:
            whole = self.tokenizer(text, verbose=False)["input_ids"]
            if len(whole) <= self._limit:
                return [whole or [self.tokenizer.eos_token_id]]
            width = min(_WINDOW, self._limit)
            windows = self.tokenizer(
                _SENTENCE_BREAK.split(text.strip()),
                truncation=True,
                max_length=width,
                stride=width // 3,
                return_overflowing_tokens=True,
            )["input_ids"]
        return [list(ids) for ids in dict.fromkeys(map(tuple, windows)) if ids]

    @torch.inference_mode()
    def _predict(self, pieces: list[list[int]]) -> dict[str, torch.Tensor]:
        rows = [torch.tensor(ids) for ids in pieces]
        pad = torch.nn.utils.rnn.pad_sequence
        ids = pad(rows, batch_first=True, padding_value=self.tokenizer.pad_token_id or 0)
        mask = pad([torch.ones_like(row) for row in rows], batch_first=True)
        device = self.model.device
        output = self.model(input_ids=ids.to(device), attention_mask=mask.to(device))
        return self.readout(output.logits.float())
