"""Which pieces stand for each word."""

import numpy as np

from .pieces import Pieces


def word_pieces(pieces: Pieces, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """(words, 3): each word's first and last piece, and 1 if no piece begins where it does.

    A word in which no piece begins takes the piece that it lies in, or the one before it.
    """
    first = pieces.starts.searchsorted(starts)
    last = np.maximum(pieces.starts.searchsorted(ends) - 1, 0)
    first = np.minimum(first, last)
    return np.stack([first, last, pieces.starts[first] != starts], 1)
