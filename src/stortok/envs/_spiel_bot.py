"""A Stortok bot at an OpenSpiel table."""

from random import Random
from typing import Any

import pyspiel

from stortok import bots
from stortok.bots.local import LocalBots
from stortok.game import Move


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """Plays whichever seat is in turn, and is shown that seat's view, never the state."""

    def __init__(self, bot: bots.Bot | str, *, seed: int | None = None) -> None:
        super().__init__()
        if isinstance(bot, str):
            maker = LocalBots([bot]).makers.get(bot)
            bot = maker() if maker else bots.get(bot)
        self._bot = bot
        self._rng = Random(seed)

    def step(self, state: Any) -> int:
        view = state.view(state.current_player())
        move = Move(self._bot.choose(view, self._rng))
        if refusal := view.refusal(move):
            raise refusal
        return move.number

    def restart_at(self, state: Any) -> None:
        """A view holds the whole past, so a bot can join a game anywhere."""
