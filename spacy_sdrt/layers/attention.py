"""SDRT attention, `softmax(QK^T / sqrt(d_k)) V + SD`, and the encoder layer around it."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..discourse.relations import RELATIONS

MODES = ("linear", "discourse")


class Discourse(NamedTuple):
    """The segments of a batch, as made by `discourse_arrays`."""

    membership: Tensor  # (batch, segments, tokens), 1 where a token is in a segment
    links: Tensor  # (batch, segments, segments), from each segment to its heads
    relations: Tensor  # (batch, segments, relations)


class SegmentedDiscourse(nn.Module):
    """The SD term. W_SD is held in two blocks, so that a segment's part is computed once."""

    def __init__(self, width: int, mode: str) -> None:
        super().__init__()
        if mode not in MODES:
            raise ValueError(f"Unknown SDRT attention mode {mode!r}. Use one of {MODES}.")
        self.token = nn.Linear(width, width, bias=False)
        self.segment = (
            nn.Linear(2 * width + len(RELATIONS), width, bias=False)
            if mode == "discourse"
            else None
        )
        for weight in self.parameters():
            nn.init.zeros_(weight)

    def forward(self, states: Tensor, discourse: Discourse | None) -> Tensor:
        term: Tensor = self.token(states)
        if self.segment is None or discourse is None:
            return term
        membership, links, relations = discourse
        segments = membership @ states / membership.sum(-1, keepdim=True).clamp(min=1)
        place = self.segment(torch.cat([segments, links @ segments, relations], -1))
        return term + membership.transpose(1, 2) @ place


class Attend(nn.Module):
    """Scaled dot-product attention over packed queries, keys and values."""

    def __init__(self, heads: int) -> None:
        super().__init__()
        self.heads = heads

    def forward(self, packed: Tensor, bias: Tensor | None) -> Tensor:
        query, key, value = packed.unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(query, key, value, attn_mask=bias)
        return mixed.transpose(1, 2).flatten(2)


class SDRTAttention(nn.Module):
    """Multi-head attention plus SD. With no `mode` it is the plain attention of BERT.

    `discourse_bias` adds a learned score, for each head, to pairs of tokens in the same segment and
    in linked segments.
    """

    def __init__(
        self, width: int, heads: int, mode: str | None, *, discourse_bias: bool = False
    ) -> None:
        super().__init__()
        if width % heads:
            raise ValueError(f"The width ({width}) must be a multiple of the heads ({heads}).")
        self.qkv = nn.Linear(width, 3 * width)
        self.attend = Attend(heads)
        self.sd = None if mode is None else SegmentedDiscourse(width, mode)
        self.closeness = nn.Parameter(torch.zeros(2, heads, 1, 1)) if discourse_bias else None

    def forward(
        self, states: Tensor, mask: Tensor | None = None, discourse: Discourse | None = None
    ) -> Tensor:
        """`states` is (batch, tokens, width); `mask` (batch, tokens) is False on padding."""
        bias = None if mask is None else mask[:, None, None, :]
        if self.closeness is not None and discourse is not None:
            scores = self._discourse_bias(self.closeness, discourse)
            bias = scores if bias is None else scores.masked_fill(~bias, -torch.inf)
        mixed: Tensor = self.attend(self.qkv(states), bias)
        return mixed if self.sd is None else mixed + self.sd(states, discourse)

    @staticmethod
    def _discourse_bias(closeness: Tensor, discourse: Discourse) -> Tensor:
        membership, links, _ = discourse
        linked = (links + links.transpose(1, 2) > 0).to(membership.dtype)
        tokens = membership.transpose(1, 2)
        same, near = tokens @ membership, tokens @ linked @ membership
        return closeness[0] * same[:, None] + closeness[1] * near[:, None]


class EncoderLayer(nn.Module):
    """BERT's layer, with SDRT attention where a mode is given."""

    def __init__(self, width: int, heads: int, mode: str | None = None) -> None:
        super().__init__()
        self.attention = SDRTAttention(width, heads, mode)
        self.merge = nn.Linear(width, width)
        self.attention_norm = nn.LayerNorm(width, eps=1e-12)
        self.expand = nn.Linear(width, 4 * width)
        self.contract = nn.Linear(4 * width, width)
        self.output_norm = nn.LayerNorm(width, eps=1e-12)
        self.dropout = nn.Dropout(0.1)

    def forward(
        self, states: Tensor, mask: Tensor | None, discourse: Discourse | None = None
    ) -> Tensor:
        attended = self.merge(self.attention(states, mask, discourse))
        states = self.attention_norm(states + self.dropout(attended))
        fed = self.contract(functional.gelu(self.expand(states)))
        output: Tensor = self.output_norm(states + self.dropout(fed))
        return output
