"""What each decision led to, in games where the seats take turns irregularly."""

from typing import Any

import numba
import numpy as np


@numba.njit(nogil=True)
def lambda_returns(
    risks: Any, seats: Any, losses: Any, dones: Any, trace: float, explored: Any = None
) -> tuple[Any, Any]:
    """For steps by rows: the loss that followed, blended with the seat's later estimates of it.

    Also says which are usable: the last steps of a game still going have nothing after them.
    An `explored` move was not the network's, so it is not usable, and earlier moves are judged by
    the estimate that was made before it, and not by what it led to.
    """
    steps, rows = risks.shape
    returns, usable = risks.copy(), np.zeros((steps, rows), np.bool_)
    later = np.full(losses.shape[1:], np.nan)
    for step in range(steps - 1, -1, -1):
        for row in range(rows):
            seat = seats[step, row]
            if dones[step, row]:
                for other in range(later.shape[1]):
                    later[row, other] = losses[step, row, other]
            if explored is not None and explored[step, row]:
                later[row, seat] = risks[step, row]
            elif not np.isnan(later[row, seat]):
                returns[step, row], usable[step, row] = later[row, seat], True
            later[row, seat] = trace * returns[step, row] + (1 - trace) * risks[step, row]
    return returns, usable
