"""How far probabilities are from the rates that they promise."""

import numpy as np


def calibration_error(outcomes: np.ndarray, probabilities: np.ndarray, bins: int) -> float:
    """The gap between mean probability and share of outcomes, averaged over bins of equal width."""
    bin_of = np.minimum((probabilities * bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(bin_of, probabilities - outcomes)).sum() / len(outcomes))
