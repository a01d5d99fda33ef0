"""A folder of finished runs, so that a stopped study goes on where it left off."""

import hashlib
import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.numpy import save_file

from ..files import atomic_path
from .classifier import Classifier
from .corpus import Corpus
from .finetuning import Run, fine_tune
from .int8 import quantise
from .predictions import Predictions, predict

FORMAT_VERSION = 1
INT8 = "int8"


@dataclass(frozen=True)
class Outcome:
    """`facts` has the layers kept and removed, the weights' size, and how many texts were cut."""

    run: Run
    facts: dict[str, Any]
    val: Predictions
    test: Predictions


@dataclass(frozen=True)
class Store:
    folder: Path
    corpus: Corpus
    device: str = "cpu"

    def folder_of(self, run: Run) -> Path:
        """Named after the settings, data and local weights, so no change meets an old result."""
        weights = sorted(Path(run.model).glob("*model*"))
        stamps = [path.stat().st_mtime_ns for path in weights if path.is_file()]
        key = json.dumps([FORMAT_VERSION, asdict(run), self.corpus.digest, *stamps], sort_keys=True)
        digest = hashlib.sha256(key.encode()).hexdigest()[:12]
        return self.folder / f"{Path(run.model).name}-{run.strategy or 'full'}-{digest}"

    def model_of(self, run: Run) -> Path:
        return self.folder_of(run) / "model"

    def outcome(self, run: Run, *, keep_model: bool = False) -> Outcome:
        """Read a run's predictions, after doing the run if need be."""
        path = self.folder_of(run) / "predictions.safetensors"
        if not path.exists() or (keep_model and not self.model_of(run).exists()):
            self._complete(run, path, keep_model)
        with safe_open(path, "numpy") as file:
            val, test = (
                Predictions(file.get_tensor(f"{split}.classes"), file.get_tensor(f"{split}.words"))
                for split in ("val", "test")
            )
            return Outcome(run, json.loads(file.metadata()["facts"]), val, test)

    def _complete(self, run: Run, path: Path, keep_model: bool) -> None:
        # The predictions mark a run as finished, so they go first and come back last.
        path.unlink(missing_ok=True)
        folder, removed, int8 = self.model_of(run), list[int](), None
        if run.strategy == INT8:
            source = replace(run, strategy=None)
            self.outcome(source, keep_model=True)
            classifier = Classifier(str(self.model_of(source)), self.corpus.classes)
            classifier.tokenizer.save_pretrained(folder)
            classifier.model.config.save_pretrained(folder)
            int8 = quantise(classifier, folder / "model.onnx")
            size = (folder / "model.onnx").stat().st_size
        else:
            classifier, removed = fine_tune(run, self.corpus, self.device)
            size = sum(parameter.nbytes for parameter in classifier.parameters())
            if keep_model:
                classifier.save(folder)
        tensors = {}
        for split in ("val", "test"):
            predictions = predict(classifier, getattr(self.corpus, split), int8)
            tensors[f"{split}.classes"] = predictions.probabilities
            tensors[f"{split}.words"] = predictions.attention
        facts = {
            "layers": len(classifier.layers),
            "removed": removed,
            "megabytes": size / 1e6,
            "test_texts_cut": sum(pieces.cut for pieces in classifier.encode(self.corpus.test)),
        }
        metadata = {"version": FORMAT_VERSION, "run": asdict(run), "facts": facts}
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_path(path) as draft:
            save_file(tensors, draft, {key: json.dumps(value) for key, value in metadata.items()})


def device_of(gpu_id: int) -> str:
    if gpu_id >= torch.cuda.device_count():
        raise ValueError(
            f"torch finds no GPU {gpu_id}. It needs a CUDA build; --gpu-id -1 runs on the CPU."
        )
    return "cpu" if gpu_id < 0 else f"cuda:{gpu_id}"
