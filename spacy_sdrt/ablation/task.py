"""What every task provides, and batching."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor

from ..hf import DiscourseTokenizer, drop_segments
from ..hf.inputs import Row

# Each measure's value on every test item, or one value for the whole set. None if undefined.
Measures = dict[str, list[float] | None]
# With few shapes, the CPU's matrix kernels are not planned anew for every batch.
LENGTH_STEP = 8


class Folders(NamedTuple):
    corpora: Path
    converted: Path
    output: Path


@dataclass
class Subject:
    """A model under test, from which a share of the segments' features is `missing`."""

    model: Any
    encode: DiscourseTokenizer
    missing: float = 0.0

    def batch(self, rows: Sequence[Row]) -> dict[str, Tensor]:
        batch = dict(self.encode.pad(rows, LENGTH_STEP).to(self.model.device))
        for name in {"discourse", "decoder_discourse"} & set(batch) if self.missing else ():
            batch[name] = drop_segments(batch[name], self.missing)
        return batch

    def batches(self, rows: Sequence[Row], size: int = 64) -> Iterator[tuple[list[int], Any]]:
        """Rows of like length together, with their indices."""
        order = sorted(range(len(rows)), key=lambda index: len(rows[index]["input_ids"]))
        for start in range(0, len(order), size):
            chosen = order[start : start + size]
            yield chosen, self.batch([rows[index] for index in chosen])

    def bfloat16(self) -> torch.autocast:
        return torch.autocast(self.model.device.type, torch.bfloat16)

    def generate(self, texts: list[str], limit: int | None = None, **options: Any) -> list[str]:
        """Only the new text. `limit` cuts the inputs."""
        rows = self.encode.rows(texts, max_length=limit, truncation=bool(limit))
        written: dict[int, str] = {}
        for chosen, batch in self.batches(rows):
            ids = self.model.generate(**batch, **options)
            start = 0 if self.model.config.is_encoder_decoder else batch["input_ids"].shape[1]
            new = self.encode.tokenizer.batch_decode(ids[:, start:], skip_special_tokens=True)
            written.update(zip(chosen, new, strict=True))
        return [written[index] for index in range(len(rows))]


@dataclass
class Task:
    """The fields of a subclass are the settings of a config's [task] block."""

    folders: Folders

    def identity(self) -> dict[str, Any]:
        """What a run's results depend on."""
        return {name: value for name, value in asdict(self).items() if name != "folders"}

    def head(self) -> tuple[str, dict[str, Any]]:
        """What follows "AutoModelFor", and any settings that it needs."""
        raise NotImplementedError

    def rows(self, encode: DiscourseTokenizer, split: str) -> list[Row]:
        """The labelled inputs of "train" or "dev"."""
        raise NotImplementedError

    def loss(self, model: Any, batch: dict[str, Tensor]) -> Tensor:
        loss: Tensor = model(**batch).loss
        return loss

    def measure(self, subject: Subject) -> Measures:
        raise NotImplementedError

    def dev_loss(self, subject: Subject, rows: list[Row]) -> float:
        with torch.no_grad():
            losses = [
                len(chosen) * self.loss(subject.model, batch).item()
                for chosen, batch in subject.batches(rows, 16)
            ]
        return sum(losses) / len(rows)


def whole(value: float | None) -> list[float] | None:
    return None if value is None else [float(value)]
