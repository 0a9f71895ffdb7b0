"""`stortok play --bot` takes every name that the arena takes."""

import sys

import pytest

from stortok import Record
from stortok.bots.local import LocalBots
from tests.support import random_game

BOT = """
import helper

class Bot:
    def __init__(self, fault=None):
        self.fault, self.plies = fault, -1

    def choose(self, view, rng):
        assert len(view.history) > self.plies, "a bot was used again"
        self.plies = len(view.history)
        if self.fault and self.plies > 3:
            return 1 / 0 if self.fault == "raise" else self.fault
        return str(view.legal_moves[helper.PLACE])
"""


@pytest.fixture(autouse=True)
def own_bot(home, monkeypatch):
    for name in ("path", "meta_path"):
        monkeypatch.setattr(sys, name, list(getattr(sys, name)))
    monkeypatch.delitem(sys.modules, "helper", raising=False)
    (home / "bot.py").write_text(BOT)
    (home / "helper.py").write_text("PLACE = -1")


def seated(file="a.toml"):
    return Record.load(file).extra["bots"]


@pytest.mark.parametrize(
    ("options", "bots"),
    [
        ("--bot easy --bot Expert", ["greedy", "expert", ""]),
        ("--bot random --bot easy --bot bot.py:Bot", ["random", "greedy", "bot.py:Bot", ""]),
        ("--bot bot.py:Bot --players 4", [*["bot.py:Bot"] * 3, ""]),
        ("--bot easy --bot casual --humans 2", ["greedy", "casual", "", ""]),
    ],
)
def test_each_seat_gets_the_bot_that_was_named(stortok, options, bots):
    assert stortok(f"play --seed 7 --save a.toml {options}").status == 0
    assert seated() == bots


def test_your_bot_makes_its_own_moves_through_an_undo(stortok):
    typed = "1\nundo\n" + "1\n0\n" * 60
    run = stortok("play --seed 7 --players 2 --rules swedish --bot bot.py:Bot", typed)
    assert (run.status, run.err) == (0, "")
    for words in ("Räven (Bot)", "taken back", "Räven takes", "Losses in 1 game"):
        assert words in run.words
    assert "Räven beats" not in run.words


def test_each_game_and_seat_has_a_bot_of_its_own():
    bots, made = LocalBots(["bot.py:Bot"]), []
    make = bots.makers["bot.py:Bot"]
    bots.makers["bot.py:Bot"] = lambda: made.append(make()) or made[-1]
    for ply, state in enumerate(random_game(2, "swedish", seed=1)[:20]):
        bots.choose("bot.py:Bot", state.view(state.turn), game=ply // 10)
    assert len(made) == 4


def test_a_saved_game_starts_no_code_unless_you_name_it_again(stortok, home):
    stortok("play --seed 7 --save a.toml --bot bot.py:Bot --bot random")
    assert "takes over" not in stortok("play --resume a.toml --bot bot.py:Bot").out
    assert seated() == ["bot.py:Bot", "random", ""]
    (home / "other.py").write_text("open('started', 'w').close()")
    (home / "a.toml").write_text((home / "a.toml").read_text().replace("bot.py", "other.py"))
    assert "another takes over" in stortok("play --resume a.toml").words
    assert not (home / "started").exists()


def test_a_forgotten_bot_option_does_not_cost_the_bot_its_seat(stortok):
    stortok("play --seed 7 --save a.toml --bot bot.py:Bot --bot random")
    assert "name it with --bot" in stortok("play --resume a.toml", "take\n").words
    assert seated() == ["bot.py:Bot", "random", ""]
    again = stortok("play --resume a.toml --bot bot.py:Bot")
    assert (again.status, "takes over" in again.words) == (0, False)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("raise", "raised ZeroDivisionError: division by zero (bot.py, line 12)"),
        ("fish", "returned 'fish', an illegal move"),
        ("7", "returned 7, which is not one of view.legal_moves"),
    ],
)
def test_a_bot_that_fails_is_named_and_the_game_is_kept(stortok, fault, words):
    run = stortok(f"play --seed 7 --save a.toml --bot bot.py:Bot,fault={fault}", "1\n0\n" * 9)
    assert (run.status, len(run.err.splitlines())) == (2, 1)
    assert words in run.err
    assert len(Record.load("a.toml").moves) > 3


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--bot easy --bot master --players 2", "--bot is given 2 times"),
        ("--bot easy --bot master --players 4", "--bot is given 2 times"),
        ("--bot missing.py:Bot", "there is no file"),
        ("--bot bot.py:Other", "there is no Other in"),
        ("--bot easy,depth=3", "cannot load easy,depth=3"),
        ("--bot expert,weights=none.npz", "there are no weights at"),
    ],
)
def test_a_bot_that_cannot_be_seated_is_refused(stortok, options, words):
    run = stortok(f"play {options}")
    assert (run.status, run.out) == (2, "")
    assert words in run.err
