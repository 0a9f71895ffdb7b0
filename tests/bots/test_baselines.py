from collections import Counter
from random import Random

import pytest

from stortok import TAKE, State, bots
from tests.support import dealt, random_game


@pytest.mark.parametrize("rules", ["french", "swedish"])
def test_greedy_plays_its_weakest_card_and_takes_only_when_it_must(rules):
    for state in (state for seed in range(4) for state in random_game(3, rules, seed)[:-1]):
        high, low = state.trumps.high, state.trumps.low
        weakest = min(
            (move for move in state.legal_moves if move != TAKE),
            key=lambda card: (card.suit == high, card.suit == low, card.rank, card.suit),
            default=TAKE,
        )
        assert bots.get("greedy").choose(state.view(state.turn), Random(0)) == weakest


def test_random_is_uniform_over_the_legal_moves():
    view = dealt("7c 8c 9c 6h 7h", "6d 7d 8d 9d Td", turned="6c").view(0)
    bot, rng = bots.get("random"), Random(1)
    counts = Counter(bot.choose(view, rng) for _ in range(4000))
    assert counts.keys() == {"7c", "8c", "9c", "take"}
    assert all(900 < count < 1100 for count in counts.values())


def test_a_game_between_bots_follows_from_its_seeds():
    table = [bots.get("random"), bots.get("greedy")]
    first, second = (bots.play(State.deal(seed=1), table, Random(2)) for _ in range(2))
    assert first.is_over
    assert first == second
    with pytest.raises(ValueError, match="2 bots for 3 seats"):
        bots.play(State.deal(3), table, Random(2))


def test_an_unknown_bot_is_named():
    with pytest.raises(ValueError, match=r'"nobody".*greedy'):
        bots.get("nobody")
