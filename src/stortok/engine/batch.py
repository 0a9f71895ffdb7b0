"""Many games at once, one a row, with the tells that the network reads kept up to date."""

from typing import Any, Final

from stortok.bitboard import position as at
from stortok.bitboard.masks import ALL_CARDS, MOVES, TAKE, beaters, count, weakest
from stortok.bitboard.position import Position
from stortok.bitboard.tells import forget, note_draw, note_move
from stortok.engine._compile import compiled, kernel
from stortok.engine._inference import Layers, Scratch, best_move, new_scratch as new_scratch, think
from stortok.engine._kernel import deal, loss, play
from stortok.engine.chance import Chance, any_of
from stortok.network.features import write_features
from stortok.network.observation import mark, write_observation
from stortok.network.traits import should_beat, write_traits

OPPONENTS: Final = ("random", "greedy", "expert")
_RANDOM, _GREEDY, _EXPERT = range(len(OPPONENTS))


@compiled
def start(position: Position, chance: Chance) -> None:
    deal(position, chance)
    for seat in range(position[at.PLAYERS]):
        forget(position, seat)


@compiled
def advance(position: Position, move: int) -> None:
    """`play`, with everyone watching."""
    seat, phase, stock = position[at.TURN], position[at.PHASE], position[at.STOCK_SIZE]
    hand, seen = position[at.HANDS + seat], position[at.SEEN]
    allowed, shown, secrets = ALL_CARDS, hand & seen, count(hand & ~seen)
    if phase == at.BEAT_OR_TAKE:
        allowed = beaters(position[at.BY_SUIT], position[at.TOP])
    elif phase == at.LEAD_FROM_PILE:
        allowed, shown, secrets = position[at.PILE], position[at.PILE], 0
    note_move(position, seat, move, allowed, shown, secrets)
    play(position, move)
    if position[at.STOCK_SIZE] < stock:
        note_draw(position, seat)


@compiled
def score(position: Position, rewards: Any) -> None:
    players = position[at.PLAYERS]
    for seat in range(players):
        rewards[seat] = 1 / players - loss(position, seat)


@compiled
def expert_move(position: Position, layers: Layers, scratch: Scratch) -> int:
    """What the bot `expert` plays with these weights."""
    legal = position[at.LEGAL]
    if legal & (legal - 1) == 0:
        return weakest(legal)
    think(layers, position, scratch)
    if should_beat(position):
        position[at.LEGAL] &= ~(1 << TAKE)
    move = best_move(position, scratch)
    position[at.LEGAL] = legal
    return move


@kernel
def start_all(positions: Any, chance: Chance) -> None:
    for row in range(len(positions)):
        start(positions[row], chance)


@kernel
def step_all(
    positions: Any, actions: Any, places: Any, chance: Chance, rewards: Any, dones: Any
) -> int:
    """Moves in every game and deals finished ones again; or returns a row with an illegal move."""
    for row in range(len(positions)):
        position, action = positions[row], actions[row]
        if not 0 <= action < MOVES:
            return row
        if not position[at.LEGAL] >> places[position[at.HIGH_SUIT], action] & 1:
            return row
    for row in range(len(positions)):
        position = positions[row]
        advance(position, places[position[at.HIGH_SUIT], actions[row]])
        if position[at.PHASE] == at.OVER:
            score(position, rewards[row])
            dones[row] = True
            start(position, chance)
    return -1


@kernel
def play_opponents(
    positions: Any,
    opponent: int,
    layers: Layers,
    scratch: Scratch,
    chance: Chance,
    rewards: Any,
    dones: Any,
) -> None:
    """Plays on in each game until the turn is the agent's, whose seat goes round with the rows."""
    for row in range(len(positions)):
        position = positions[row]
        while position[at.TURN] != row % position[at.PLAYERS]:
            if opponent == _EXPERT:
                move = expert_move(position, layers, scratch)
            elif opponent == _GREEDY:
                move = weakest(position[at.LEGAL])
            else:
                move = any_of(chance, position[at.LEGAL])
            advance(position, move)
            if position[at.PHASE] == at.OVER:
                score(position, rewards[row])
                dones[row] = True
                start(position, chance)


@kernel
def observe_all(positions: Any, numbering: Any, observations: Any, masks: Any) -> None:
    for row in range(len(positions)):
        position = positions[row]
        indices = numbering[position[at.HIGH_SUIT]]
        write_observation(position, position[at.TURN], indices, observations[row])
        mark(masks[row], 0, position[at.LEGAL], indices)


@kernel
def describe_all(positions: Any, rows: Any, seats: Any, features: Any, traits: Any) -> None:
    """The network's inputs for the given rows and seats; traits only where the seat is in turn."""
    for index in range(len(rows)):
        position = positions[rows[index]]
        write_features(position, seats[index], features[index])
        if seats[index] == position[at.TURN]:
            write_traits(position, traits[index])
