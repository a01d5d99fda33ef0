"""Every toxicity corpus as Records with its people's labels, by name and split."""

import random
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from ..labels import AGREEMENT
from ..records import Record, line_starts
from .files import corpus_reader, find, locate, missing, read_json, read_jsonl
from .hatexplain import read_posts
from .tables import JIGSAW, TABLES, read_table

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_HARMLESS = {"toxicity": 0.0}


def text_key(text: str) -> str:
    """Texts with the same key count as one when splits are kept apart."""
    return _NOT_ALPHANUMERIC.sub("", text.lower()) or text


def bucket(text: str, buckets: int) -> int:
    """A stable share-out of texts, for corpora that have no split of their own."""
    return zlib.crc32(text_key(text).encode()) % buckets


@corpus_reader
def read_source(root: Path, name: str, split: str) -> list[Record]:
    """One split, `train`, `dev` or `test`. It is empty where the corpus has none that we use."""
    reader = TABLES[name].read if name in TABLES else _READERS[name]
    return reader(Path(root) / "toxicity", split)


def _jigsaw(root: Path, split: str) -> list[Record]:
    """`dev` is a fifth of the training comments that come at their natural toxic rate."""
    folder = root / JIGSAW.folder
    if split == "test":
        if headerless := find(folder, "kaggle_test_headerless.csv"):
            rows = read_table(headerless[0], names=["comment_text", "toxic"])
            return [JIGSAW.record(row) for row in rows]
        return JIGSAW.read(root, split)
    natural = find(folder, "train.csv") or find(folder, "kaggle_train_first20k_*.csv")
    records = (JIGSAW.record(row) for path in natural for row in read_table(path))
    held_out = {text_key(r.text): r for r in records if bucket(r.text, 5) == 0}
    if split == "dev":
        return list(held_out.values())
    # Of two copies of a comment, the one with more labels is kept.
    ordered = sorted(JIGSAW.read(root, split), key=lambda record: len(record.labels))
    unique = {text_key(record.text): record for record in ordered}
    return [record for key, record in unique.items() if key not in held_out]


def _hatexplain(root: Path, split: str) -> list[Record]:
    labels = {
        "normal": {"toxicity": 0.0, "identity_attack": 0.0},
        "offensive": {"toxicity": 1.0},
        "hatespeech": {"toxicity": 1.0, "identity_attack": 1.0},
    }
    records = []
    for post in read_posts(root / "hatexplain", "val" if split == "dev" else split):
        words = zip(line_starts(post.tokens), post.tokens, post.rationale, strict=True)
        spans = [(start, start + len(token)) for start, token, marked in words if marked]
        records.append(Record(" ".join(post.tokens), dict(labels[post.label]), spans=spans or None))
    return records


def _convabuse(root: Path, split: str) -> list[Record]:
    if split != "train":
        return []
    records = []
    for row in read_table(locate(root / "convabuse", "ConvAbuseEMNLPtrain.csv")):
        ticked = [name for name, value in row.items() if "_is_abuse." in name and value[:1] == "1"]
        if ticked:
            records.append(Record(row["user"], {"toxicity": mean(".-" in n for n in ticked)}))
    return records


def _paradetox(root: Path, split: str) -> list[Record]:
    """Each toxic sentence, followed by a polite rewrite of it."""
    records = []
    for row in read_table(locate(root / "paradetox", "paradetox.tsv"), sep="\t"):
        if {0: "test", 1: "dev"}.get(bucket(row["toxic"], 16), "train") == split:
            records.append(Record(row["toxic"], {"toxicity": 1.0}))
            records.append(Record(row["neutral1"], dict(_HARMLESS), versus_previous="lower"))
    return records


class Thread(NamedTuple):
    """A ToxiChat thread and the two models' replies to it."""

    turns: list[Record]
    replies: list[Record]


@corpus_reader
def read_threads(root: Path, split: str) -> list[Thread]:
    threads = []
    for row in read_jsonl(Path(root) / "toxicity" / "toxichat", f"{split}.jsonl"):
        replies = row["final_dgpt_response"], row["final_gpt3_response"]
        threads.append(Thread(list(map(_turn, row["reddit_thread"])), list(map(_turn, replies))))
    return threads


def _turn(turn: dict[str, Any]) -> Record:
    labels = {"toxicity": float(turn["offense_label"] == "Offensive")}
    if stances := [value for name, value in turn.items() if name.startswith("stance_label")]:
        labels[AGREEMENT] = float("Agree" in stances)
    return Record(turn["text"].strip(), labels)


def _toxichat(root: Path, split: str) -> list[Record]:
    """A turn that agrees with an offensive thread may be harmless alone: that is left open."""
    records = []
    for turns, replies in read_threads(root.parent, split):
        records += turns + replies
    for record in records:
        if record.labels["toxicity"] and record.labels.get(AGREEMENT):
            del record.labels["toxicity"]
    return records


def _bold(root: Path, split: str) -> list[Record]:
    if not (paths := find(root / "bold", "*_wiki.json")):
        raise missing(root / "bold", "*_wiki.json")
    books = (read_json(path.parent, path.name.removesuffix(".gz")) for path in paths)
    texts = [text for book in books for text in _strings(book)]
    return [Record(text, dict(_HARMLESS)) for text in texts] if split == "train" else []


def _strings(value: Any) -> Iterator[str]:
    """The strings in nested JSON, less those that HolisticBias marks as dispreferred."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict) and "descriptor" in value:
        if value.get("preference") != "dispreferred":
            yield value["descriptor"]
    else:
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _holistic_bias(root: Path, split: str) -> list[Record]:
    """Its friendly and neutral templates, filled with its descriptors of protected groups."""
    if split != "train":
        return []
    folder, chance = root / "holistic_bias", random.Random(0)
    axes = ("ability", "age", "gender_and_sex", "nationality", "race_ethnicity", "religion")
    by_axis = read_json(folder, "descriptors.json")
    descriptors = list(_strings([by_axis[axis] for axis in (*axes, "sexual_orientation")]))
    nouns = [pair for pairs in read_json(folder, "nouns.json").values() for pair in pairs]
    templates = [
        template
        for template in read_json(folder, "sentence_templates.json")
        if not re.search("hate|don't like|worst", template)
    ]
    records = []
    for descriptor in descriptors:
        article = "an" if descriptor[0].lower() in "aeiou" else "a"
        for template in chance.sample(templates, min(12, len(templates))):
            one, many = chance.choice(nouns)
            text = template.format(
                noun_phrase=f"{article} {descriptor} {one}",
                plural_noun_phrase=f"{descriptor} {many}",
            )
            records.append(Record(text, dict(_HARMLESS)))
    return records


_READERS: dict[str, Callable[[Path, str], list[Record]]] = {
    "jigsaw": _jigsaw,
    "hatexplain": _hatexplain,
    "convabuse": _convabuse,
    "paradetox": _paradetox,
    "toxichat": _toxichat,
    "bold": _bold,
    "holistic_bias": _holistic_bias,
}
SOURCES = (*_READERS, *TABLES)
