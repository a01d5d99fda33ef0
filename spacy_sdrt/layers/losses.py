"""Loss terms that more than one kind of model is trained with."""

from torch import Tensor


def attention_loss(attention: Tensor, rationale: Tensor) -> Tensor:
    """Cross-entropy from attention to an even spread over the rationale.

    Both are (batch, tokens). `attention` holds probabilities and `rationale` is 1 on the marked
    tokens. Rows with none are left out of the mean.
    """
    marked = rationale.float().sum(-1)
    surprise = -(rationale * attention.float().clamp(min=1e-8).log()).sum(-1) / marked.clamp(min=1)
    return surprise.sum() / (marked > 0).sum().clamp(min=1)
