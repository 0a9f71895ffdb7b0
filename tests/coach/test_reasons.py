"""A reason is worked out from a view. Here each is held against the whole truth."""

from stortok import TAKE, Phase, Tier
from stortok.coach import reasons as reasons
from stortok.game import ALL_RULES
from tests.support import random_game


def truths(state, move):
    seat, after, tier = state.turn, state.apply(move), state.trumps.tier
    cards = [legal for legal in state.legal_moves if legal != TAKE]
    top = state.pile[-1] if state.pile else None
    elsewhere = [c for s, hand in enumerate(state.hands) if s != seat for c in hand] + [
        *state.stock
    ]
    took, answering = move == TAKE, after.phase is Phase.BEAT_OR_TAKE
    return {
        reasons.ONLY_MOVE: len(state.legal_moves) == 1,
        reasons.GOES_OUT: not after.hands[seat],
        reasons.GAINS_UNBEATABLE_TRUMP: took
        and tier(top)
        and not any(state.trumps.beats(card, top, state.rules) for card in elsewhere),
        reasons.GAINS_HIGH_TRUMP: took and tier(top) is Tier.HIGH_TRUMP,
        reasons.GAINS_LOW_TRUMP: took and tier(top) is Tier.LOW_TRUMP,
        reasons.SAVES_TRUMP: took and all(map(tier, cards)),
        reasons.FORCES_TAKE: after.legal_moves == (TAKE,),
        reasons.COSTS_TRUMP: answering and all(tier(c) for c in after.legal_moves[:-1]),
        reasons.WEAKEST_IN_PILE: state.phase is Phase.LEAD_FROM_PILE
        and move == state.trumps.sorted(state.pile)[0],
        reasons.WINS_LEAD: after.turn == seat and not answering,
        reasons.CHEAPEST: state.phase is Phase.BEAT_OR_TAKE and cards[:1] == [move],
        reasons.SHEDS_WEAKEST: move == state.hands[seat][0],
        reasons.KEEPS_TRUMPS: not took and not tier(move) and any(map(tier, after.hands[seat])),
    }


def test_every_reason_given_is_true():
    given = set()
    for seed, rules in enumerate(ALL_RULES * 3):
        for state in random_game(2 + seed % 4, rules, seed)[:-1]:
            for move in state.legal_moves:
                reason = reasons.reason_for(state.view(state.turn), move)
                given.add(reason)
                assert reason is None or truths(state, move)[reason], (reason, state, move)
    assert given == {None, *truths(state, move)}


def test_a_solved_ending_gives_its_reason_only_for_a_win():
    state = random_game(2, "french", seed=1)[1]
    view, (first, second, *_) = state.view(state.turn), state.legal_moves
    assert reasons.reason_for(view, first, (first,)) == reasons.ONLY_WIN
    assert reasons.reason_for(view, first, (first, second)) == reasons.WINS
    assert reasons.reason_for(view, first, (second,)) not in (reasons.WINS, reasons.ONLY_WIN)
