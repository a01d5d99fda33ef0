"""The encoder-decoder's tasks: Molweni's questions, and translating Multi30k."""

import re
import string
from collections import Counter
from dataclasses import dataclass
from typing import Any

from ..corpora.sequences import Pair, molweni_questions, multi30k
from ..evaluation.toxicity import sample
from ..extras import require
from ..hf import DiscourseTokenizer
from ..hf.inputs import Row
from .task import Measures, Subject, Task, whole

_ARTICLES = re.compile(r"\b(a|an|the)\b")
_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)


@dataclass
class _TextToText(Task):
    examples: int
    max_tokens: int
    test_examples: int
    new_tokens: int

    def head(self) -> tuple[str, dict[str, Any]]:
        return "Seq2SeqLM", {}

    def pairs(self, split: str) -> list[Pair]:
        raise NotImplementedError

    def score(self, outputs: list[str], targets: list[str]) -> Measures:
        raise NotImplementedError

    def rows(self, encode: DiscourseTokenizer, split: str) -> list[Row]:
        sources, targets = self._sample(split)
        return encode.rows(sources, targets=targets, truncation=True, max_length=self.max_tokens)

    def measure(self, subject: Subject) -> Measures:
        sources, targets = self._sample("test")
        with subject.bfloat16():
            outputs = subject.generate(
                sources, self.max_tokens, max_new_tokens=self.new_tokens, do_sample=False
            )
        return self.score(outputs, targets)

    def _sample(self, split: str) -> tuple[list[str], list[str]]:
        pairs = sample(self.pairs(split), self.examples if split == "train" else self.test_examples)
        return [pair.source for pair in pairs], [pair.target for pair in pairs]


class Questions(_TextToText):
    def pairs(self, split: str) -> list[Pair]:
        return molweni_questions(self.folders.corpora, split)

    def score(self, outputs: list[str], targets: list[str]) -> Measures:
        pairs = zip(outputs, targets, strict=True)
        return {"token F1": [100 * token_f1(output, target) for output, target in pairs]}


class Translation(_TextToText):
    def pairs(self, split: str) -> list[Pair]:
        pairs = multi30k(self.folders.corpora, split)
        return [Pair(f"translate English to German: {source}", target) for source, target in pairs]

    def score(self, outputs: list[str], targets: list[str]) -> Measures:
        bleu = require("sacrebleu", "train").corpus_bleu(outputs, [targets])
        return {"sacreBLEU": whole(bleu.score)}


def token_f1(answer: str, gold: str) -> float:
    """As SQuAD defines it: over words, ignoring case, punctuation and articles."""
    found, wanted = (
        Counter(_ARTICLES.sub(" ", text.lower().translate(_NO_PUNCTUATION)).split())
        for text in (answer, gold)
    )
    total = found.total() + wanted.total()
    return 2 * (found & wanted).total() / total if total else 1.0
