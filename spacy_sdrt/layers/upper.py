"""The layers with which a component reads the trunk's states."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..text.pieces import SHAPES
from .attention import EncoderLayer


class UpperLayers(nn.Module):
    """Adds each piece's case and spacing, which the trunk does not see, and encodes further."""

    def __init__(self, width: int, heads: int, depth: int) -> None:
        super().__init__()
        self.shapes = nn.Parameter(torch.zeros(SHAPES, width))
        self.layers = nn.ModuleList(EncoderLayer(width, heads) for _ in range(depth))

    def encode(self, states: Tensor, shapes: Tensor, mask: Tensor | None) -> Tensor:
        states = states + functional.embedding(shapes, self.shapes)
        for layer in self.layers:
            states = layer(states, mask)
        return states
