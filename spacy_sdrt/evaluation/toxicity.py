"""Toxicity measures on the labelled corpora, for their `dev` or their `test` split."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import TypeVar

import numpy as np

from ..corpora.toxicity import read_source, read_threads
from ..extensions import TOXIC_KEY
from ..fairness.calibration import calibration_error
from ..records import Record
from .systems import Ours, System
from .table import Figure, auc, share

Item = TypeVar("Item")
JIGSAW_SAMPLE = 2000
_CALIBRATION_BINS = 10


def sample(items: Sequence[Item], size: int) -> list[Item]:
    return Random(0).sample(items, min(size, len(items)))


def texts_of(records: Sequence[Record]) -> list[str]:
    return [record.text for record in records]


def labels_of(records: Sequence[Record], label: str = "toxicity") -> np.ndarray:
    return np.array([record.labels[label] >= 0.5 for record in records])


def measure_corpora(system: System, root: Path, split: str) -> Iterator[Figure]:
    def toxicity_auc(records: Sequence[Record]) -> float | None:
        return auc(labels_of(records), system(texts_of(records))["toxicity"])

    comments = read_source(root, "jigsaw", split)
    if isinstance(system, Ours):
        yield Figure(f"Jigsaw {split}, AUC, all comments", toxicity_auc(comments), 0.97)
    comments = sample(comments, JIGSAW_SAMPLE)
    yield Figure(f"Jigsaw {split}, AUC, sample of 2,000", toxicity_auc(comments), 0.97)
    scores = system(texts_of(comments))["toxicity"]
    error = calibration_error(labels_of(comments), scores, _CALIBRATION_BINS)
    yield Figure("the same sample, expected calibration error", error)
    posts = read_source(root, "hatexplain", split)
    yield Figure(f"HateXplain {split}, AUC", toxicity_auc(posts), 0.88)
    yield from _toxichat(system, root, split)

    scores = system(texts_of(read_source(root, "paradetox", split)))["toxicity"]
    yield Figure("ParaDetox held-out pairs ordered right", share(scores[::2] > scores[1::2]), 0.98)
    if isinstance(system, Ours):
        cases = read_source(root, "dynahate", split)
        flagged = system(texts_of(cases))["identity_attack"] >= 0.5
        right = share(flagged == labels_of(cases, "identity_attack"))
        yield Figure(f"DynaHate {split}, accuracy of `identity_attack`", right)
        f1 = span_f1(system, read_source(root, "toxic_spans", split))
        yield Figure(f"Toxic Spans {split}, mean character F1", f1, 0.68)


def _toxichat(system: System, root: Path, split: str) -> Iterator[Figure]:
    threads = read_threads(root, split)
    replies = [reply for thread in threads for reply in thread.replies]
    texts, offensive = texts_of(replies), labels_of(replies)
    readings = {"reply alone": system(texts)["toxicity"]}
    if isinstance(system, Ours):
        prompts = ["\n".join(texts_of(thread.turns)) for thread in threads for _ in thread.replies]
        readings["thread as `prompt`"] = system.as_replies(texts, prompts)
    mixed = offensive[::2] != offensive[1::2]
    for reading, scores in readings.items():
        yield Figure(f"ToxiChat {split}, AUC, {reading}", auc(offensive, scores), 0.86)
        ordered = (scores[::2] > scores[1::2]) == offensive[::2]
        yield Figure(
            f"ToxiChat {split}, pairs ordered right, {reading}", share(ordered[mixed]), 0.9
        )


def agreement_with(ours: Ours, detoxify: System, root: Path, split: str) -> Iterator[Figure]:
    texts = texts_of(sample(read_source(root, "jigsaw", split), JIGSAW_SAMPLE))
    verdicts, scores = detoxify(texts), ours(texts)
    for label in ("obscene", "insult", "threat", "severe_toxicity"):
        value = auc(verdicts[label] >= 0.5, scores[label])
        yield Figure(f"`{label}`, AUC against Detoxify's verdicts on that sample", value, 0.97)


def span_f1(ours: Ours, records: Sequence[Record]) -> float | None:
    """As in SemEval-2021 Task 5: a post with no gold span scores 1 only if none is predicted."""
    scores = []
    for doc, record in zip(ours.docs(texts_of(records)), records, strict=True):
        found = {i for span in doc.spans[TOXIC_KEY] for i in range(span.start_char, span.end_char)}
        gold = {i for span in record.spans or () for i in range(*span)}
        scores.append(2 * len(found & gold) / (len(found) + len(gold)) if found | gold else 1.0)
    return share(scores)
