import pickle
import random

import pytest

from stortok import PACK, Event, EventKind, IllegalMove, Phase, Reason, Rules, State
from stortok.game import ALL_RULES
from stortok.game.series import loss, next_seating
from tests.support import after, dealt, random_game

LED, BEAT, TOOK, DREW, WENT_OUT, ROUND_COMPLETE, STALEMATE, LOST = EventKind


def table(moves="", rules="french"):
    """Clubs are the high trump and spades the low one."""
    hands = ("7c 7s 8h Td 9d", "8c 6s 9h Kh Ad")
    return after(dealt(*hands, turned="6c", stock="Ah Qh Jh", rules=rules), moves)


@pytest.mark.parametrize(
    ("rules", "moves", "move", "reason", "sentence"),
    [
        ("french", "", "7s", "low_trump_on_high_trump", "7♠ is a low trump and cannot beat the"),
        ("french", "", "Td", "plain_on_high_trump", "10♦ is a plain card and cannot beat the high"),
        ("french", "take 6s", "8h", "plain_on_low_trump", "cannot beat the low trump 6♠"),
        ("french", "take 9h", "8h", "rank_too_low", "8♥ cannot beat 9♥"),
        ("french", "take 9h", "9d", "rank_too_low", "not higher"),
        ("swedish", "take 9h", "Td", "wrong_suit", "same suit"),
        ("french", "", "Ac", "not_in_hand", "A♣ is not in your hand"),
        ("french", "7c 8c", "Kh", "not_in_pile", "K♥ is not in the pile"),
        ("french", "take", "take", "leader_cannot_take", "the leader must play"),
        ("french", "7c 8c", "take", "leader_cannot_take", "the leader must play"),
        ("french", "", "5h", "unreadable", '"5h" is not a card'),
    ],
)
def test_refusals_teach(rules, moves, move, reason, sentence):
    with pytest.raises(IllegalMove, match=sentence) as refused:
        table(moves, rules).apply(move)
    twin = pickle.loads(pickle.dumps(refused.value))
    assert (twin.reason, str(twin)) == (Reason(reason), str(refused.value))


def test_no_move_off_turn_or_after_the_end():
    assert table().view(1).refusal("8c").reason is Reason.NOT_YOUR_TURN
    with pytest.raises(IllegalMove) as refused:
        random_game(2, "french", 1)[-1].apply("take")
    assert refused.value.reason is Reason.GAME_OVER


@pytest.mark.parametrize(
    ("moves", "events"),
    [
        ("", []),
        ("take", [Event(TOOK, 0, "6c")]),
        ("take 9h", [Event(LED, 1, "9h"), Event(DREW, 1)]),
        ("7c 8c", [Event(BEAT, 1, "8c", "7c"), Event(DREW, 1), Event(ROUND_COMPLETE, 1)]),
        ("7c 8c 6c", [Event(LED, 1, "6c", from_pile=True)]),
    ],
)
def test_events(moves, events):
    assert list(table(moves).events) == events


def test_the_last_card_ends_the_game_unanswered():
    *_, before, end = random_game(2, "french", 1)
    assert end.events[-2:] == (Event(WENT_OUT, before.turn), Event(LOST, 1 - before.turn))


def test_the_options():
    assert table("take 9h").apply("Td").pile == ("9h", "Td")
    assert table("7c 8c").phase is Phase.LEAD_FROM_PILE
    assert table("7c 8c", "lead=hand").phase is Phase.LEAD_FROM_HAND
    assert len(table("take 9h 7s").hands[0]) == 5
    assert len(table("take 9h 7s", "draw=always").hands[0]) == 6


def test_the_50th_take_in_a_row_is_stalemate():
    state = State.deal(3, seed=1)
    while not state.is_over:
        state = state.apply(state.legal_moves[-1])
    assert (len(state.history), state.takes, state.losers) == (99, 50, (0, 1, 2))
    assert [event.kind for event in state.events] == [TOOK, STALEMATE, LOST, LOST, LOST]


def test_beating_starts_the_count_of_takes_again():
    assert [table(moves).takes for moves in ("take", "take 9h", "take 9h Td")] == [1, 1, 0]


@pytest.mark.parametrize(
    ("seed", "top"),
    [
        (0, "Ah Js 7s 9d Jd 7c 9s 7h 8c Ad 6h Td 8s Qc 7d 6d As Qh Qd 8h 9h Kc Ks 8d Kd 6c Ts 6s"),
        (7, "Qc Ah Ad Kh 6s Jh Kc 7s Td 8h Ts Kd 7d Qd 6c 8d 6h Jc 9s 6d Ac Jd Qs Tc 8c Th 7c 7h"),
        (-1, "6h 8c Jd 7s Kh 7h Qs 6d Kd Jc Th Ac Ad 9c 8h 7d Js Ks Qd 9h Ah As 8d Ts Jh Tc Qc 7c"),
        (2**70, "9s Ad Td Tc Ks Ac Qc 6s Kc Qd Jh Qh Kd 9c 9d 8h 6h 7d 7h Th Jd 8d 9h Js Jc 6c 8c"),
    ],
)
def test_a_seed_gives_the_same_deal_for_ever(seed, top):
    assert " ".join(State.deal(seed=seed).deck).startswith(top)


def test_unseeded_deals_ignore_the_global_generator():
    decks = set()
    for _ in range(3):
        random.seed(1)
        decks.add(State.deal().deck)
    assert len(decks) == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"players": 1}, "2 to 5"),
        ({"players": 6}, "2 to 5"),
        ({"seed": "7"}, "whole number"),
        ({"seed": 1, "deck": PACK}, "not both"),
        ({"deck": PACK[1:]}, "missing 6c"),
        ({"rules": "danish"}, "danish"),
        ({"rules": "beat=colour"}, "rank or suit"),
        ({"rules": "jokers=yes"}, "jokers"),
    ],
)
def test_bad_deals_name_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        State.deal(**arguments)


def test_rules_read_back_from_their_text():
    assert len(set(ALL_RULES)) == 8
    assert all(Rules.parse(str(rules)) == rules for rules in ALL_RULES)
    assert Rules.preset("french") == Rules() == Rules("rank", "pile", "refill")
    assert Rules.preset("swedish") == Rules("suit", "hand", "refill")


def test_in_a_series_the_stortok_deals():
    assert next_seating("ABC", [1]) == tuple("CAB")
    assert next_seating("ABC", [2]) == tuple("ABC")
    assert next_seating("ABC", [0, 1, 2]) == tuple("BCA")
    assert [loss(seat, (0, 2)) for seat in range(3)] == [0.5, 0, 0.5]
