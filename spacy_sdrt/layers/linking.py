"""The linker: for each of the `Candidates`, the logit of a link and those of its classes."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..discourse.cues import CUES
from ..discourse.graph import LINK_CLASSES, REACH
from ..discourse.reranking import FEATURES

UNIT_FEATURES = 128
# A unit is given by the features of its first piece, of its last, and their mean over all.
UNIT_WIDTH = 3 * UNIT_FEATURES
LINKER_SETTINGS = {"rounds": 2}
_WIDTH, _PAIR_WIDTH, _GATES = 192, 128, 16


def build_linker(*, rounds: int = 0) -> nn.Module:
    return GraphLinker(rounds) if rounds else PairLinker()


class _UnitsInContext(nn.Module):
    def __init__(self, inputs: int, pair_width: int) -> None:
        super().__init__()
        self.unit = nn.Linear(inputs, _WIDTH)
        self.context = nn.ModuleList(nn.Linear(3 * _WIDTH, _WIDTH) for _ in range(2))
        self.as_earlier = nn.Linear(_WIDTH, pair_width)
        self.as_later = nn.Linear(_WIDTH, pair_width)
        self.placing = nn.Parameter(torch.randn(3 * REACH, pair_width) * 0.1)
        self.pair = nn.Linear(2 * pair_width, pair_width)
        self.output = nn.Linear(pair_width, 1 + LINK_CLASSES)
        self.dropout = nn.Dropout(0.2)

    def read(self, units: Tensor, before: Tensor, after: Tensor) -> Tensor:
        units = self.unit(self.dropout(units))
        for mix in self.context:
            around = torch.cat([_rows(units, before), units, _rows(units, after)], -1)
            units = units + functional.gelu(mix(self.dropout(around)))
        return units

    def compare(self, units: Tensor, earlier: Tensor, later: Tensor, placing: Tensor) -> Tensor:
        left, right = _rows(self.as_earlier(units), earlier), _rows(self.as_later(units), later)
        pairs = torch.cat([functional.gelu(left + right + placing), left * right], -1)
        return functional.gelu(self.pair(pairs))


class PairLinker(_UnitsInContext):
    """Scores each pair alone, from its units' first and last pieces."""

    def __init__(self) -> None:
        super().__init__(2 * UNIT_FEATURES, _WIDTH)

    def forward(
        self,
        units: Tensor,
        before: Tensor,
        after: Tensor,
        earlier: Tensor,
        later: Tensor,
        speakers: Tensor,
    ) -> tuple[Tensor, Tensor]:
        placing = _rows(self.placing, speakers * REACH + later - earlier - 1)
        logits = self.output(self.compare(self.read(units, before, after), earlier, later, placing))
        return logits[:, 0], logits[:, 1:]


class GraphLinker(_UnitsInContext):
    """Scores each pair, then again for some `rounds` in the light of its units' other links.

    It also holds the reranker's weights, and returns them as its third output.
    """

    def __init__(self, rounds: int) -> None:
        super().__init__(UNIT_WIDTH, _PAIR_WIDTH)
        self.gates = nn.Linear(_WIDTH, _GATES)
        self.cues = nn.Linear(CUES + _GATES, _PAIR_WIDTH)
        self.rounds = nn.ModuleList(_Round() for _ in range(rounds))
        self.reranker = nn.Parameter(torch.zeros(FEATURES))

    def forward(
        self,
        units: Tensor,
        before: Tensor,
        after: Tensor,
        earlier: Tensor,
        later: Tensor,
        speakers: Tensor,
        cues: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        units = self.dropout(self.read(units, before, after))
        back = later - earlier - 1
        cues = torch.cat([cues, _rows(self._openness(units), later * REACH + back)], -1)
        placing = _rows(self.placing, speakers * REACH + back) + self.cues(cues)
        pairs = self.compare(units, earlier, later, placing)
        for step in self.rounds:
            pairs = step(pairs, earlier, later, units)
        logits = self.output(pairs)
        return logits[:, 0], logits[:, 1:], self.reranker.clone()

    def _openness(self, units: Tensor) -> Tensor:
        """How little lies between a unit and each of the REACH before it, such as a full stop."""
        steps = torch.arange(1, REACH + 1, device=units.device)
        past = (torch.arange(units.shape[0], device=units.device)[:, None] - steps).clamp(min=0)
        barriers = _rows(functional.softplus(self.gates(units) - 2), past)
        return torch.exp(-barriers.cumsum(1)).flatten(0, 1)


class _Round(nn.Module):
    """Each unit sums up its likely links to either side, and each pair reads both its units'."""

    def __init__(self) -> None:
        super().__init__()
        self.likely = nn.Linear(_PAIR_WIDTH, 1)
        self.summary = nn.Linear(2 * _PAIR_WIDTH, 2 * _PAIR_WIDTH)
        self.own = nn.Linear(_PAIR_WIDTH, _PAIR_WIDTH)
        nn.init.constant_(self.likely.bias, -2)

    def forward(self, pairs: Tensor, earlier: Tensor, later: Tensor, units: Tensor) -> Tensor:
        weighted = pairs * self.likely(pairs).sigmoid()
        empty = weighted.new_zeros(units.shape[0], _PAIR_WIDTH)
        sums = [empty.index_add(0, end, weighted) for end in (earlier, later)]
        left, right = self.summary(torch.cat(sums, -1)).chunk(2, -1)
        return pairs + functional.relu(self.own(pairs) + _rows(left, earlier) + _rows(right, later))


def _rows(table: Tensor, indices: Tensor) -> Tensor:
    """`table[indices]`, with a much faster gradient."""
    return functional.embedding(indices, table)
