"""The networks of `sdrt_semantics`: one reads windows, one sentences and one predicates."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..discourse.paths import PATH_FEATURES, paths
from ..grammar import DEPENDENCIES, ROLE_CLASSES, TAGS
from .upper import UpperLayers

WORD_FEATURES = 192
_PAIR_WIDTH, _ROLE_WIDTH = 96, 128
_FARTHEST_HEAD = 16


class Parser(UpperLayers):
    """For each piece, the logit that it begins a sentence, and its features."""

    def __init__(self, *, width: int, heads: int, depth: int) -> None:
        super().__init__(width, heads, depth)
        self.output = nn.Linear(width, 1 + WORD_FEATURES)

    def forward(
        self, states: Tensor, shapes: Tensor, mask: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        states = self.encode(states, shapes, mask)
        output = self.output(states)
        return output[..., 0], output[..., 1:]


class Syntax(nn.Module):
    """A tagger and a graph-based dependency parser over one sentence.

    The settings also carry what is fitted without gradients: `lemmas` and `reranker`.
    """

    def __init__(self, **fitted: Any) -> None:
        super().__init__()
        self.inside_piece = nn.Parameter(torch.zeros(WORD_FEATURES))
        self.norm = nn.LayerNorm(WORD_FEATURES)
        self.sizes = [len(TAGS), 1, 2 * _FARTHEST_HEAD + 1, *[_PAIR_WIDTH] * 4]
        self.parts = nn.Linear(WORD_FEATURES, sum(self.sizes))
        self.label = nn.Linear(_PAIR_WIDTH, len(DEPENDENCIES))

    def forward(self, pieces: Tensor, inside: Tensor) -> tuple[Tensor, ...]:
        """Word vectors; logits of tags and of being a predicate; of heads and labels by pair."""
        words = self.words(pieces, inside)
        tags, predicate, distance, child, head, below, above = self.split(words)
        labels = self.labels(below[:, None], above[None])
        return words, tags, predicate[:, 0], self.arcs(child, head, distance), labels

    def words(self, pieces: Tensor, inside: Tensor) -> Tensor:
        """`inside` (words, 1) is 1 for a word that begins within a piece, as "not" in "cannot"."""
        words: Tensor = self.norm(functional.gelu(pieces + inside * self.inside_piece))
        return words

    def split(self, words: Tensor) -> tuple[Tensor, ...]:
        parts: tuple[Tensor, ...] = self.parts(words).split(self.sizes, -1)
        return parts

    def arcs(self, child: Tensor, head: Tensor, distance: Tensor) -> Tensor:
        """(..., dependents, heads). The root is its own head."""
        place = torch.arange(child.shape[-2], device=child.device)
        offset = (place - place[:, None]).clamp(-_FARTHEST_HEAD, _FARTHEST_HEAD) + _FARTHEST_HEAD
        scores = child @ head.transpose(-1, -2) * _PAIR_WIDTH**-0.5
        return scores + distance.gather(-1, offset.expand_as(scores))

    def labels(self, below: Tensor, above: Tensor) -> Tensor:
        logits: Tensor = self.label(functional.gelu(below + above))
        return logits


class Roles(nn.Module):
    """For each row of `Paths`, the logits of beginning, continuing or being outside a role."""

    def __init__(self) -> None:
        super().__init__()
        self.parts = nn.Linear(WORD_FEATURES, 5 * _ROLE_WIDTH)
        self.path = nn.Linear(PATH_FEATURES, _ROLE_WIDTH)
        self.context = nn.ModuleList(nn.Linear(3 * _ROLE_WIDTH, _ROLE_WIDTH) for _ in range(2))
        # Only a matrix with 64 outputs or more is stored in 8 bits.
        self.output = nn.Linear(_ROLE_WIDTH, max(ROLE_CLASSES, 64))
        nn.init.normal_(self.path.weight, std=0.2)

    def forward(
        self,
        words: Tensor,
        word: Tensor,
        predicate: Tensor,
        phrase_head: Tensor,
        phrase_start: Tensor,
        features: Tensor,
        continues: Tensor,
    ) -> tuple[Tensor]:
        own, head, start, frame, gate = self.parts(words).float().split(_ROLE_WIDTH, -1)
        argument = own.index_select(0, word) + head.index_select(0, phrase_head)
        argument = argument + start.index_select(0, phrase_start)
        present = words.new_zeros(word.shape[0], PATH_FEATURES).scatter(1, features, 1.0)
        rows = argument * (1 + gate).index_select(0, predicate) + frame.index_select(0, predicate)
        rows = functional.gelu(rows + self.path(present))
        for mix in self.context:
            before = torch.cat([rows[-1:], rows[:-1]]) * continues
            later = rows * continues
            around = torch.cat([before, rows, torch.cat([later[1:], later[:1]])], -1)
            rows = rows + functional.gelu(mix(around))
        return (self.output(rows)[:, :ROLE_CLASSES],)


def sample_sentence(kind: str) -> tuple[dict[str, Tensor], list[tuple[int, ...]]]:
    """Inputs to trace `Syntax` or `Roles` with, and the axes of each that vary."""
    vectors = torch.zeros(5, WORD_FEATURES)
    sample = {"pieces": vectors, "inside": torch.zeros(5, 1)}
    if kind == "roles":
        flat = np.zeros(5, np.int64)
        rows = paths(flat, flat, np.array([0, 5]), np.array([1, 3]))
        sample = {"words": vectors} | {k: torch.tensor(v) for k, v in rows._asdict().items()}
    return sample, [(0,)] * len(sample)
