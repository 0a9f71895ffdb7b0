import copy
import dataclasses
import pickle
import random
from itertools import pairwise

import pytest

from stortok import PACK, TAKE, EventKind, Record, State, View
from stortok.game import ALL_RULES
from tests.support import random_game, reshuffled


@pytest.fixture(
    scope="module",
    params=[(players, rules) for players in range(2, 6) for rules in ALL_RULES],
    ids=lambda table: f"{table[0]}-{table[1]}",
)
def games(request):
    return [random_game(*request.param, seed) for seed in range(3)]


def test_the_36_cards_are_conserved(games):
    for state in (state for game in games for state in game):
        held = [card for hand in state.hands for card in hand]
        assert sorted([*held, *state.pile, *state.stock]) == sorted(PACK)


def test_every_game_ends_with_a_stortok_or_a_stalemate(games):
    for *earlier, end in games:
        assert all(state.legal_moves and not state.losers for state in earlier)
        assert (end.turn, end.legal_moves) == (None, ())
        assert end.losers == tuple(seat for seat, hand in enumerate(end.hands) if hand)
        assert len(end.losers) == 1 or end.takes == 50


def test_records_round_trip(games):
    for game in games:
        for state in (game[0], game[len(game) // 2], game[-1]):
            record = Record.from_state(state, "ABCDE"[: state.players])
            assert Record.loads(record.dumps()) == record
            assert record.replay() == state


def test_a_view_is_unchanged_when_unseen_cards_are_reshuffled(games):
    rng, changed = random.Random(1), 0
    for game in games:
        for state in (game[1], rng.choice(game[:20]), rng.choice(game)):
            for seat in (rng.randrange(state.players), None):
                other = reshuffled(state, seat, rng)
                changed += other != state
                assert other.view(seat) == state.view(seat)
                assert hash(other.view(seat)) == hash(state.view(seat))
    assert changed


def test_exactly_the_legal_moves_are_not_refused(games):
    for state in games[0][:-1:3]:
        view = state.view(state.turn)
        allowed = {move for move in (*PACK, TAKE) if view.refusal(move) is None}
        assert allowed == set(state.legal_moves) == set(view.legal_moves)
        assert state.view((state.turn + 1) % state.players).legal_moves == ()


def test_events_alone_tell_hand_sizes_and_known_cards(games):
    for game in games:
        sizes, known = [5] * game[0].players, [set() for _ in game[0].hands]
        for before, state in pairwise(game):
            assert state.history[-1].seat == before.turn
            for event in state.events:
                if event.kind is EventKind.TOOK:
                    sizes[event.seat] += 1
                    known[event.seat].add(event.card)
                elif event.kind is EventKind.DREW:
                    assert event.card is None
                    sizes[event.seat] += 1
                elif event.card and not event.from_pile:
                    sizes[event.seat] -= 1
                    known[event.seat].discard(event.card)
            view = state.view(None)
            assert list(view.hand_sizes) == sizes
            assert list(map(set, view.known)) == known


def test_unseen_cards_are_the_stock_and_the_secret_part_of_other_hands():
    for state in random_game(3, "french", 1):
        view = state.view(0)
        others = {*state.hands[1], *state.hands[2]} - {*view.known[1], *view.known[2]}
        assert set(view.unseen) == others | set(state.stock)


def test_states_and_views_pickle_copy_and_hash_by_value():
    game, again = random_game(3, "french", 2), random_game(3, "french", 2)
    assert len({*game, *again}) == len(game)
    for value in (game[0], game[-1], game[9].view(1), game[9].history):
        for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value), copy.copy(value)):
            assert twin == value
            assert hash(twin) == hash(value)
    assert pickle.loads(pickle.dumps(game[9])).apply(game[10].history[-1].move) == game[10]


def test_states_and_views_are_immutable():
    state = State.deal(seed=1)
    for value in (state, state.view(0)):
        with pytest.raises(dataclasses.FrozenInstanceError):
            value.pile = ()
    state.apply("take")
    assert state == State.deal(seed=1)


def test_a_view_holds_its_listed_fields_and_nothing_else():
    view = State.deal(seed=1).view(0)
    assert set(vars(view)) == {field.name for field in dataclasses.fields(View)}
    assert not {"deck", "stock", "hands", "seed"} & set(vars(view))
