import io
import sys
from typing import NamedTuple

import pytest

from stortok.cli.main import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def words(self):
        """The output without its line breaks."""
        return " ".join(self.out.split())


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty working folder, with saved games and the environment under control."""
    monkeypatch.chdir(tmp_path)
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    for name in ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "data"))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("COLUMNS", "60")
    return tmp_path


@pytest.fixture
def stortok(home, monkeypatch, capsys):
    """Runs the program in this process, which is quicker than through a pipe."""

    def run(arguments, typed=""):
        monkeypatch.setattr(sys, "argv", ["stortok", *arguments.split()])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        with pytest.raises(SystemExit) as end:
            main()
        return Run(end.value.code, *capsys.readouterr())

    return run
