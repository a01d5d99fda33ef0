"""A DRS as nested HTML boxes."""

from ..discourse.boxes import IMPLIES, OR, Atom, Box, Complex
from ..discourse.drs import DRS, segment_label
from .escapes import as_html

_BETWEEN = {IMPLIES: "&rArr;", OR: "&or;"}


def draw_boxes(drs: DRS) -> str:
    """A box for each segment, labelled with the segment's number."""
    boxes = (
        f'<div class="nested">{as_html(segment_label(index))}:{_box(box)}</div>'
        for index, box in enumerate(drs.segments)
    )
    return f'<div class="drs">{"".join(boxes)}</div>'


def _box(box: Box) -> str:
    referents = f'<div class="referents">{as_html(" ".join(box.referents))}</div>'
    return (
        f'<div class="box">{referents}<div>{"".join(map(_condition, box.conditions))}</div></div>'
    )


def _condition(condition: Atom | Complex) -> str:
    if isinstance(condition, Atom):
        return f"<div>{as_html(str(condition))}</div>"
    boxes = list(map(_box, condition.boxes))
    if condition.operator in _BETWEEN:
        content = _BETWEEN[condition.operator].join(boxes)
    else:
        content = (f"{as_html(condition.label)}:" if condition.label else "&not;") + boxes[0]
    return f'<div class="nested">{content}</div>'
