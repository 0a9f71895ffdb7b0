"""The real program, through a pipe and on a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from stortok import Record, State

PLAY = [sys.executable, "-m", "stortok", "play", "--seed", "7", "--save", "g.toml"]


@pytest.mark.parametrize(
    ("language", "encoding", "words"),
    [("en", "utf-8", "high trump ♦"), ("fr", "ascii", "coeur"), ("sv", "cp1252", "högtrumf")],
)
def test_a_whole_game_through_a_pipe(home, language, encoding, words):
    run = subprocess.run(
        [*PLAY, "--lang", language, "--players", "3", "--pace", "60"],
        input=b"\xff\xfe\n" + b"x" * 20_000 + "\nV♥\ufe0f\r\n".encode() + b"1\n" * 300,
        env=os.environ | {"PYTHONIOENCODING": encoding},
        capture_output=True,
        timeout=50,
    )
    shown = run.stdout.decode(encoding)
    assert (run.returncode, run.stderr) == (0, b"")
    assert words in shown
    assert max(map(len, shown.splitlines())) <= 60
    assert Record.load("g.toml").replay().is_over


@contextmanager
def on_a_terminal(*options, **environment):
    """Yields the process, and a function that types a line and reads up to some text."""
    ours, theirs = pytest.importorskip("pty").openpty()
    process = subprocess.Popen(
        [*PLAY, "--pace", "0", *options],
        stdin=theirs,
        stdout=theirs,
        env=os.environ | {"TERM": "xterm"} | environment,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def exchange(line, until):
        os.write(ours, line.encode())
        shown = b""
        while until.encode() not in shown:
            assert select.select([ours], [], [], 30)[0], shown
            shown += os.read(ours, 4096)
        return shown.decode()

    try:
        yield process, exchange
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def test_ctrl_c_saves_and_no_color_is_obeyed(home):
    with on_a_terminal("--bot", "easy", NO_COLOR="1") as (process, exchange):
        assert "\x1b" not in exchange("", "take it > ")
        exchange("Jh\n", "take it > ")
        process.send_signal(signal.SIGINT)
        # The new line wakes Python's line editor, if the signal came just before it slept.
        exchange("\n", "--resume")
        assert process.wait(30) == 0
    assert Record.load("g.toml").moves[:3] == ("take", "6s", "Jh")


def test_people_who_pass_the_keyboard_do_not_see_each_others_hands(home):
    enter, leave = "\x1b[?1049h", "\x1b[?1049l"
    first, second = ([card.label for card in hand] for hand in State.deal(2, seed=7).hands)
    with on_a_terminal("--name", "Åsa", "--name", "Bo") as (_, exchange):
        shown = exchange("", "your cards > ") + exchange("\n", " > ")
        shown += exchange("take\n", "your cards > ")
    before, rest = shown.split(enter)
    private, after = rest.split(leave)
    assert all(card in private for card in first)
    assert not any(card in before + after for card in first)
    assert not any(card in shown for card in second)
    assert "Pass the keyboard to Bo." in after
