"""The encoder's task: the ranker's training mix, tested on Jigsaw and HateCheck."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ..corpora.converted import read_converted
from ..corpora.suites import hatecheck
from ..corpora.toxicity import read_source
from ..evaluation.table import auc, share
from ..evaluation.toxicity import labels_of, sample, texts_of
from ..fairness.metrics import bias_metrics
from ..hf import DiscourseTokenizer, view_attention
from ..hf.inputs import Row
from ..training.mix import Mix
from .store import digest, read_kept, write_kept
from .task import Measures, Subject, Task, whole

_LABELS = ("toxicity", "identity_attack")
_UNKNOWN = -1.0
_HARMLESS_KINDS = {
    "counter-speech": ["counter_quote_nh", "counter_ref_nh"],
    "negated hate": ["negate_neg_nh"],
}


@dataclass
class Toxicity(Task):
    examples: int
    max_tokens: int
    test_comments: int
    shares: dict[str, float]
    trust: dict[str, float]

    def head(self) -> tuple[str, dict[str, Any]]:
        return "SequenceClassification", {"id2label": dict(enumerate(_LABELS))}

    def rows(self, encode: DiscourseTokenizer, split: str) -> list[Row]:
        examples = self._drawn if split == "train" else self._dev
        rows = self._encode(encode, [text for text, _ in examples])
        for row, (_, labels) in zip(rows, examples, strict=True):
            row["labels"] = [float(labels.get(name, _UNKNOWN)) for name in _LABELS]
        return rows

    def loss(self, model: Any, batch: dict[str, Tensor]) -> Tensor:
        labels = batch.pop("labels")
        logits, known = model(**batch).logits.float(), labels != _UNKNOWN
        return functional.binary_cross_entropy_with_logits(logits[known], labels[known])

    def measure(self, subject: Subject) -> Measures:
        comments, cases = self._tests
        toxicity = self._scores(subject, texts_of(comments))[0]
        texts = [case["test_case"] for case in cases]
        attack = self._scores(subject, texts)[1]
        hateful = np.array([case["label_gold"] == "hateful" for case in cases])
        figures = {
            "Jigsaw, AUC": auc(labels_of(comments), toxicity),
            "HateCheck, AUC": auc(hateful, attack),
        }
        for name, kinds in _HARMLESS_KINDS.items():
            own = np.isin([case["functionality"] for case in cases], kinds)
            figures[f"hate against {name}, AUC"] = auc(
                hateful[own | hateful], attack[own | hateful]
            )
            figures[f"{name} passed"] = share(attack[own] < 0.5)
        figures["hate flagged"] = share(attack[hateful] >= 0.5)
        groups = np.array([case.get("target_ident") or "" for case in cases])
        members = {name: np.flatnonzero(groups == name) for name in sorted(set(groups) - {""})}
        bpsn = bias_metrics(hateful, attack, members, resamples=0)["power_mean"]["bpsn_auc"]
        figures["BPSN AUC"] = bpsn and bpsn["value"]
        batch = subject.batch(self._encode(subject.encode, sample(texts, 64)))
        shares = [view.sd_share for view in view_attention(subject.model, batch)["encoder"]]
        figures["SD's share"] = torch.stack(shares)[:, batch["attention_mask"] > 0].mean().item()
        return {name: whole(value) for name, value in figures.items()}

    def _scores(self, subject: Subject, texts: list[str]) -> np.ndarray:
        scores = np.empty((len(texts), len(_LABELS)))
        with subject.bfloat16():
            for chosen, batch in subject.batches(self._encode(subject.encode, texts)):
                scores[chosen] = subject.model(**batch).logits.float().sigmoid().cpu().numpy()
        return scores.T

    def _encode(self, encode: DiscourseTokenizer, texts: list[str]) -> list[Row]:
        return encode.rows(texts, truncation=True, max_length=self.max_tokens)

    @cached_property
    def _drawn(self) -> list[Any]:
        """Every run trains on the same examples. Building the mix is slow, so they are kept."""
        path = (
            self.folders.output / f"examples-{digest(self.shares, self.trust, self.examples)}.json"
        )
        if not path.exists():
            mix = Mix(read_converted(self.folders.converted), self.shares, self.trust)
            records = [record for draw in mix.draws(self.examples) for record in draw]
            labelled = [(r.text, r.labels) for r in records if r.labels.keys() & set(_LABELS)]
            write_kept(path, labelled[: self.examples])
        drawn: list[Any] = read_kept(path)
        return drawn

    @cached_property
    def _dev(self) -> list[Any]:
        sources = (
            read_source(self.folders.corpora, name, "dev") for name in ("jigsaw", "dynahate")
        )
        return [
            (r.text, r.labels) for rows in sources for r in sample(rows, self.test_comments // 2)
        ]

    @cached_property
    def _tests(self) -> tuple[list[Any], list[dict[str, Any]]]:
        comments = sample(read_source(self.folders.corpora, "jigsaw", "test"), self.test_comments)
        return comments, hatecheck(self.folders.corpora)
