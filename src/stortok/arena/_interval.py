"""The 95% interval of a rate, computed over deals."""

from math import sqrt
from statistics import NormalDist
from typing import Final

_Z: Final = NormalDist().inv_cdf(0.975)


def interval(deals: int, total: float, squares: float) -> tuple[float, float]:
    """For the mean of one figure a deal, from 0 to 1, given its sum and its sum of squares.

    The games of one deal are not independent, so a deal is one observation. As in the Agresti–Coull
    interval, about two imagined deals at each extreme join the real ones. Without them, a few
    deals that agree would claim certainty.
    """
    count, mean, variance = padded(deals, total, squares)
    reach = _Z * sqrt(variance / count)
    return max(0.0, mean - reach), min(1.0, mean + reach)


def padded(deals: int, total: float, squares: float) -> tuple[float, float, float]:
    """The count, mean and variance once the imagined deals have joined."""
    imagined = _Z**2 / 2
    count = deals + 2 * imagined
    mean = (total + imagined) / count
    return count, mean, (squares + imagined) / count - mean**2
