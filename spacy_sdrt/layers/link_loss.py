"""What the linker and the reranker are trained to do."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..discourse.decoding import Option, Scored, shortlists, span_trees
from ..discourse.graph import candidates, link_class
from ..discourse.trees import Components
from ..records import Record, cut_at
from .linking import GraphLinker
from .segmenting import linker_feed, sigmoid

_IGNORED = -100
_LINKS, _LABELS, _RERANKING, _RERANKER_DECAY = 0.5, 0.3, 0.1, 2e-4

Gold = dict[tuple[int, int], int]


def pool_units(features: Tensor, edges: Tensor) -> Tensor:
    """`unit_vectors`, with a gradient."""
    totals = features.double().cumsum(0)
    first, last = features[edges[:, 0]], features[edges[:, 1]]
    rest = (totals[edges[:, 1]] - totals[edges[:, 0]]).float()
    sizes = (edges[:, 1:] - edges[:, :1] + 1).clamp(min=1)
    return torch.cat([first, last, (first + rest) / sizes], 1)


def link_loss(
    linker: nn.Module, units: Tensor, records: Sequence[Record], *, rerank: bool = True
) -> Tensor:
    """The loss a unit. `units` has a vector for each unit of each record."""
    counts = [len(record.units or ()) for record in records]
    speakers = [s for r, n in zip(records, counts, strict=True) for s in r.speakers or [""] * n]
    texts = [text for record in records for text in cut_at(record.text, record.units or ())]
    golds = [dict(map(link_class, record.relations or ())) for record in records]
    pairs = candidates(counts, speakers)
    targets, known = (
        torch.as_tensor(array, device=units.device)
        for array in _targets(records, counts, golds, pairs.earlier, pairs.later)
    )
    feed = linker_feed(isinstance(linker, GraphLinker), units, pairs, speakers, texts)
    feed = {name: torch.as_tensor(array, device=units.device) for name, array in feed.items()}
    links, classes, *reranker = (output.float() for output in linker(**feed))
    present = (targets != _IGNORED).float()
    linking = functional.binary_cross_entropy_with_logits(links, present, known, reduction="sum")
    labelling = functional.cross_entropy(classes, targets, reduction="sum")
    loss = (_LINKS * linking + _LABELS * labelling) / len(units)
    if rerank and reranker:
        scores, kinds = sigmoid(links.detach().cpu().numpy()), classes.argmax(1).cpu().numpy()
        scored = span_trees(counts, speakers, pairs, scores, kinds)
        whole = [(t, g) for t, g, r in zip(scored, golds, records, strict=True) if not r.some_links]
        errors = _reranking_loss(reranker[0], whole) / len(units)
        loss = loss + _RERANKING * (errors + _RERANKER_DECAY * reranker[0].square().sum())
    return loss


def _targets(
    records: Sequence[Record],
    counts: Sequence[int],
    golds: Sequence[Gold],
    earlier: np.ndarray,
    later: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Each pair's class, if it is linked, and whether the records say if it is."""
    classes: Gold = {}
    known = Components(sum(counts))
    firsts = accumulate(counts, initial=0)
    for record, count, gold, first in zip(records, counts, golds, firsts, strict=False):
        classes |= {(first + a, first + b): kind for (a, b), kind in gold.items()}
        for a, b in gold if record.some_links else ((0, unit) for unit in range(count)):
            known.join(first + a, first + b)
    groups = np.array([known.of(unit) for unit in range(sum(counts))])
    ends = zip(earlier.tolist(), later.tolist(), strict=True)
    targets = np.array([classes.get(pair, _IGNORED) for pair in ends], np.int64)
    return targets, (groups[earlier] == groups[later]).astype(np.float32)


def _reranking_loss(weights: Tensor, texts: Sequence[tuple[Scored, Gold]]) -> Tensor:
    """Cross-entropy towards the options of each shortlist that have the most gold links."""
    values = weights.tolist()
    options: list[Option] = []
    best, lists = [], []
    for text, gold in texts:
        for shortlist in shortlists(text, values) if text.spare else ():
            right = [sum(link[:2] in gold for link in option.links) for option in shortlist]
            if min(right) < max(right):
                lists.append(range(len(options), len(options) + len(shortlist)))
                options += shortlist
                best += [count == max(right) for count in right]
    if not options:
        return weights.new_zeros(())
    counts = np.zeros((len(options), len(values)), np.float32)
    rows = np.repeat(np.arange(len(options)), [len(option.features) for option in options])
    np.add.at(counts, (rows, np.concatenate([option.features for option in options])), 1)
    scores = weights.new_tensor(counts) @ weights - weights.new_tensor([o.cost for o in options])
    members = weights.new_tensor([[row in own for row in range(len(options))] for own in lists])
    scores = scores + members.log()
    return (scores.logsumexp(1) - (scores + weights.new_tensor(best).log()).logsumexp(1)).sum()
