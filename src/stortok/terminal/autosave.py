"""Saving a series as it is played, and telling the player how that went."""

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
                notice = _("The game cannot be saved: {reason}")
                self._screen.say(notice.format(reason=error), "yellow")
            self.failure = error
            return
        self.failure = None
        if before and self._save.path and self._save.path != before:
            notice = _("Something else has changed {file}, so this game is now in {other}.")
            self._screen.say(notice.format(file=before.name, other=self._save.path.name), "yellow")

    def take_leave(self, series: Series) -> None:
        """Saves once more, and says how to get back to the game."""
        screen, over = self._screen, series.state.is_over
        _ = screen.wording.gettext
        self.keep(series)
        if self.failure:
            screen.say(_("The game could not be saved. To keep it, copy this to a file:"), "yellow")
            screen.verbatim(series.record().dumps())
            return
        command = "stortok replay" if over else "stortok play --resume"
        if not self._save.is_linked:
            command += f' "{self._save.path}"'
        screen.say(_("To see the game again:") if over else _("The game is saved. To go on:"))
        screen.verbatim(f"  {command}")
