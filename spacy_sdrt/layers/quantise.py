"""Weights in 8 bits, with one scale for each output."""

import numpy as np

_SCALE = "_scale"
# Smaller matrices cost nothing to keep exact.
_SMALLEST_SIDE = 64


def is_worth_quantising(shape: tuple[int, ...]) -> bool:
    return len(shape) == 2 and min(shape) >= _SMALLEST_SIDE


def quantise(name: str, weight: np.ndarray, *, transpose: bool) -> dict[str, np.ndarray]:
    """The stored form of a (rows, columns) weight. The runtime wants a linear layer transposed."""
    scale = np.maximum(np.abs(weight).max(1), 1e-8) / 127
    rounded = np.rint(weight / scale[:, None]).astype(np.int8)
    if transpose:
        return {name: np.ascontiguousarray(rounded.T), name + _SCALE: scale}
    return {name: rounded, name + _SCALE: scale[:, None]}


def dequantise(tensors: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Float weights in torch's layout, from stored ones of either kind."""
    weights = {}
    for name, tensor in tensors.items():
        if (scale := tensors.get(name + _SCALE)) is not None:
            weights[name] = (tensor * scale).T if scale.ndim == 1 else tensor * scale
        elif not name.endswith(_SCALE):
            weights[name] = tensor
    return weights
