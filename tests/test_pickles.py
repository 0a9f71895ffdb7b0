"""Values that release 1.0 pickled still load, so their classes keep their modules and names."""

import pickle
from pathlib import Path
from random import Random

import pytest

from stortok import (
    TAKE,
    BadRecord,
    Card,
    IllegalMove,
    Phase,
    Rank,
    Reason,
    Record,
    State,
    Suit,
    Tier,
    UnreadableMove,
    arena,
    bots,
    engine,
)
from tests.arena.support import results

STATE = State.deal(3, "swedish", seed=7).apply("take").apply("6s")
NAMES = ("random", "greedy", "casual", "expert", "master", "ismcts")


@pytest.fixture(scope="module")
def old():
    return pickle.loads((Path(__file__).parent / "fixtures" / "values-1.pickle").read_bytes())


def test_values_equal_fresh_ones(old):
    small = (TAKE, Card("Qh"), Rank.ACE, Suit.CLUBS, Tier.PLAIN, Phase.OVER, Reason.GAME_OVER)
    assert (old["state"], hash(old["state"])) == (STATE, hash(STATE))
    assert (old["view"], hash(old["view"])) == (STATE.view(2), hash(STATE.view(2)))
    assert old["record"] == Record.from_state(STATE, ["Åsa", "Bo", "Cia"], {"place": "Öland"})
    assert all(one is other for one, other in zip(old["small"], small, strict=True))
    assert old["simulation"] == engine.Simulation(1, 50, 0, (1.0, 0.0))


def test_errors_keep_their_kind_and_words(old):
    with pytest.raises(IllegalMove) as refused:
        STATE.apply("Kc")
    fresh = [refused.value, UnreadableMove("fish"), BadRecord("it is empty")]
    for name, error in zip(("refusal", "unreadable", "bad record"), fresh, strict=True):
        assert (type(old[name]), str(old[name])) == (type(error), str(error))
    assert old["refusal"].reason is refused.value.reason


def test_a_game_can_be_played_on(old):
    seated = [bots.get("random")] * 3
    end = bots.play(STATE, seated, Random(1))
    for state in (old["state"], Record.loads(old["record"].dumps()).replay()):
        assert bots.play(state, seated, Random(1)) == end


def test_bots_choose_as_fresh_ones_do(old):
    assert len(old["view"].legal_moves) > 1
    for name, bot in zip(NAMES, old["bots"], strict=True):
        fresh = bots.get(name)
        assert type(bot) is type(fresh)
        assert bot.choose(old["view"], Random(1)) == fresh.choose(STATE.view(2), Random(1))


def test_an_arena_report_is_whole(old):
    fresh = arena.run(["greedy", "random"], deals=2, seed=1, workers=1)
    assert results(old["report"]) == results(fresh)
