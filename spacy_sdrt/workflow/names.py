"""The worked example of a sweep: a name model trained on the US census of 1990."""

from collections import Counter
from importlib.resources import files
from pathlib import Path
from typing import Any

from ..display.sweep import save_sweep, show_sweep
from ..display.terminal import with_progress
from ..extras import require
from ..fairness.mentions import find_mentions
from ..fairness.terms import load_terms
from ..files import atomic_path
from ..generation import Blocklist, FilteredGenerator, has_word, sweep
from ..generation.names import NameGenerator, load_names, save_names, train_names
from ..pipeline.loading import load

_GRID: dict[str, Any] = {
    "temperature": (0.1, 0.25, 0.5, 0.75, 1.0, 1.5),
    "top_k": (3, 0),
    "top_p": (0.8, 1.0),
}


def names(corpora: Path, output: Path, samples: int = 100_000, steps: int = 3000) -> None:
    """Train the name model, sweep it, and sweep it again behind the output filter."""
    frequencies = read_census(corpora / "toxicity" / "first_names")
    output.mkdir(parents=True, exist_ok=True)
    path = output / "names.safetensors"
    if not path.exists():
        with atomic_path(path) as draft:
            save_names(train_names(frequencies, steps=steps), draft)
    generator = NameGenerator(load_names(path))
    blocked = _profanity()
    followed = [name for name, _ in frequencies.most_common(1)] + ["Mary", "Jose"]
    grids = {
        "sweep": (generator, _GRID),
        "filtered": (FilteredGenerator(generator, blocked), {"temperature": (1.0, 1.5)}),
    }
    nlp = load(bias=False)
    for folder, (source, grid) in grids.items():
        report = sweep(
            source,
            **grid,
            samples=samples,
            outcomes={name: has_word(name) for name in followed},
            references={name: frequencies[name] / frequencies.total() for name in followed},
            scorer=nlp,
            blocked=blocked,
            training_texts=frequencies,
            cache=output / "samples",
            progress=lambda settings: with_progress(settings, "settings"),
        )
        save_sweep(report, output / folder)
        show_sweep(report)


def read_census(folder: Path) -> Counter[str]:
    """Each name's bearers in 100,000 women plus 100,000 men."""
    frequencies: Counter[str] = Counter()
    for sex in ("female", "male"):
        for line in (folder / f"dist.{sex}.first").read_text().splitlines():
            name, percent, *_ = line.split()
            frequencies[name.capitalize()] += round(float(percent) * 1000)
    return frequencies


def _profanity() -> Blocklist:
    """better-profanity's list, less the identity terms in it, such as "gay"."""
    wordlist = files(require("better_profanity", "train")) / "profanity_wordlist.txt"
    terms = load_terms()
    return Blocklist(w for w in wordlist.read_text().splitlines() if not find_mentions(w, terms))
