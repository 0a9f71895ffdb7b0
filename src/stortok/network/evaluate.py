"""What the networks make of a view, without search. NumPy only."""

from typing import Any, Final

import numpy as np

from stortok.bitboard import position as at
from stortok.bitboard.masks import PLACES, TAKE
from stortok.bitboard.tells import position_with_tells
from stortok.game import Move, View
from stortok.game.series import loss
from stortok.network.features import FEATURES, write_features
from stortok.network.networks import SHIPPED, Networks, preferences, risk, trunk
from stortok.network.traits import TRAITS_SIZE, should_beat, write_traits

TAKE_PENALTY: Final = 100


def features_of(position: list[int], seat: int) -> Any:
    features = bytearray(FEATURES)
    write_features(position, seat, features)
    return np.frombuffer(features, np.int8)[None]


def rank_moves(
    view: View, position: list[int] | None = None, networks: Networks = SHIPPED
) -> dict[Move, float]:
    """The player network's log-probability for each legal move, its favourite first."""
    if not view.legal_moves:
        raise ValueError("this seat has no move to make")
    position = position or position_with_tells(view)
    traits = bytearray(TRAITS_SIZE)
    write_traits(position, traits)
    hidden = trunk(networks.player, features_of(position, position[at.TURN]))
    logits = preferences(networks.player, hidden, np.frombuffer(traits, np.int8))[0]
    if should_beat(position):
        logits[TAKE] -= TAKE_PENALTY
    odds, places = (logits - np.logaddexp.reduce(logits)).tolist(), PLACES[view.trumps.high]
    ranked = sorted(view.legal_moves, key=lambda move: -odds[places[move]])
    return {move: odds[places[move]] for move in ranked}


def seat_risk(view: View) -> float:
    """The seat's expected loss if all play on like `expert`; on or off turn, or at the end."""
    if view.seat is None:
        raise ValueError("a spectator has no risk")
    if view.is_over or not view.hand:
        return loss(view.seat, view.losers)
    features = features_of(position_with_tells(view), view.seat)
    return float(risk(SHIPPED.judge, trunk(SHIPPED.judge, features))[0])
