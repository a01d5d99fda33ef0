"""CSV and TSV as people save them: any common separator, a title above the header, empty rows."""

import csv
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from .rows import Row, absent_columns, no_such_column

SEPARATORS = ",;\t|"
HEADER_WITHIN = 50
MAX_CELL = 2_000_000  # Above spaCy's longest text, and a bound on what an open quote swallows.
_NO_SEPARATOR = "\x1f"
_TITLE_LINES = 4

Numbered = tuple[int, str]


def read_delimited(lines: Iterator[Numbered], source: str, wanted: Sequence[str]) -> Iterator[Row]:
    """The rows under the first line that names every wanted column."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
    top = list(islice(lines, HEADER_WITHIN))
    if not any(line.strip() for _, line in top):
        return
    start, separator, header = _find_header([line for _, line in top], source, wanted)
    names = _name_columns(header, source, wanted)
    blank = {name: "" for name, cell in zip(names, header, strict=True) if cell.strip()}
    spaced = f"{separator} " in top[start - 1][1]
    body = chain(top[start:], lines)
    for first, cells, problem in _records(body, separator, len(header), spaced):
        if not any(cell.strip() for cell in cells) or (cells == header and len(header) > 1):
            continue  # An empty row, or the header again where files were joined.
        place = f"{source}, line {first}"
        pairs = zip(names, cells, strict=False)
        values = {name: cell for name, cell in pairs if cell or name in blank}
        if not problem and any(cell.strip() for cell in cells[len(names) :]):
            problem = (
                f"it has {len(cells)} cells and the header has {len(names)}. "
                f"Put quotes around a cell that holds {separator!r}."
            )
        if problem:
            yield Row(place, dict.fromkeys(blank) | {"unread": separator.join(cells)}, problem)
        elif absent := absent_columns(wanted, list(values)):
            yield Row(place, dict.fromkeys(blank) | values, f"it ends before column {absent[0]!r}.")
        else:
            yield Row(place, blank | values)


def _find_header(top: list[str], source: str, wanted: Sequence[str]) -> tuple[int, str, list[str]]:
    """The number of lines up to the header's end, its separator, and its cells."""
    widest: list[str] = []
    found, last = None, len(top)
    for start in range(len(top)):
        splits = [(*_first_record(top[start:], mark), mark) for mark in SEPARATORS]
        cells, length, separator = max(splits, key=lambda split: len(split[0]))
        named = [cell.strip() for cell in cells if cell.strip()]
        # A title is narrower than the header. Below the header, "text" may be a cell's value.
        is_header = len(named) > len(widest) or (len(named) == len(widest) == 1 and not found)
        if is_header and start < last and not absent_columns(wanted, named):
            # With one column nothing is separated, and spreadsheets leave its commas unquoted.
            found = start + length, separator if len(cells) > 1 else _NO_SEPARATOR, cells
            if len(named) > 1:
                break
            last = start + _TITLE_LINES  # Or this was a title that is also a column's name.
        if len(named) > len(widest) and (len(widest) < 2 or start < _TITLE_LINES):
            widest = named
    if not found:
        raise no_such_column(source, [*absent_columns(wanted, widest), *wanted][0], widest)
    return found


def _first_record(lines: list[str], separator: str) -> tuple[list[str], int]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return [], 1


def _name_columns(header: list[str], source: str, wanted: Sequence[str]) -> list[str]:
    """Give every column its own name, so that none is lost."""
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        name = cell.strip() or f"column_{position}"
        if name in names and len(absent_columns(wanted, [name])) < len(wanted):
            raise ValueError(f"{source} has two columns named {name!r}. Rename one of them.")
        while name in names:
            name = f"{name}_{position}"
        names[name] = None
    return list(names)


def _records(
    lines: Iterator[Numbered], separator: str, width: int, spaced: bool
) -> Iterator[tuple[int, list[str], str | None]]:
    """Each record's first line, cells and problem. A stray quote spoils only its own line."""
    taken: list[Numbered] = []
    returned: deque[Numbered] = deque()

    def feed() -> Iterator[str]:
        while line := (returned.popleft() if returned else next(lines, None)):
            taken.append(line)
            yield line[1]

    while True:
        taken.clear()
        try:
            reader = csv.reader(feed(), delimiter=separator, skipinitialspace=spaced, strict=True)
            cells = next(reader, None)
            if cells is None:
                return
            if not _swallows_rows(taken, separator, width):
                yield taken[0][0], cells, None
                continue
        except csv.Error:
            pass
        returned.extendleft(reversed(taken[1:]))
        number, line = taken[0]
        cells = line.rstrip("\r\n").split(separator)
        quotes_are_text = separator == "\t" and len(cells) == width  # Many TSVs have no quoting.
        yield number, cells, None if quotes_are_text else _BAD_QUOTE


_BAD_QUOTE = (
    f"a quoted cell is not closed within {MAX_CELL:,} characters, or has text after its closing "
    'quote. Close it, and write each quote inside it as "".'
)


def _swallows_rows(taken: list[Numbered], separator: str, width: int) -> bool:
    """Whether what looks like one quoted cell is several whole rows of a TSV without quoting."""
    whole = all(line.count("\t") == width - 1 for _, line in taken)
    return separator == "\t" and len(taken) > 1 and whole
