"""The segment boundaries that Markdown and chat layout settle without a model."""

import re

_FENCED_CODE = re.compile(r"^[ \t]*(```|~~~)[^\n`]*\n.*?^[ \t]*\1", re.MULTILINE | re.DOTALL)
_SPEAKER = r"(?:<[\w-]{1,24}> |[\w-]{1,24}: )"
# A heading, list item, table row or speaker's name at the start of a line.
_LINE_MARKER = re.compile(
    rf"^[ \t]*(#{{1,6}} |[-*+•] |\d{{1,3}}[.)] |\||\[[\d:]{{4,8}}\] {_SPEAKER}?|{_SPEAKER})",
    re.MULTILINE,
)
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


def layout(text: str) -> tuple[list[int], list[tuple[int, int]]]:
    """Offsets at which a segment must begin, and ranges inside which none may."""
    if "\n" not in text:
        return [], []
    markers = [match.span(1) for match in _LINE_MARKER.finditer(text)]
    code = [match.span() for match in _FENCED_CODE.finditer(text)]
    cuts = [match.end() for match in _BLANK_LINE.finditer(text)]
    cuts += [start for start, _ in markers] + [offset for block in code for offset in block]
    return cuts, code + [(start, end + 1) for start, end in markers]
