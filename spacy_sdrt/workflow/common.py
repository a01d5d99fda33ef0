"""What several steps check and write alike."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ..files import atomic_path

if TYPE_CHECKING:
    from spacy.language import Language

    from ..evaluation.table import Figure
    from ..layers.network import Network

Measure = Callable[["Language", Path, str], Iterable["Figure"]]


def check_split(split: str) -> None:
    if split not in ("dev", "test"):
        raise ValueError(f"Unknown split {split!r}. Use dev to tune and test to report.")


def measurer(
    measures: Mapping[str, Measure], names: str, corpora: Path, split: str
) -> Callable[["Language"], list["Figure"]]:
    """What measures a pipeline on the corpora in `names`, which has commas between them."""
    check_split(split)
    chosen = [name.strip().lower() for name in names.split(",")]
    if unknown := set(chosen) - measures.keys():
        raise ValueError(f"Unknown corpus {min(unknown)!r}. Give some of {','.join(measures)}.")
    return lambda nlp: [row for name in chosen for row in measures[name](nlp, corpora, split)]


def save_table(table: str, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{table}\n", encoding="utf-8")
    print(table)


def refuse_rounding_in_place(trained: Path, output: Path) -> None:
    if output.resolve() == trained.resolve():
        raise ValueError("Rounding the weights cannot be undone. Give another folder as OUTPUT.")


def save_networks(networks: Iterable["Network"], folder: Path) -> None:
    """Each file is written whole or not at all, since it may replace the default weights."""
    folder.mkdir(parents=True, exist_ok=True)
    for network in networks:
        with atomic_path(folder / f"{network.kind}.safetensors") as draft:
            draft.write_bytes(network.to_bytes())
