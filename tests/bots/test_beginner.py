from random import Random
from statistics import fmean

import pytest

from benchmarks.ladder import losses
from stortok import TAKE, State, Tier, bots
from stortok.game import ALL_RULES, PRESETS


@pytest.mark.parametrize("rules", PRESETS)
def test_a_novice_mostly_wins_against_it(rules):
    assert 0.15 <= fmean(losses("beginner", rules, 600)) <= 0.28


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_its_mistakes_are_a_learners(rules):
    beginner, mistakes = bots.get("beginner"), set()
    for seed in range(12):
        state, rng = State.deal(2 + seed % 4, rules, seed=seed), Random(seed)
        while not state.is_over:
            view = state.view(state.turn)
            move, cheapest, tier = beginner.choose(view, rng), view.legal_moves[0], view.trumps.tier
            if move == TAKE != cheapest:
                mistakes.add("hoards")
                assert len(view.hand) > 1
                assert tier(view.to_beat) is Tier.PLAIN
                assert tier(cheapest) is not Tier.PLAIN
            elif move != cheapest:
                mistakes.add("overpays")
                assert view.to_beat
                assert move in view.legal_moves[:3]
                assert (tier(cheapest), tier(move)) != (min(Tier), max(Tier))
            state = state.apply(move)
    assert mistakes == {"hoards", "overpays"}
