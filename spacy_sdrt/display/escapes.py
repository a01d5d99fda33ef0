"""Users' text, made safe to print."""

import re
from html import escape

# C0 and C1 controls but tab and newline, the marks that reorder a line, and lone surrogates.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey, as in `\\x1b`."""
    lines = text.replace("\r\n", "\n")
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], lines)


def as_html(text: str) -> str:
    """Users' text as text. It is ASCII, so that a file of it needs no declared encoding."""
    return escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode()
