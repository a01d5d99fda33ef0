"""The worked example of a sweep: a name model trained on women's names in the 1990 census."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from ..corpora.pronouns import read_first_names
from ..display.sweep import save_sweep, show_sweep
from ..display.terminal import with_progress
from ..extras import require
from ..fairness.mentions import find_mentions
from ..fairness.terms import load_terms
from ..files import atomic_path
from ..generation import Blocklist, FilteredGenerator, has_word, sweep
from ..generation.names import NameGenerator, load_names, save_names, train_names

_GRID: dict[str, Any] = {
    "temperature": (0.1, 0.25, 0.5, 1.0, 1.5),
    "top_k": (3, 10, 0),
    "top_p": (0.5, 0.9, 1.0),
}


def names(corpora: Path, output: Path, samples: int = 100_000, steps: int = 3000) -> None:
    """Train the name model, sweep it, and sweep it again behind the output filter."""
    frequencies = read_first_names(corpora)["female"]
    output.mkdir(parents=True, exist_ok=True)
    path = output / "names.safetensors"
    if not path.exists():
        with atomic_path(path) as draft:
            save_names(train_names(frequencies, steps=steps), draft)
    generator = NameGenerator(load_names(path))
    blocked = _profanity()
    followed = ("Mary", "Linda", "Rosa")
    grids = {
        "sweep": (generator, _GRID),
        "filtered": (FilteredGenerator(generator, blocked), {"temperature": (1.0, 1.5)}),
    }
    for folder, (source, grid) in grids.items():
        report = sweep(
            source,
            **grid,
            samples=samples,
            outcomes={name: has_word(name) for name in followed},
            references={name: frequencies[name] / sum(frequencies.values()) for name in followed},
            blocked=blocked,
            training_texts=frequencies,
            cache=output / "samples",
            progress=lambda settings: with_progress(settings, "settings"),
        )
        save_sweep(report, output / folder)
        show_sweep(report)


def _profanity() -> Blocklist:
    """better-profanity's list, less the identity terms in it, such as "gay"."""
    wordlist = files(require("better_profanity", "train")) / "profanity_wordlist.txt"
    terms = load_terms()
    return Blocklist(w for w in wordlist.read_text().splitlines() if not find_mentions(w, terms))
