"""The pronoun scorer: from each piece, a score for every piece that it might refer to."""

import torch
from torch import Tensor, nn

from .upper import UpperLayers

_KEY_WIDTH = 128
# Distances are told apart on a log scale, with this many steps on either side of the pronoun.
_STEPS = 16


class Pointer(UpperLayers):
    """Row i holds the logit that piece i refers to each piece. The diagonal is "no antecedent".

    `weighing` is fitted after training, and is only kept here: see semantics/weighing.py.
    """

    def __init__(self, *, width: int, heads: int, depth: int, weighing: dict | None = None) -> None:
        super().__init__(width, heads, depth)
        self.query = nn.Linear(width, _KEY_WIDTH)
        self.key = nn.Linear(width, _KEY_WIDTH)
        # How fit a piece is to be an antecedent, and to have none.
        self.fitness = nn.Linear(width, 2)
        self.distances = nn.Parameter(torch.zeros(2 * _STEPS + 1))

    def forward(self, states: Tensor, shapes: Tensor, mask: Tensor | None = None) -> tuple[Tensor]:
        states = self.encode(states, shapes, mask)
        match = (self.query(states) @ self.key(states).transpose(1, 2)).float() / _KEY_WIDTH**0.5
        fitness = self.fitness(states).float()
        positions = torch.arange(states.shape[1], device=states.device)
        offsets = (positions - positions[:, None]).float()
        steps = (offsets.sign() * 3 * (offsets.abs() + 1).log()).round().long()
        scores = match + fitness[:, None, :, 0] + self.distances[steps + _STEPS]
        return (torch.where(offsets == 0, fitness[:, :, 1:], scores),)


def chain_ends(logits: Tensor, pronouns: Tensor, allowed: Tensor) -> Tensor:
    """From each pronoun, the probability of ending on each piece by following earlier pronouns.

    A corpus that names only the person thus also teaches the links from "he" to "his".
    `pronouns` and `allowed` are (batch, pieces) flags.
    """
    size = logits.shape[1]
    later = torch.ones(size, size, dtype=torch.bool, device=logits.device).triu(1)
    barred = ~allowed[:, None, :] | (pronouns[:, None, :] & later)
    choices = logits.masked_fill(barred, -1e4).softmax(-1)
    onward = (choices * pronouns[:, None, :]).tril(-1)
    ends: Tensor = torch.linalg.solve_triangular(
        -onward, choices - onward, upper=False, unitriangular=True
    )
    return ends
