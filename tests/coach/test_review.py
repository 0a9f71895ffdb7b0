import json
import subprocess
import sys
from random import Random
from types import SimpleNamespace

import pytest

from stortok import Record, State
from stortok.coach import hints
from stortok.coach.puzzles import puzzles
from stortok.coach.reviews import Review, judge, review
from tests.support import random_game, reshuffled

pytestmark = pytest.mark.usefixtures("warm_engine")


def stortok(*arguments, typed=""):
    command = [sys.executable, "-m", "stortok", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=120)


def reviewed(state):
    return review(Record.from_state(state, "ABCDE"[: state.players]))


def test_a_decision_is_judged_on_what_the_seat_knew_then():
    states = random_game(3, "french", seed=2)
    other = reshuffled(states[9], 1, Random(0))
    assert other.deck != states[9].deck
    short, long = ([d for d in reviewed(s).decisions if d.seat == 1] for s in (other, states[14]))
    assert short
    assert short == long[: len(short)]


def test_a_whole_game():
    states = random_game(2, "swedish", seed=1)
    made = reviewed(states[-1])
    choices = [ply for ply, state in enumerate(states) if len(state.legal_moves) > 1]
    assert [decision.ply for decision in made.decisions] == choices
    for decision in made.decisions:
        state = states[decision.ply]
        assert tuple(decision.risk) == state.legal_moves
        assert decision.risk[decision.best] == min(decision.risk.values())
        assert decision.exact == (not state.stock)
    assert made.risks[-1] == [float(seat in states[-1].losers) for seat in range(2)]
    costs = [decision.cost for decision in made.costliest(0)]
    assert costs == sorted((d.cost for d in made.decisions if d.seat == 0), reverse=True)[:3]
    assert Review.from_dict(json.loads(json.dumps(made.as_dict()))) == made


def test_throwing_away_a_won_ending_is_an_exact_blunder():
    puzzle = puzzles("french")[0]
    view = puzzle.state().view(puzzle.state().turn)
    wrong = judge(view, view.legal_moves[0])
    assert (wrong.grade, wrong.exact, wrong.cost, wrong.best) == (
        "blunder",
        True,
        1,
        puzzle.solution,
    )
    assert judge(view, wrong.best).grade == "best"


@pytest.mark.parametrize(("error", "grade", "cost"), [(0.01, "mistake", 0.15), (0.06, "good", 0)])
def test_a_difference_within_the_noise_is_no_mistake(monkeypatch, error, grade, cost):
    view = State.deal(2, seed=1).apply("take").view(1)
    best, played = view.legal_moves[:2]
    figures = SimpleNamespace(
        risks={best: 0.3, played: 0.45}, errors={played: error}, best=best, exact=False
    )
    monkeypatch.setattr("stortok.engine.risks.assess", lambda view: figures)
    decision = judge(view, played)
    assert (decision.grade, decision.cost) == (grade, cost)


def test_a_hint_has_every_risk_or_without_the_engine_a_move(monkeypatch):
    view = State.deal(4, seed=1).apply("take").view(1)
    assert tuple(hints.hint(view).risks) == view.legal_moves
    monkeypatch.setattr(hints, "is_warm", lambda: False)
    cold = hints.hint(view)
    assert cold.best in view.legal_moves
    assert not cold.risks


def test_the_command_reviews_an_unfinished_record(tmp_path):
    path = tmp_path / "game.toml"
    Record.from_state(random_game(2, "french", seed=4)[8], ["Åsa", "B\x1b[2Jo"]).save(path)
    decision, *_ = json.loads(stortok("review", path, "--json").stdout)["decisions"]
    assert decision.keys() >= {"ply", "seat", "move", "best", "risk", "exact", "grade"}
    told = stortok("review", path, "--lang", "sv").stdout
    assert "Beslut av Åsa" in told
    assert "\x1b" not in told
    path.write_text("format = 7")
    refused = stortok("review", path)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    ("options", "hinted"),
    [((), True), (("--humans", 2), False), (("--humans", 2, "--hints"), True)],
)
def test_a_hint_in_the_terminal(tmp_path, monkeypatch, options, hinted):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    path = tmp_path / "game.toml"
    played = stortok("play", "--seed", 3, "--lang", "en", "--save", path, *options, typed="hint\n")
    assert ("%" in played.stdout) == hinted == ("hints" in Record.load(path).extra)
