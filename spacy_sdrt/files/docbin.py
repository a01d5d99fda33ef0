"""Rows from a DocBin, one Doc at a time.

A DocBin is one compressed msgpack map of columns, which spaCy unpacks whole. Here the columns that
hold the texts go to temporary files, and only the distinct words stay in memory.
"""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO, Any

from .rows import TEXT, Row, absent_columns

_CHUNK = 1 << 16
_LENGTH_BYTES = {b"\xc4": 1, b"\xc5": 2, b"\xc6": 4}  # after msgpack's three marks of a binary
_PACKED = ("tokens", "spaces", "lengths")
_UNUSED_LISTS = ("flags", "span_groups", "user_data")


def read_docbin(file: IO[bytes], source: str, wanted: Sequence[str]) -> Iterator[Row]:
    """Each Doc's text, with its `cats` as further columns."""
    from srsly.msgpack.exceptions import UnpackException

    try:
        for number, record in enumerate(_records(file), 1):
            absent = absent_columns(wanted, list(record))
            problem = f"its cats lack {absent[0]!r}." if absent else None
            yield Row(f"{source}, doc {number}", record, problem)
    except (ValueError, LookupError, TypeError, zlib.error, UnpackException) as error:
        raise ValueError(f"{source} is not a whole DocBin. Save it with DocBin.to_disk.") from error


def _records(file: IO[bytes]) -> Iterator[dict[str, Any]]:
    import numpy as np

    with ExitStack() as stack:
        columns = {name: stack.enter_context(TemporaryFile()) for name in (*_PACKED, "cats")}
        words, width = _spool(_Inflated(file), columns)
        for column in columns.values():
            column.seek(0)
        while size := columns["lengths"].read(4):
            count = int(np.frombuffer(size, np.uint32)[0])
            # A token's first attribute is always the hash of its text.
            keys = np.frombuffer(columns["tokens"].read(8 * width * count), np.uint64)[::width]
            tokens = zip(keys.tolist(), columns["spaces"].read(count), strict=True)
            text = "".join(words[key] + " " * spaced for key, spaced in tokens)
            yield {**json.loads(columns["cats"].readline()), TEXT: text}


def _spool(stream: "_Inflated", columns: Mapping[str, IO[bytes]]) -> tuple[dict[int, str], int]:
    """Fill the columns. Returns the strings by hash, and the number of attributes a token."""
    from spacy.strings import get_string_id
    from srsly.msgpack import Unpacker

    unpacker, found = Unpacker(stream, read_size=_CHUNK, raw=False, strict_map_key=False), {}
    for _ in range(unpacker.read_map_header()):
        name = unpacker.unpack()
        if name in _PACKED:
            size = int.from_bytes(unpacker.read_bytes(_LENGTH_BYTES[unpacker.read_bytes(1)]))
            for done in range(0, size, _CHUNK):
                columns[name].write(unpacker.read_bytes(min(_CHUNK, size - done)))
        elif name == "cats":
            for _ in range(unpacker.read_array_header()):
                columns[name].write(f"{json.dumps(unpacker.unpack(), default=float)}\n".encode())
        elif name in _UNUSED_LISTS:
            for _ in range(unpacker.read_array_header()):
                unpacker.skip()
        else:
            found[name] = unpacker.unpack()
    stream.read(1)  # Reaches the checksum at the end.
    return {get_string_id(word): word for word in found["strings"]}, len(found["attrs"])


class _Inflated:
    """A zlib stream as a file to read."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._inflater = file, zlib.decompressobj()

    def read(self, size: int) -> bytes:
        while not self._inflater.eof:
            packed = self._inflater.unconsumed_tail or self._file.read(_CHUNK)
            if data := self._inflater.decompress(packed, size):
                return data
            if not packed:
                raise ValueError("The stream is cut short.")
        return b""
