"""The `discourse` input: for each token, three (start, end, relation) rows.

The first row is the token's own segment and the others are those that it attaches to. Starts and
ends count from the token itself, so padding on either side moves nothing. Zeros mean unknown.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from ..discourse.features import by_dependent
from ..discourse.relations import Relation
from ..layers.places import label_number

MAX_HEADS = 2
SHAPE = (1 + MAX_HEADS, 3)


def no_features(tokens: int) -> np.ndarray:
    return np.zeros((tokens, *SHAPE), np.int64)


def segment_features(
    bounds: Sequence[int], relations: Sequence[Relation], segments: range
) -> np.ndarray:
    """The rows of `segments`, counted from the text's start. `bounds` are token positions."""
    heads = by_dependent(link for link in relations if link.dependent in segments)
    table = no_features(len(segments))
    for segment, rows in zip(segments, table, strict=True):
        rows[0, :2] = bounds[segment : segment + 2]
        links = sorted(heads.get(segment, ()), key=lambda link: -link.score)
        for row, link in zip(rows[1:], links, strict=False):
            row[:] = (*bounds[link.head : link.head + 2], label_number(link))
    return table


def seen_from(positions: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """`rows`, (tokens, 3, 3), counted from each token's position instead."""
    shifted = rows[..., :2] - positions[:, None, None]
    return np.concatenate([shifted * (rows[..., 1:2] > rows[..., :1]), rows[..., 2:]], -1)


def drop_segments(discourse: Tensor, share: float, *, texts: float = 0.0) -> Tensor:
    """Forget the features of a random `share` of the segments, and all those of some `texts`."""
    batch, tokens, device = *discourse.shape[:2], discourse.device
    starts = (discourse[:, :, 0, 0] + torch.arange(tokens, device=device)).clamp(min=0)
    kept = torch.rand(batch, tokens, device=device).gather(1, starts) >= share
    kept &= torch.rand(batch, 1, device=device) >= texts
    return discourse * kept[..., None, None]


def check_features(discourse: Tensor, inputs: Tensor, *, causal: bool) -> None:
    expected = (*inputs.shape[:2], *SHAPE)
    if discourse.shape != expected:
        raise ValueError(
            f"The discourse features have the shape {tuple(discourse.shape)}, and these tokens "
            f"need {expected}. Make both with DiscourseTokenizer, and cut or pad them alike."
        )
    if causal and bool((discourse[..., 1] > 1).any()):
        raise ValueError(
            "These discourse features reach later tokens, which would leak the future into a "
            "decoder. Make them with a DiscourseTokenizer for this model."
        )
