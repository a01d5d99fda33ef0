"""HateXplain (Mathew et al., 2021), in its upstream layout."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from .files import corpus_reader, read_json


class Post(NamedTuple):
    """`rationale` is the union of the annotators' masks; `targets` were named by at least two."""

    id: str
    tokens: list[str]
    label: str
    rationale: list[int]
    targets: list[str]


@corpus_reader
def read_posts(folder: Path, split: str) -> list[Post]:
    """The posts of the official `train`, `val` or `test` split, with their majority labels."""
    dataset = read_json(Path(folder), "dataset.json")
    posts = []
    for post_id in read_json(Path(folder), "post_id_divisions.json")[split]:
        entry = dataset[post_id]
        tokens, annotators = entry["post_tokens"], entry["annotators"]
        label = Counter(annotator["label"] for annotator in annotators).most_common(1)[0][0]
        marked = {index for mask in entry["rationales"] for index, on in enumerate(mask) if on}
        votes = Counter(target for annotator in annotators for target in annotator["target"])
        targets = [target for target, count in votes.items() if count >= 2 and target != "None"]
        rationale = [int(index in marked) for index in range(len(tokens))]
        posts.append(Post(post_id, tokens, label, rationale, targets))
    return posts
