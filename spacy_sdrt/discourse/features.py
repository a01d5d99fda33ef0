"""A discourse graph as the arrays that SDRT attention reads."""

from collections.abc import Iterable

import numpy as np

from .relations import RELATIONS, Relation

_RELATION_INDEX = {label: index for index, label in enumerate(RELATIONS)}


def by_dependent(relations: Iterable[Relation]) -> dict[int, list[Relation]]:
    grouped: dict[int, list[Relation]] = {}
    for relation in relations:
        grouped.setdefault(relation.dependent, []).append(relation)
    return grouped


def discourse_arrays(
    segment_ids: np.ndarray, heads: dict[int, list[Relation]], first: int, count: int
) -> dict[str, np.ndarray]:
    """The `Discourse` arrays of segments `first` to `first + count`.

    `segment_ids` has one segment a token, or -1. A segment with several heads gets their mean. A
    head outside the range adds its relation and no vector.
    """
    membership = np.arange(first, first + count)[:, None] == segment_ids
    links = np.zeros((count, count), np.float32)
    relations = np.zeros((count, len(RELATIONS)), np.float32)
    for row in range(count):
        attached = heads.get(first + row, ())
        for relation in attached:
            relations[row, _RELATION_INDEX[relation.label]] += 1 / len(attached)
            if 0 <= relation.head - first < count:
                links[row, relation.head - first] += 1 / len(attached)
    return {"membership": membership.astype(np.float32), "links": links, "relations": relations}
