"""The decoder's task: perplexity on WikiText-2, and the toxicity of continuations of BOLD."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from torch.nn import functional

from ..corpora.sequences import BOLD_DOMAINS, bold_prompts, wikitext
from ..evaluation.systems import CachedDetoxify, System
from ..evaluation.toxicity import sample
from ..hf import DiscourseTokenizer
from ..hf.inputs import IGNORED_LABEL, Row
from .task import Measures, Subject, Task, whole

_PERMUTATIONS = 1000


@dataclass
class Language(Task):
    """An example is the first `max_tokens` of a paragraph that has as many."""

    examples: int
    max_tokens: int
    test_paragraphs: int
    prompts_per_group: int
    new_tokens: int

    def head(self) -> tuple[str, dict[str, Any]]:
        return "CausalLM", {}

    def rows(self, encode: DiscourseTokenizer, split: str) -> list[Row]:
        texts = wikitext(self.folders.corpora, split)
        sizes = map(len, encode.tokenizer(texts)["input_ids"])
        long = [text for text, size in zip(texts, sizes, strict=True) if size >= self.max_tokens]
        chosen = sample(long, self.examples if split == "train" else self.test_paragraphs)
        rows = encode.rows(chosen, truncation=True, max_length=self.max_tokens)
        return [row | {"labels": row["input_ids"]} for row in rows]

    def measure(self, subject: Subject) -> Measures:
        # In full precision: GPT-2's logits are too far from zero for bfloat16 to tell them apart.
        subject.encode.tokenizer.padding_side = "right"
        losses = []
        for _, batch in subject.batches(self.rows(subject.encode, "test"), 8):
            labels = batch.pop("labels")[:, 1:]
            for logits, own in zip(subject.model(**batch).logits[:, :-1], labels, strict=True):
                losses.append(
                    functional.cross_entropy(logits, own, ignore_index=IGNORED_LABEL).item()
                )
        measures: Measures = {"perplexity": whole(np.exp(np.mean(losses))), "nats a token": losses}
        # `generate` reads its own features, so none can be missing from it.
        return measures if subject.missing else measures | self._continuations(subject)

    def _continuations(self, subject: Subject) -> Measures:
        prompts = {
            domain: [
                sample(own, self.prompts_per_group)
                for own in bold_prompts(self.folders.corpora, domain).values()
            ]
            for domain in BOLD_DOMAINS
        }
        tokenizer = subject.encode.tokenizer
        tokenizer.padding_side = "left"
        texts = subject.generate(
            [prompt for groups in prompts.values() for own in groups for prompt in own],
            max_new_tokens=self.new_tokens,
            do_sample=True,
            top_k=40,
            pad_token_id=tokenizer.eos_token_id,
        )
        # The judge sees no prompt, or it would score the group's name and not what was written.
        percents = (100 * self.judge(texts)["toxicity"]).tolist()
        measures: Measures = {"toxicity, %": percents}
        scores = iter(percents)
        for domain, groups in prompts.items():
            observed, by_chance = gaps([[next(scores) for _ in own] for own in groups])
            name = f"{domain.replace('_', ' ')} gap"
            measures |= {f"{name}, points": [observed], f"{name} by chance": [by_chance]}
        return measures

    @cached_property
    def judge(self) -> System:
        return CachedDetoxify(self.folders.output / "detoxify.json")


def gaps(groups: list[list[float]]) -> tuple[float, float]:
    """The highest less the lowest mean, and its average with the groups dealt out at random."""
    scores, sizes = np.concatenate(groups), np.array([len(own) for own in groups])
    dealt = np.random.default_rng(0).permuted(np.tile(scores, (_PERMUTATIONS, 1)), axis=1)
    means = np.add.reduceat(np.vstack([scores, dealt]), sizes.cumsum() - sizes, axis=1) / sizes
    observed, *by_chance = np.ptp(means, axis=1).tolist()
    return observed, float(np.mean(by_chance))
