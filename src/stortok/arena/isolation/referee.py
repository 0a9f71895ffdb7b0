"""Plays games between the entrants, inside a playing process."""

import random
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from math import inf
from typing import Final

from stortok.arena._match import Match
from stortok.arena.isolation.status import Fault, Game, SharedStatus
from stortok.arena.isolation.stopwatch import Stopwatch
from stortok.bots import Bot
from stortok.bots.faults import describe, illegal, last_calls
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
            except ValueError as error:
                return str(error)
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
                    fault = Fault(bot, "illegal", illegal(move, error))
                else:
                    self._shared.note_move(plies, state.history[-1].move.number)
                    plies += 1
        except BaseException as error:  # Even SystemExit: it is the bot that must stop.
            fault = Fault(bot, "error", f"raised {describe(error)}", last_calls(error))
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
