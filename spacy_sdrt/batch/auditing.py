"""Scores a folder for an audit on a cluster."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from ..display.terminal import with_progress
from ..fairness.scoring import as_function
from ..files import read_rows
from ..files.reading import STDIN, list_files
from .cluster import Cluster


def score_folder(
    cluster: Cluster, load: Callable[..., Any], source: str, label: str, reading: dict[str, Any]
) -> list[float]:
    """Each row's score for `label`, in the order of `read_rows(source, **reading)`."""
    if source == STDIN:
        raise ValueError("Ray's workers cannot read standard input. Give a folder of files.")
    files = [path.absolute() for path in list_files(source, reading["format"])]
    scored = cluster.map_files(
        lambda gpu_id: as_function(load(gpu_id=gpu_id), label),
        partial(_score_file, reading=reading),
        files,
    )
    return [score for part in with_progress(scored, f"of {len(files):,} files") for score in part]


def _score_file(score: Callable[[list[str]], Any], file: Path, reading: dict[str, Any]) -> Any:
    rows = read_rows(file, **reading, allow_empty=True)
    return score([row[reading["text_column"]] for row in rows]).tolist()
