"""Plays games between the entrants, inside a playing process."""

import importlib
import random
import reprlib
import sys
import traceback
from collections.abc import Callable, Collection
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Final

from stortok.arena._match import Match
from stortok.arena.isolation.status import Fault, Game, SharedStatus
from stortok.arena.isolation.stopwatch import Stopwatch
from stortok.bots import Bot
from stortok.engine.availability import NoEngine
from stortok.game import IllegalMove, State

LOADING_SECONDS: Final = 120.0
GRACE_SECONDS: Final = 10.0
"""On top of the time limit, for the practice move and for making a fresh bot."""


class Referee:
    def __init__(self, match: Match, shared: SharedStatus) -> None:
        self._match, self._shared = match, shared
        self._watch = Stopwatch(shared)
        self._makers: list[Callable[[], Bot]] = []

    def load(self) -> str | None:
        """Imports every bot and makes one of each. Gives the reason if one cannot play."""
        _seed_shared_generators(0)
        for bot, entrant in enumerate(self._match.entrants):
            self._watch.start(bot, 0, inf if entrant.is_built_in else LOADING_SECONDS)
            try:
                self._makers.append(entrant.load())
                if not callable(getattr(self._makers[bot](), "choose", None)):
                    raise ValueError("it has no method choose(view, rng)")
            except NoEngine as error:
                return str(error)
            except BaseException as error:
                reason = _describe(error, with_place=not entrant.is_built_in)
                return f"cannot load {entrant.name}: {reason.removeprefix('ValueError: ')}"
        self._watch.rest()
        return None

    def practise(self, excused: Collection[int]) -> None:
        """One move each that does not count, to absorb whatever is slow only the first time."""
        state = State.deal(self._match.players, self._match.rules, seed=0).apply("take")
        for bot, entrant in enumerate(self._match.entrants):
            if bot not in excused:
                allowed = inf if entrant.is_built_in else self._match.time_limit + GRACE_SECONDS
                self._watch.start(bot, 0, allowed)
                with suppress(BaseException):  # The real games will show it.
                    self._makers[bot]().choose(state.view(state.turn), random.Random(0))
        self._watch.rest()

    def play(self, deal: int, rotation: int) -> Game:
        match, watch = self._match, self._watch
        seating = match.seating(deal, rotation)
        state = match.deal(deal)
        rngs = [random.Random(match.chance(deal, rotation, seat)) for seat in range(len(seating))]
        _seed_shared_generators(match.chance(deal, rotation, "shared"))
        times: dict[int, list[int]] = {bot: [] for bot in seating}
        players, plies, fault = [], 0, None
        try:
            for bot in seating:
                watch.start(bot, 0, match.time_limit + GRACE_SECONDS)
                players.append(self._makers[bot]())
            while not fault and (seat := state.turn) is not None:
                bot, view = seating[seat], state.view(seat)
                watch.start(bot, plies, match.time_limit)
                move = players[seat].choose(view, rngs[seat])
                seconds, cpu = watch.read()
                times[bot].append(cpu)
                if seconds > match.time_limit:
                    fault = overrun(bot, match)
                    break
                try:
                    state = state.apply(move)
                except IllegalMove as error:
                    fault = Fault(bot, "illegal", _illegal(move, error))
                else:
                    self._shared.note_move(plies, state.history[-1].move.number)
                    plies += 1
        except BaseException as error:  # Even SystemExit: it is the bot that must stop.
            fault = Fault(bot, "error", f"raised {_describe(error)}", _traceback(error))
        watch.rest()
        losers = (seating.index(fault.bot),) if fault else state.losers
        thinking = {bot: (len(cpu), sum(cpu), max(cpu, default=0)) for bot, cpu in times.items()}
        return Game(self._shared.moves(plies), losers, fault, thinking)


def overrun(bot: int, match: Match) -> Fault:
    return Fault(bot, "timeout", f"overran the time limit of {match.time_limit:g} s")


def _seed_shared_generators(seed: int) -> None:
    """Bots that ignore their `rng` for `random` or `numpy.random` are repeatable too."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)


def _illegal(move: object, error: IllegalMove) -> str:
    if not isinstance(move, str):
        return f"returned {reprlib.repr(move)}, which is not one of view.legal_moves"
    return f"returned {reprlib.repr(str(move))}, an illegal move: {error}"


def _frames(error: BaseException) -> list[traceback.FrameSummary]:
    ours = (str(Path(__file__).parent), importlib.__file__, "<frozen importlib")
    frames = traceback.extract_tb(error.__traceback__)
    return [frame for frame in frames if not frame.filename.startswith(ours)]


def _describe(error: BaseException, with_place: bool = True) -> str:
    """One line, with the innermost place in the file where the bot's code begins."""
    text = " ".join(traceback.format_exception_only(error)[-1].split())[:300]
    frames = _frames(error)
    places = [(f.filename, f.lineno) for f in frames if f.filename == frames[0].filename]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    if not places or not with_place:
        return text
    return f"{text} ({Path(places[-1][0]).name}, line {places[-1][1]})"


def _traceback(error: BaseException) -> str:
    return "".join(traceback.format_list(_frames(error)[-8:]))[-2000:]
