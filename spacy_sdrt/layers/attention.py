"""SDRT attention, `softmax(QK^T / sqrt(d_k)) V + SD`, and the encoder layer around it."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..discourse.relations import RELATIONS
from .places import Discourse, Places

MODES = ("linear", "discourse")


class AttentionView(NamedTuple):
    """What one attention layer did."""

    weights: Tensor  # (batch, heads, tokens, tokens attended to)
    sd_share: Tensor  # (batch, tokens): |SD| / (|SD| + |softmax(..) V|)

    @classmethod
    def of(cls, weights: Tensor, mixed: Tensor, term: Tensor) -> "AttentionView":
        size = term.float().norm(dim=-1)
        return cls(weights, size / (size + mixed.float().norm(dim=-1)).clamp(min=1e-12))


class SegmentedDiscourse(nn.Module):
    """The SD term. W_SD is held in two blocks, so that a segment's part is computed once."""

    def __init__(self, width: int, mode: str, output_width: int | None = None) -> None:
        super().__init__()
        check_mode(mode)
        output_width = output_width or width
        self.token = nn.Linear(width, output_width, bias=False)
        self.segment = (
            nn.Linear(2 * width + len(RELATIONS), output_width, bias=False)
            if mode == "discourse"
            else None
        )
        for weight in self.parameters():
            nn.init.zeros_(weight)

    def forward(
        self, states: Tensor, discourse: Discourse | Places | None, context: Tensor | None = None
    ) -> Tensor:
        """`context` holds the states that segments are pooled from, if more than `states`."""
        term: Tensor = self.token(states)
        placed = self.place(states if context is None else context, discourse)
        return term if placed is None else term + placed

    def place(self, states: Tensor, discourse: Discourse | Places | None) -> Tensor | None:
        """The part of SD that comes from each token's segment and links."""
        if self.segment is None or discourse is None:
            return None
        return discourse.spread(self.segment(discourse.describe(states)))


def check_mode(mode: str) -> None:
    if mode not in MODES:
        raise ValueError(f"Unknown SDRT attention mode {mode!r}. Use one of {MODES}.")


def with_discourse_bias(mask: Tensor | None, closeness: Tensor, places: Places) -> Tensor:
    """An attention mask plus each head's score for the same segment and for linked segments."""
    same, linked = places.pairs()
    scores = closeness[0] * same[:, None] + closeness[1] * linked[:, None]
    if mask is None:
        return scores
    if mask.dtype == torch.bool:
        return scores.masked_fill(~mask, -torch.inf)
    return scores + mask


class Attend(nn.Module):
    """Scaled dot-product attention over packed queries, keys and values."""

    def __init__(self, heads: int) -> None:
        super().__init__()
        self.heads = heads

    def forward(self, packed: Tensor, bias: Tensor | None) -> Tensor:
        query, key, value = self._by_head(packed)
        mixed = functional.scaled_dot_product_attention(query, key, value, attn_mask=bias)
        return mixed.transpose(1, 2).flatten(2)

    def weights(self, packed: Tensor, bias: Tensor | None) -> Tensor:
        """Fused kernels return no weights, so they are given the identity as their values."""
        query, key, _ = self._by_head(packed)
        identity = torch.eye(key.shape[2]).to(key).expand(*key.shape[:3], -1)
        return functional.scaled_dot_product_attention(query, key, identity, attn_mask=bias)

    def _by_head(self, packed: Tensor) -> Tensor:
        return packed.unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)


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
        self,
        states: Tensor,
        mask: Tensor | None = None,
        discourse: Discourse | Places | None = None,
    ) -> Tensor:
        """`states` is (batch, tokens, width); `mask` (batch, tokens) is False on padding."""
        mixed: Tensor = self.attend(self.qkv(states), self._bias(mask, discourse))
        return mixed if self.sd is None else mixed + self.sd(states, discourse)

    def view(self, states: Tensor, mask: Tensor | None, places: Places) -> AttentionView:
        packed, bias = self.qkv(states), self._bias(mask, places)
        mixed = self.attend(packed, bias)
        term = self(states, mask, places) - mixed
        return AttentionView.of(self.attend.weights(packed, bias), mixed, term)

    def _bias(self, mask: Tensor | None, discourse: Discourse | Places | None) -> Tensor | None:
        bias = None if mask is None else mask[:, None, None, :]
        if self.closeness is None or discourse is None:
            return bias
        assert isinstance(discourse, Places)
        return with_discourse_bias(bias, self.closeness, discourse)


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
        self, states: Tensor, mask: Tensor | None, discourse: Discourse | Places | None = None
    ) -> Tensor:
        attended = self.merge(self.attention(states, mask, discourse))
        states = self.attention_norm(states + self.dropout(attended))
        fed = self.contract(functional.gelu(self.expand(states)))
        output: Tensor = self.output_norm(states + self.dropout(fed))
        return output
