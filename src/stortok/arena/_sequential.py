"""The sequential probability ratio test, which stops a run once the result is clear.

As in Stockfish's testing, a deal is one observation and the likelihoods are normal ones with the
variance that was measured. There are two tests, each of "equal" against one bot's lead.
"""

from collections.abc import Iterator, Sequence
from math import log
from typing import Final, Literal

from stortok.arena._interval import padded
from stortok.arena._tally import LOSS, Tally

Verdict = Literal["better", "worse", "even", "undecided"]

FALSE_LEAD: Final = 0.025
"""For each of two equal bots, the chance of being called the better."""
MISSED_LEAD: Final = 0.05
"""The chance that a lead as large as the margin is called even."""
_FIRST_LOOK: Final = 20


def looks(done: int, most: int) -> Iterator[int]:
    """The numbers of deals at which the test is read: fixed, so that workers change nothing."""
    deals = _FIRST_LOOK
    while deals < most:
        if deals >= done:
            yield deals
        deals += max(10, deals // 10)
    yield most


def verdict(tally: Tally, bots: Sequence[int], margin: float) -> Verdict:
    """For the name that fills these places. The margin is in points of its Stortok rate."""
    players = len(tally.losses)
    whole_deal = LOSS * players
    total = sum(sum(tally.losses[bot]) for bot in bots) / whole_deal
    squares = sum(tally.products[one][other] for one in bots for other in bots) / whole_deal**2
    return decide(tally.deals, total, squares, len(bots) / players, len(bots) * margin / 100)


def decide(deals: int, total: float, squares: float, par: float, margin: float) -> Verdict:
    """From the sum, and the sum of squares, of the share of each deal that was lost."""
    variance, lead = padded(deals, total, squares)[2], par - total / deals
    evidence = deals * margin * (abs(lead) - margin / 2) / variance  # The log-likelihood ratio.
    if evidence >= -log(FALSE_LEAD):
        return "better" if lead > 0 else "worse"
    return "even" if evidence <= log(MISSED_LEAD) else "undecided"
