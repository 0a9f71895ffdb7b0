"""Saving a series as it is played, and telling the player how that went."""

import os
from pathlib import Path

from stortok.game import BadRecord
from stortok.terminal import saves
from stortok.terminal.saves import Save
from stortok.terminal.screen import Screen
from stortok.terminal.series import Series


class Autosave:
    def __init__(self, screen: Screen, named: Path | None, resumed: Path | None = None) -> None:
        """`named` is the player's choice of file; `resumed` is one that holds the game already."""
        self._screen = screen
        self._named = named
        self._save = Save(resumed)
        self.failure: OSError | None = None
        """Why the last attempt to save failed, if it did."""

    def open(self, series: Series) -> None:
        """Gives a game a new file. Raises `OSError` or `BadRecord` if the named one will not do."""
        _ = self._screen.wording.gettext
        self._save = Save()
        if self._named:
            aside = saves.make_room(self._named)
            save = Save(self._named)
            save.write(series.record())
            self._save = save
            if aside:
                notice = _("The game that was in {file} is now in {other}.")
                self._screen.say(notice.format(file=self._named.name, other=aside.name), "dim")

    def open_next(self, series: Series) -> None:
        try:
            self.open(series)
        except (OSError, BadRecord):
            _ = self._screen.wording.gettext
            notice = _("{file} cannot be used any more, so this game is saved with your others.")
            self._screen.say(notice.format(file=self._named), "yellow")
            self._named = None

    def keep(self, series: Series) -> None:
        """Saves the game. Play goes on even if that fails."""
        _ = self._screen.wording.gettext
        before = self._save.path
        try:
            self._save.write(series.record())
        except OSError as error:
            if not self.failure:
                self._tell_failure(error)
            self.failure = error
            return
        self.failure = None
        if before and self._save.path and self._save.path != before:
            notice = _("Something else has changed {file}, so this game is now in {other}.")
            self._screen.say(notice.format(file=before.name, other=self._save.path.name), "yellow")

    def tell_where(self, series: Series) -> None:
        screen = self._screen
        _ = screen.wording.gettext
        self.keep(series)
        if self.failure:
            self._tell_failure(self.failure)
        else:
            screen.say(_("The game is saved after every move, in this file:"))
            screen.verbatim(f"  {self._save.path}")
        screen.say(_("For a copy, add a file's name, as in: save game.toml"), "dim")

    def copy(self, series: Series, name: str) -> None:
        """Saves the game as it stands in one more file, which must be a new one."""
        screen = self._screen
        _ = screen.wording.gettext
        path = Path(os.path.expanduser(name.strip("\"'")))  # noqa: PTH111 (Path's may raise)
        try:
            with path.open("xb") as file:
                file.write(series.record().dumps().encode())
        except FileExistsError:
            screen.say(_("{file} exists already; choose another name.").format(file=path), "yellow")
        except (FileNotFoundError, NotADirectoryError):
            screen.say(_("There is no folder {folder}.").format(folder=path.parent), "yellow")
        except (OSError, ValueError) as error:
            self._tell_failure(error)
        else:
            screen.say(_("A copy of the game is now in {file}.").format(file=path))

    def _tell_failure(self, error: Exception) -> None:
        notice = self._screen.wording.gettext("The game cannot be saved: {reason}")
        self._screen.say(notice.format(reason=getattr(error, "strerror", None) or error), "yellow")

    def take_leave(self, series: Series) -> None:
        """Saves once more, and says how to get back to the game."""
        screen, over = self._screen, series.state.is_over
        _ = screen.wording.gettext
        self.keep(series)
        if self.failure:
            screen.say(_("The game could not be saved. To keep it, copy this to a file:"), "yellow")
            screen.verbatim(series.record().dumps())
            return
        file = "" if self._save.is_linked else f' "{self._save.path}"'
        # A saved game never loads code by itself, so the command must name the bots.
        bots = "".join(f' --bot "{name}"' for name in series.bots.custom if not over)
        if over:
            screen.say(_("To see the game again, or to go through it with the coach:"))
        else:
            screen.say(_("The game is saved. To go on:"))
        for command in ("replay", "review") if over else ("play --resume",):
            screen.verbatim(f"  stortok {command}{file}{bots}")
