"""What the networks make of a view, without search. NumPy only."""

from typing import Any, Final

import numpy as np

from stortok.bitboard import position as at
from stortok.bitboard.masks import PLACES, TAKE
from stortok.bitboard.tells import position_with_tells
from stortok.game import Move, View
from stortok.game.series import loss
from stortok.network.features import FEATURES, write_features
from stortok.network.networks import judge, player, preferences, risk, trunk
from stortok.network.traits import TRAITS_SIZE, write_traits

TAKES_TOO_MANY: Final = 25
TAKE_PENALTY: Final = 100


def features_of(position: list[int], seat: int) -> Any:
    features = bytearray(FEATURES)
    write_features(position, seat, features)
    return np.frombuffer(features, np.int8)[None]


def rank_moves(view: View, position: list[int] | None = None) -> dict[Move, float]:
    """The player network's log-probability for each legal move, its favourite first."""
    if not view.legal_moves:
        raise ValueError("this seat has no move to make")
    position = position or position_with_tells(view)
    traits = bytearray(TRAITS_SIZE)
    write_traits(position, traits)
    hidden = trunk(player(), features_of(position, position[at.TURN]))
    logits = preferences(player(), hidden, np.frombuffer(traits, np.int8))[0]
    if _should_beat(view):
        logits[TAKE] -= TAKE_PENALTY
    odds, places = (logits - np.logaddexp.reduce(logits)).tolist(), PLACES[view.trumps.high]
    ranked = sorted(view.legal_moves, key=lambda move: -odds[places[move]])
    return {move: odds[places[move]] for move in ranked}


def _should_beat(view: View) -> bool:
    """Two cases that training leaves open.

    Sure of not losing, the network may keep its last card. And it has seldom been near stalemate,
    which only the largest hand should play for.
    """
    largest = sum(size >= len(view.hand) for size in view.hand_sizes) == 1
    return len(view.hand) == 1 or (view.takes >= TAKES_TOO_MANY and not largest)


def seat_risk(view: View) -> float:
    """The seat's expected loss if all play on like `expert`; on or off turn, or at the end."""
    if view.seat is None:
        raise ValueError("a spectator has no risk")
    if view.is_over or not view.hand:
        return loss(view.seat, view.losers)
    features = features_of(position_with_tells(view), view.seat)
    return float(risk(judge(), trunk(judge(), features))[0])
