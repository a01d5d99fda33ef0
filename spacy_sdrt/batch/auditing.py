"""Audits a file or folder a batch at a time, in one process or on a cluster."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from itertools import chain, islice
from pathlib import Path

from ..display.terminal import with_progress
from ..fairness.columns import Case
from ..fairness.examiner import Examiner, Finding
from ..fairness.ledger import Ledger
from ..fairness.report import Report
from ..fairness.table import Table
from ..files.reading import STDIN, list_files
from .cluster import Cluster
from .journal import resumable

Load = Callable[..., Examiner]  # takes `gpu_id` on a cluster


def audit_table(
    load: Load, table: Table | None, outputs: Sequence[Path] = (), cluster: Cluster | None = None
) -> Report:
    """Audit the table, or with None only probe, and save the report under each of `outputs`.

    Until then the findings are kept beside the first output, so that a stopped audit resumes.
    """
    has_work = table is not None and table.layout.needs_text
    sizes = _check(table) if table and has_work else {}
    if cluster and not sizes:
        raise ValueError("Ray's workers cannot read a pipe. Give a folder of files.")
    examiner = load()
    ledger = Ledger(examiner.settings)

    def examine(cases: Iterable[Case]) -> Iterator[tuple[Case, Finding]]:
        if cluster and table:
            return zip(cases, _on_cluster(cluster, load, table, sizes, len(ledger)), strict=True)
        return examiner.examine(cases)

    with (
        resumable(examine, outputs[0], examiner.fingerprint(), identify=Case.content)
        if outputs and has_work
        else nullcontext(examine)
    ) as work:
        for case, finding in with_progress(work(table.cases() if table else ())):
            ledger.add(case, finding)
        report = ledger.report(examiner.probe())
        for path in outputs:
            report.save(path)
    return report


def _check(table: Table) -> dict[Path, int]:
    """Count each file's rows, so that a bad one is found before any is scored. Not for a pipe."""
    files = list_files(table.source, table.format)
    if table.source == STDIN or not files[0].is_file():
        return {}
    return {file: sum(1 for _ in table.part(file).cases()) for file in files}


def _on_cluster(
    cluster: Cluster, load: Load, table: Table, sizes: dict[Path, int], done: int
) -> Iterator[Finding]:
    """The findings from row `done` on. A file that was begun is examined again."""
    files = list(sizes)
    while done >= sizes[files[0]]:
        done -= sizes[files.pop(0)]
    by_file = cluster.map_files(load, partial(_examine, table), [f.absolute() for f in files])
    return islice(chain.from_iterable(by_file), done, None)


def _examine(table: Table, examiner: Examiner, file: Path) -> list[Finding]:
    return [finding for _, finding in examiner.examine(table.part(file).cases())]
