"""Soft labels from Detoxify's weights, which are never shown the name of a group."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from tqdm import tqdm

from ..extras import require
from ..fairness.mentions import find_mentions
from ..fairness.swaps import neutralise
from ..fairness.terms import load_terms
from ..labels import LABELS

_MODEL = "unitary/toxic-bert"
_BATCH = 32


def teach(texts: Sequence[str], cache: Path, device: str) -> list[dict[str, float]]:
    """The teacher's six scores for each text. `cache` lets a stopped run go on."""
    terms = load_terms()
    shown = [neutralise(text, find_mentions(text, terms)) for text in texts]
    cache.touch()
    lines = cache.read_text().splitlines()
    known = dict(json.loads(line) for line in lines if line.endswith("]]"))
    unknown = sorted({text for text in shown if _key(text) not in known})
    with cache.open("a") as file:
        file.write("\n")
        for text, scores in _score(unknown, device) if unknown else ():
            known[_key(text)] = scores
            file.write(json.dumps([_key(text), scores]) + "\n")
    return [dict(zip(LABELS, known[_key(text)], strict=True)) for text in shown]


def _key(text: str) -> str:
    return hashlib.sha1(text.encode(), usedforsecurity=False).hexdigest()


def _score(texts: list[str], device: str) -> Iterator[tuple[str, list[float]]]:
    transformers = require("transformers", "train")
    tokenizer = transformers.AutoTokenizer.from_pretrained(_MODEL)
    classifier = transformers.AutoModelForSequenceClassification
    model = classifier.from_pretrained(_MODEL, dtype=torch.bfloat16).to(device).eval()
    ids = tokenizer(texts, truncation=True, max_length=192)["input_ids"]
    order = sorted(range(len(texts)), key=lambda index: len(ids[index]))
    for start in tqdm(range(0, len(order), _BATCH), "Teacher", disable=None):
        chosen = order[start : start + _BATCH]
        batch = {"input_ids": [ids[index] for index in chosen]}
        padded = tokenizer.pad(batch, pad_to_multiple_of=2, return_tensors="pt")
        with torch.inference_mode():
            scores = model(**padded.to(device)).logits.float().sigmoid().tolist()
        for index, row in zip(chosen, scores, strict=True):
            yield texts[index], [round(score, 4) for score in row]
