import pytest

from stortok import TAKE, EventKind, Phase, Record, Tier
from stortok.coach.tutorial import lessons
from stortok.game import ALL_RULES


def outcomes(lesson):
    found = [lesson.state.apply(move) for move in lesson.state.legal_moves if lesson.accepts(move)]
    assert found
    return found


def tiers(lesson):
    """Of the card to beat, and of the cards that do."""
    state = lesson.state
    return state.trumps.tier(state.pile[-1]), {
        state.trumps.tier(s.pile[-1]) for s in outcomes(lesson)
    }


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_each_step_is_a_real_position_that_shows_what_it_says(rules):
    beating, low, high, taking, drawing, leading, going_out = steps = lessons(rules)
    for lesson in steps:
        assert Record.loads(Record.from_state(lesson.state, "ABC").dumps()).replay() == lesson.state
        assert (lesson.state.rules, lesson.state.turn) == (rules, 2)

    assert tiers(beating) == (Tier.PLAIN, {Tier.PLAIN})
    suits = {after.pile[-1].suit for after in outcomes(beating)}
    assert len(suits) == (2 if rules.beat == "rank" else 1)
    assert all(after.phase is Phase.BEAT_OR_TAKE for after in outcomes(beating))
    assert tiers(low) == (Tier.PLAIN, {Tier.LOW_TRUMP})
    assert tiers(high) == (Tier.LOW_TRUMP, {Tier.HIGH_TRUMP})
    assert low.state.pile[-1][0] == high.state.pile[-1][0] == "A"

    (taken,) = outcomes(taking)
    assert len(taking.state.legal_moves) > 1
    assert (taken.history[-1].move, taken.turn, taken.phase) == (TAKE, 0, Phase.LEAD_FROM_HAND)

    assert drawing.state.history[-1].move == TAKE
    assert all(after.events[-1].kind is EventKind.DREW for after in outcomes(drawing))

    assert leading.state.events[-1].kind is EventKind.ROUND_COMPLETE
    assert leading.state.phase == f"lead_from_{rules.lead}"

    (end,) = outcomes(going_out)
    assert not going_out.state.stock
    assert end.losers in [(0,), (1,)]
