"""The networks by kind. Each is defined once, in torch; the CPU form is exported from that."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from ..labels import OUTPUTS, STANCES
from ..text.pieces import MAX_WINDOW
from .attention import Discourse, EncoderLayer
from .linking import UNIT_FEATURES, build_linker
from .parsing import Parser, Roles, Syntax
from .pointing import Pointer
from .upper import UpperLayers


class Trunk(nn.Module):
    """The embeddings and lower layers that every component reads."""

    def __init__(self, *, vocabulary: int, width: int, heads: int, depth: int) -> None:
        super().__init__()
        self.words = nn.Embedding(vocabulary, width)
        self.positions = nn.Parameter(torch.zeros(MAX_WINDOW + 2, width))
        self.norm = nn.LayerNorm(width, eps=1e-12)
        self.dropout = nn.Dropout(0.1)
        self.layers = nn.ModuleList(EncoderLayer(width, heads) for _ in range(depth))

    def forward(self, ids: Tensor, mask: Tensor | None = None) -> tuple[Tensor]:
        states = self.dropout(self.norm(self.words(ids) + self.positions[: ids.shape[1]]))
        for layer in self.layers:
            states = layer(states, mask)
        return (states,)


class Boundaries(UpperLayers):
    """For each piece, the logit that it begins a unit, and its features for the linker."""

    def __init__(self, *, width: int, heads: int, depth: int) -> None:
        super().__init__(width, heads, depth)
        self.boundary = nn.Linear(2 * width, 1)
        self.features = nn.Linear(width, UNIT_FEATURES)

    def forward(
        self, states: Tensor, shapes: Tensor, mask: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        states = self.encode(states, shapes, mask)
        previous = torch.cat([states[:, :1], states[:, :-1]], 1)
        return self.boundary(torch.cat([previous, states], -1))[..., 0], self.features(states)


class Judge(nn.Module):
    """SDRT attention over a window, then a verdict on each of its segments."""

    def __init__(self, *, width: int, heads: int, depth: int, mode: str | None) -> None:
        super().__init__()
        self.layers = nn.ModuleList(EncoderLayer(width, heads, mode) for _ in range(depth))
        self.piece = nn.Linear(width, 2)
        self.verdict = nn.Linear(width, len(OUTPUTS) + len(STANCES))

    def forward(
        self,
        states: Tensor,
        membership: Tensor,
        links: Tensor,
        relations: Tensor,
        mask: Tensor | None = None,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Logits of OUTPUTS and STANCES by segment; attention and toxic-word logits by piece.

        Attention sums to 1 over each segment, and pools the vector that its verdict is read from.
        """
        discourse = Discourse(membership, links, relations)
        for layer in self.layers:
            states = layer(states, mask, discourse)
        pieces = self.piece(states).float()
        pooling = (pieces[:, None, :, 0] + (membership - 1) * 1e4).softmax(-1) * membership
        return self.verdict(pooling @ states), pooling.sum(1), pieces[..., 1]


MODULES: dict[str, Callable[..., nn.Module]] = {
    "trunk": Trunk,
    "boundaries": Boundaries,
    "linker": build_linker,
    "judge": Judge,
    "pronouns": Pointer,
    "parser": Parser,
    "syntax": Syntax,
    "roles": Roles,
}
