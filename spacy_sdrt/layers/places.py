"""Where tokens stand in the discourse, in the two layouts that the SD term can read.

Each `describe`s every place as its segment's mean, its heads' mean and its relations, and `spread`s
one vector a place back over the tokens.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from ..discourse.features import by_dependent
from ..discourse.relations import RELATIONS, Relation


class Discourse(NamedTuple):
    """Dense matrices, as made by `discourse_arrays`. For short windows, and for export to ONNX."""

    membership: Tensor  # (batch, segments, tokens), 1 where a token is in a segment
    links: Tensor  # (batch, segments, segments), from each segment to its heads
    relations: Tensor  # (batch, segments, relations)

    def describe(self, states: Tensor) -> Tensor:
        segments = self.membership @ states / self.membership.sum(-1, keepdim=True).clamp(min=1)
        return torch.cat([segments, self.links @ segments, self.relations], -1)

    def spread(self, places: Tensor) -> Tensor:
        return self.membership.transpose(1, 2) @ places


class Places(NamedTuple):
    """Indices, which take memory linear in the length. Positions run on through the batch."""

    members: Tensor  # the positions in each segment, one segment after another
    sizes: Tensor  # (segments,); an empty segment stands for none
    segments: Tensor  # (places, 1 + heads): a place's own segment, then those it attaches to
    labels: Tensor  # (places, heads): each link's relation, counted from 1, or 0 for no link
    of_token: Tensor  # (batch, tokens): each token's place
    relation_gain: float = 1.0

    def describe(self, states: Tensor) -> Tensor:
        starts = self.sizes.cumsum(0) - self.sizes
        means = functional.embedding_bag(self.members, states.flatten(0, 1), starts, mode="mean")
        picked = _rows(means, self.segments)
        relations = functional.one_hot(self.labels, len(RELATIONS) + 1)[..., 1:].sum(1).to(means)
        links = relations.sum(1, keepdim=True).clamp(min=1)
        attached = torch.cat([picked[:, 1:].sum(1), relations * self.relation_gain], -1) / links
        return torch.cat([picked[:, 0], attached], -1)

    def spread(self, places: Tensor) -> Tensor:
        return _rows(places, self.of_token)

    def pairs(self) -> tuple[Tensor, Tensor]:
        """Which tokens share a segment, and which are in linked ones: (batch, tokens, tokens)."""
        segments = self.segments[self.of_token]
        own = segments[:, None, :, :1]
        holds = (segments[:, :, None] == own) & (self.sizes[own] > 0)
        linked = holds[..., 1:].any(-1)
        return holds[..., 0], linked | linked.transpose(1, 2)

    @classmethod
    def from_ranges(cls, ranges: Tensor, past: int = 0, relation_gain: float = 1.0) -> "Places":
        """From the `discourse` input of a Hugging Face variant, after `past` cached tokens."""
        batch, tokens = ranges.shape[:2]
        length, device = past + tokens, ranges.device
        position = torch.arange(past, length, device=device)[:, None, None]
        text_start = torch.arange(batch, device=device)[:, None, None, None] * length
        start, end = ((ranges[..., :2] + position).clamp(0, length) + text_start).unbind(-1)
        base = length + 1
        keys, segments = torch.where(end > start, start * base + end - start, 0).unique(
            return_inverse=True
        )
        sizes = keys % base
        members = (keys // base - sizes.cumsum(0) + sizes).repeat_interleave(sizes)
        members += torch.arange(len(members), device=device)
        # Neighbours with the same features share a place, so W_SD projects it once.
        rows = torch.cat([segments, ranges[..., 1:, 2]], -1).flatten(0, 1)
        is_new = functional.pad((rows[1:] != rows[:-1]).any(1), (1, 0), value=True)
        segments, labels = rows[is_new].tensor_split([segments.shape[-1]], 1)
        of_token = is_new.cumsum(0).view(batch, tokens) - 1
        return cls(members, sizes, segments, labels, of_token, relation_gain)

    @classmethod
    def from_graphs(cls, segment_ids: Tensor, graphs: Sequence[Iterable[Relation]]) -> "Places":
        """From each token's segment, (batch, tokens) with -1 for none, and each text's links."""
        rows: list[list[tuple[int, int]]] = [[(0, 0)]]
        firsts = []
        for ids, graph in zip(segment_ids.tolist(), graphs, strict=True):
            first, count, heads = len(rows), max(ids) + 1, by_dependent(graph)
            firsts.append([first])
            for segment in range(count):
                links = [
                    (first + link.head if 0 <= link.head < count else 0, label_number(link))
                    for link in heads.get(segment, ())
                ]
                rows.append([(first + segment, 0), *links])
        slots = max(2, *map(len, rows))
        table = segment_ids.new_tensor([row + [(0, 0)] * (slots - len(row)) for row in rows])
        of_token = torch.where(segment_ids < 0, 0, segment_ids + segment_ids.new_tensor(firsts))
        sizes = of_token.flatten().bincount(minlength=len(rows))
        members = of_token.flatten().argsort(stable=True)[int(sizes[0]) :]
        sizes[0] = 0
        return cls(members, sizes, table[..., 0], table[:, 1:, 1], of_token)


def label_number(link: Relation) -> int:
    if link.label not in RELATIONS:
        raise ValueError(f"Unknown relation {link.label!r}. Use one of: {', '.join(RELATIONS)}.")
    return RELATIONS.index(link.label) + 1


def _rows(table: Tensor, indices: Tensor) -> Tensor:
    # The backward pass of `index_select` is far quicker than that of `table[indices]`.
    return table.index_select(0, indices.flatten()).unflatten(0, indices.shape)
