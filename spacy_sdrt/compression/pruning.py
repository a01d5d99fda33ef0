"""Which layers each strategy removes. Layers count from 0, at the embeddings."""

from collections.abc import Callable, Sequence

STRATEGIES = ("top", "bottom", "symmetric", "alternate-odd", "alternate-even", "contribution")


def layers_to_remove(
    strategy: str, count: int, depth: int, similarities: Callable[[], Sequence[float]]
) -> list[int]:
    """The `count` layers, out of `depth`, that a strategy removes.

    `similarities` gives each layer's cosine between output and input; only `contribution` calls it.
    Odd and even go by the papers' numbering, from 1, and start at the top.
    """
    top_down = list(range(depth))[::-1]
    match strategy:
        case "top":
            order = top_down
        case "bottom":
            order = top_down[::-1]
        case "symmetric":
            order = list(range((depth - count) // 2, depth))
        case "alternate-odd":
            order = [layer for layer in top_down if layer % 2 == 0]
        case "alternate-even":
            order = [layer for layer in top_down if layer % 2 == 1]
        case "contribution":
            order = sorted(top_down, key=similarities().__getitem__, reverse=True)
        case _:
            raise ValueError(f"Unknown strategy {strategy!r}. Choose from {', '.join(STRATEGIES)}.")
    if not 0 < count < depth or count > len(order):
        raise ValueError(
            f"{strategy} cannot remove {count} of {depth} layers. "
            f"Remove at least 1 and at most {min(depth - 1, len(order))}."
        )
    return sorted(order[:count])
