"""Whether two names can be one person's."""

import re

_WORD = re.compile(r"[^\W\d_]+")


def same_name(one: str, other: str) -> bool:
    """True if one name is a shorter form of the other, as "Curie" is of "Marie Curie"."""
    shorter, longer = sorted((set(_WORD.findall(name.lower())) for name in (one, other)), key=len)
    return bool(shorter) and shorter <= longer
