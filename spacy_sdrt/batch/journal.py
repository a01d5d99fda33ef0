"""Keeps finished results beside an output, so that an interrupted run resumes."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from itertools import chain
from pathlib import Path
from typing import IO, Any, TypeVar

from filelock import FileLock, Timeout

from ..files import Row
from ..files.rows import Record
from ..files.writing import to_json

FORMAT_VERSION = 1
Item = TypeVar("Item")
Work = Callable[[Iterable[Item]], Iterator[tuple[Item, Record]]]


def _row_content(row: Row) -> Sequence[Any]:
    return row.values, row.problem and row.complaint


@contextmanager
def resumable(
    work: Work[Item],
    output: Path,
    settings: object,
    identify: Callable[[Any], Sequence[Any]] = _row_content,
) -> Iterator[Work[Item]]:
    """`work`, without repeating rows that an unfinished run with equal `settings` did.

    Each result is kept with a hash of its row, so an input that has changed is safe to resume.
    """
    path = output.with_name(f".{output.name}.progress")
    salt = to_json([FORMAT_VERSION, settings])

    def key(row: Item) -> bytes:
        content = to_json([salt, *identify(row)])
        return blake2b(content.encode(), digest_size=12).hexdigest().encode()

    lock = FileLock(output.with_name(f".{output.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise OSError(f"Another run is writing {output}. Wait, or choose another name.") from None
    try:
        path.touch(0o600)  # It quotes the texts, and the output may be private.
        with path.open("a+b") as file:
            yield lambda rows: _replay_then_work(file, key, iter(rows), work)
        path.unlink()
    finally:
        if path.exists() and not path.stat().st_size:
            path.unlink()
        lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)


def _replay_then_work(
    file: IO[bytes], key: Callable[[Item], bytes], rows: Iterator[Item], work: Work[Item]
) -> Iterator[tuple[Item, Record]]:
    file.seek(0)
    for row in rows:
        start, line = file.tell(), file.readline()
        kept, _, result = line.partition(b" ")
        if kept != key(row) or not line.endswith(b"\n"):
            break
        yield row, json.loads(result)
    else:
        return
    file.truncate(start)
    file.seek(start)
    for done, record in work(chain([row], rows)):
        file.write(b"%s %s\n" % (key(done), to_json(record).encode()))
        file.flush()
        yield done, record
