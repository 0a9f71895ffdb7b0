import pytest

from stortok import arena

FIRST = "class Bot:\n    def choose(self, view, rng):\n        return view.legal_moves[PLACE]\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    return write


def test_two_files_of_one_name_can_meet_even_if_a_library_has_that_name(write):
    write("old/random.py", f"import random\nPLACE = random.choice([-1])\n{FIRST}")
    write("new/random.py", f"PLACE = 0\n{FIRST}")
    report = arena.run(["old/random.py:Bot", "new/random.py:Bot"], deals=3, seed=1)
    assert [bot.stortok_rate for bot in report.bots] == [1, 0]
    assert report.forfeits == ()


def test_modules_packages_and_the_files_beside_them(write):
    write("mine/__init__.py", "")
    write("mine/deep.py", f"from .other import PLACE\n{FIRST}")
    write("mine/other.py", "from beside import PLACE")
    write("beside.py", "PLACE = 0")
    write("plain/loose.py", f"PLACE = 0\n{FIRST}")
    write("far/place.txt", "0")
    write("far/hidden.py", "")
    write(
        "far/bot.py",
        "from __future__ import annotations\nimport dataclasses, pathlib\n__import__('hidden')\n"
        "PLACE = int(pathlib.Path(__file__).with_name('place.txt').read_text())\n"
        f"@dataclasses.dataclass\n{FIRST}    x: int = 0\nmake = lambda: Bot()",
    )
    names = ["mine.deep:Bot", "plain.loose:Bot", "far/bot.py:make", "stortok.bots:get,name=greedy"]
    report = arena.run(names, deals=1, seed=1)
    assert [bot.stortok_rate for bot in report.bots] == [0.25] * 4
    assert report.forfeits == ()


def test_helpers_that_share_a_name_are_refused_rather_than_mixed_up(write):
    for folder, place in ("old", -1), ("new", 0):
        write(f"{folder}/bot.py", f"from helper import PLACE\n{FIRST}")
        write(f"{folder}/helper.py", f"PLACE = {place}")
    with pytest.raises(ValueError, match="different modules called helper"):
        arena.run(["old/bot.py:Bot", "new/bot.py:Bot"])


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("gredy", "", 'unknown bot "gredy"; name one of random, beginner'),
        ("bot.py", "", "file.py:Class"),
        ("missing.py:Bot", "", 'there is no file "missing.py"'),
        ("missing:Bot", "", "No module named 'missing'$"),
        ("bot.py:Other", FIRST, "there is no Other in"),
        ("bot.py:Bot", "\nclass Bot(:", r"SyntaxError.*\(bot.py, line 2\)"),
        ("bot.py:Bot", "class Bot: pass", "no method choose"),
        ("bot.py:Bot", "import os; os._exit(3)", r"ended its process \(exit status 3\)"),
        ("bot.py:Bot", "from stortok import arena; arena.run([])", "if __name__ =="),
        ("__main__:Bot", "", "name its file"),
        ("greedy,depth=3", "", "cannot load greedy,depth=3"),
        ("greedy,a=1,a=2", "", "a is given twice"),
    ],
)
def test_a_bot_that_cannot_play_is_refused_with_the_cause(write, name, code, words):
    write("bot.py", code)
    with pytest.raises(ValueError, match=words):
        arena.run([name, "greedy"], workers=1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"bots": ["greedy"]}, "2 to 5 bots"),
        ({"bots": ["greedy"] * 6}, "2 to 5 bots"),
        ({"deals": 0}, "number of deals"),
        ({"workers": -1}, "number of workers"),
        ({"rules": "danish"}, "unknown rules"),
        ({"time_limit": float("nan")}, "time limit"),
        ({"seed": "one"}, "seed"),
        ({"workers": 2, "scheduler": "no-port"}, "not both"),
    ],
)
def test_bad_settings_are_refused(arguments, words):
    with pytest.raises(ValueError, match=words):
        arena.run(**{"bots": ["greedy", "random"], **arguments})
