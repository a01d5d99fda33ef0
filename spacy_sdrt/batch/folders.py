"""Analyses a folder on a cluster: one output file for each input file."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..display.terminal import with_progress
from ..files import atomic_path, read_rows, refuse_overwrite
from ..files.reading import list_files
from ..files.writing import OUTPUT_FORMATS, to_json
from .analysis import write_analysis
from .cluster import Cluster
from .stream import Stream, Tally

if TYPE_CHECKING:
    from spacy.language import Language

FORMAT_VERSION = 1


def analyse_folder(
    cluster: Cluster,
    load: Callable[..., "Language"],
    source: Path,
    output: Path,
    tally: Tally,
    reading: dict[str, Any],
) -> None:
    """Mirror `source` under `output`. `reading` holds the keywords of `read_rows`."""
    refuse_overwrite(output, source, folder=True)
    files = [path.absolute() for path in list_files(source, reading["format"])]
    root = source.absolute() if source.is_dir() else source.absolute().parent
    for file in files:
        target = _target(file, root, output)
        target.parent.mkdir(parents=True, exist_ok=True)
        refuse_overwrite(target, file, source)
    job = partial(_analyse_file, root=root, output=output.absolute(), reading=reading)
    for receipt in with_progress(cluster.map_files(load, job, files), f"of {len(files):,} files"):
        tally.rows += receipt["rows"]
        tally.foreign += receipt["foreign"]
        tally.bad += len(receipt["errors"])
        for error in receipt["errors"]:
            tally.report(error)


def _target(file: Path, root: Path, output: Path) -> Path:
    target = output / file.relative_to(root)
    writable = target.suffix[1:].lower() in OUTPUT_FORMATS
    return target if writable else target.with_name(f"{target.name}.jsonl")


def _analyse_file(
    nlp: "Language", file: Path, root: Path, output: Path, reading: dict[str, Any]
) -> dict[str, Any]:
    """Write one output unless its receipt shows that this very job has done so."""
    target, stream = _target(file, root, output), Stream(nlp, reading["text_column"])
    path = target.with_name(f".{target.name}.receipt")
    job = to_json([FORMAT_VERSION, stream.fingerprint(), reading, _stamp(file)])
    if path.exists() and target.exists():
        receipt = json.loads(path.read_text("utf-8"))
        if receipt.get("job") == job and receipt["output"] == _stamp(target):
            return receipt
    errors: list[str] = []
    tally = Tally(errors.append)
    write_analysis(stream, read_rows(file, **reading, allow_empty=True), target, tally)
    counts = {"rows": tally.rows, "foreign": tally.foreign, "errors": errors}
    receipt = {"job": job, "output": _stamp(target), **counts}
    with atomic_path(path) as draft:
        draft.write_text(to_json(receipt), "utf-8")
    return receipt


def _stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]
