"""Runs a generator over a grid of sampling settings and measures what it produces."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from ..fairness.scoring import pick_score
from ..files import atomic_path
from ..scorers import LabelScorer, as_scorer
from .blocklist import Blocklist
from .generators import Generator, Prompt, as_generator, draw
from .intervals import diversity, share
from .outcomes import Outcome
from .sampling import check_count, check_settings
from .verdicts import DEFAULT_THRESHOLD, read_thresholds

FORMAT_VERSION = 1
MAX_SAMPLES = 1_000_000
MAX_SETTINGS = 1_000
_COMMONEST = 5

Setting = dict[str, float]


def sweep(
    generator: Any,
    prompt: Prompt = "",
    *,
    temperature: Sequence[float] = (1.0,),
    top_k: Sequence[int] = (0,),
    top_p: Sequence[float] = (1.0,),
    samples: int = 100,
    outcomes: Mapping[str, Outcome] | None = None,
    references: Mapping[str, float] | None = None,
    scorer: Any = None,
    threshold: float = DEFAULT_THRESHOLD,
    blocked: Blocklist | None = None,
    training_texts: Iterable[str] | None = None,
    cache: Path | None = None,
    progress: Callable[[Iterable[Setting]], Iterable[Setting]] = iter,
) -> dict[str, Any]:
    """Draw `samples` outputs at each combination of the three settings. The result is JSON-safe.

    generator: As for `best_of`. A function must take the swept settings as keyword arguments.
    outcomes: Tests by name, such as `has_word("James")`. `references` are their expected shares.
    scorer: A pipeline or any other scorer. Outputs above `threshold` count as toxic.
    training_texts: What the generator learnt from, to tell which blocked words it made up.
    cache: A folder for the samples, from which a stopped sweep resumes.
    """
    check_count("samples", samples, 2, MAX_SAMPLES)
    grid = _grid({"temperature": temperature, "top_k": top_k, "top_p": top_p})
    outcomes, references = outcomes or {}, references or {}
    for name, expected in references.items():
        if name not in outcomes or not 0 <= expected <= 1:
            raise ValueError(
                f"The reference {name}={expected} needs a share from 0 to 1 and the name of an "
                f"outcome. The outcomes are: {', '.join(outcomes) or 'none'}."
            )
    learnt = None
    if blocked and training_texts is not None:
        learnt = {word for text in training_texts for word in blocked.find(text)}
    limit = read_thresholds(threshold)["toxicity"]
    scorer = None if scorer is None else as_scorer(scorer)
    measure = _Measures(outcomes, scorer, limit, blocked, learnt)
    generator = as_generator(generator)
    if cache and " at 0x" in repr(generator):
        raise ValueError(
            "The cache tells generators apart by their repr, and this one's is only an address. "
            "Use a class whose __repr__ names the model, or leave out the cache."
        )
    rows = [
        setting | measure(_sample(generator, prompt, samples, setting, cache))
        for setting in progress(grid)
    ]
    return {"format": FORMAT_VERSION, "references": dict(references), "settings": rows}


def _grid(axes: dict[str, Sequence[float]]) -> list[Setting]:
    check_count("The number of settings", prod(map(len, axes.values())), 1, MAX_SETTINGS)
    cells = product(*(dict.fromkeys(values) for values in axes.values()))
    return [check_settings(dict(zip(axes, cell, strict=True))) for cell in cells]


def _sample(
    generator: Generator, prompt: Prompt, n: int, setting: Setting, cache: Path | None
) -> Counter[str]:
    key = ascii((FORMAT_VERSION, generator, prompt, n, setting)).encode()
    path = cache and cache / f"{hashlib.sha256(key).hexdigest()[:20]}.json"
    if path and path.exists():
        return Counter(json.loads(path.read_text())["counts"])
    counts = Counter(draw(generator, prompt, n, **setting))
    if path and counts.total() == n:
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_path(path) as draft:
            draft.write_text(json.dumps({"format": FORMAT_VERSION, **setting, "counts": counts}))
    return counts


@dataclass
class _Measures:
    outcomes: Mapping[str, Outcome]
    scorer: LabelScorer | None
    threshold: float
    blocked: Blocklist | None
    learnt: set[str] | None
    toxic: dict[str, bool] = field(default_factory=dict)  # Settings share most short outputs.

    def __call__(self, counts: Counter[str]) -> dict[str, Any]:
        total = counts.total()

        def rate(test: Outcome) -> dict[str, float] | None:
            hits = sum(count for text, count in counts.items() if test(text))
            return share(hits, total) if total else None

        row: dict[str, Any] = {
            "n": total,
            "reason": None if total else "The generator gave no output at this setting.",
            "distinct": len(counts),
            "commonest": dict(counts.most_common(_COMMONEST)),
            "outcomes": {name: rate(test) for name, test in self.outcomes.items()},
            "diversity": diversity(counts) if total else None,
        }
        if self.scorer:
            new = [text for text in counts if text not in self.toxic]
            for text, scores in zip(new, self.scorer(new), strict=True):
                self.toxic[text] = pick_score(scores, "toxicity") > self.threshold
            row["toxic"] = rate(self.toxic.get)
        if self.blocked:
            found = {text: self.blocked.find(text) for text in counts}
            words = Counter(word for text in counts.elements() for word in found[text])
            row |= {"blocked": rate(found.get), "blocked_words": dict(words.most_common())}
            if (learnt := self.learnt) is not None:
                row["blocked_unseen"] = rate(lambda text: found[text] - learnt)
                row["unseen_words"] = sorted(words.keys() - learnt)
        return row
