"""Running the table: whose turn it is, what everyone is told, and the next game."""

import time
from dataclasses import replace
from random import Random
from typing import Final

from stortok import bots
from stortok.bots.live import Choice, choose_live, warm_up
from stortok.bots.registry import REGISTRY, levels
from stortok.game import Move, View
from stortok.locale.rules_text import rules_summary, rules_title
from stortok.terminal.autosave import Autosave
from stortok.terminal.commands import Quit, Turn, explain_typing, means_quit
from stortok.terminal.game import Game
from stortok.terminal.keyboard import Keyboard
from stortok.terminal.prompt import ask_move
from stortok.terminal.screen import Screen
from stortok.terminal.seating import DEFAULT_BOT
from stortok.terminal.show.result import show_result, wants_another
from stortok.terminal.show.story import tell_deal, tell_latest, tell_move
from stortok.terminal.show.table import show_table

_PACE_WITH_EVERYONE_OUT: Final = 0.4


class Host:
    def __init__(
        self, screen: Screen, game: Game, autosave: Autosave, pace: float, hints: bool = False
    ) -> None:
        self.screen, self.game, self.autosave = screen, game, autosave
        self.keyboard = Keyboard(screen)
        self.pace = pace if screen.is_terminal and self.keyboard.is_person else 0.0
        self.hints = hints or game.you is not None
        self._at_keyboard: int | None = None
        self._has_been_taught: set[str] = set()
        self._hurry_explained = False

    def run(self) -> None:
        """Plays until the people leave, by whatever door."""
        try:
            self._welcome()
            self._play()
            while wants_another(self.screen, self.keyboard):
                following = self.game.next()
                self.autosave.open_next(following)
                self.game = following
                self._play()
        except Quit:
            pass
        except (EOFError, KeyboardInterrupt):
            self.screen.say()
        self.autosave.take_leave(self.game)

    def _welcome(self) -> None:
        screen, game, wording = self.screen, self.game, self.screen.wording
        _ = wording.gettext
        rules = game.state.rules
        screen.heading(screen.text(f"Stortok · {rules_title(rules, wording)}", "bold"))
        screen.say(_("Get rid of your cards: the last one holding any is the Stortok."))
        screen.say(rules_summary(rules, wording))
        players = list(game.players)
        for seat, player in enumerate(players):
            if player.bot and player.bot not in levels():
                notice = _("The bot that played {name} is not available here; another takes over.")
                screen.say(notice.format(name=game.names[seat]), "yellow")
                players[seat] = replace(player, bot=DEFAULT_BOT)
        game.players = tuple(players)
        if self.hints and game.you is None:
            screen.say(_("Hints are on for everyone at this table."))
        searching = game.seed is None and any(p.bot and REGISTRY[p.bot].budget for p in players)
        if searching or (self.hints and self.keyboard.is_person):
            warm_up()

    def _play(self) -> None:
        game = self.game
        self._at_keyboard = None
        self._introduce()
        self.autosave.keep(game)
        while (seat := game.state.turn) is not None:
            view = game.state.view(seat)
            if game.players[seat].bot:
                choice = self._bot_choice(seat, view)
                self._make(seat, choice.move, hurried=choice.hurried)
            elif move := self._person_move(seat, view):
                self._make(seat, move)
            self.autosave.keep(game)
        show_result(self.screen, game)

    def _introduce(self) -> None:
        screen, game = self.screen, self.game
        _ = screen.wording.gettext
        names, view = game.names, game.state.view(None)
        screen.heading(screen.text(_("Game {number}").format(number=game.number), "bold"))
        seats = [
            f"{name} ({_(levels()[player.bot])})" if player.bot else name
            for name, player in zip(names, game.players, strict=True)
        ]
        if game.you is not None:
            seats[game.you] = _("you")
        screen.say(_("Order of play: {players}.").format(players=", ".join(seats)))
        tell_deal(screen, view, names, game.you)
        screen.say()
        if view.history:
            screen.say(_("The last moves were:"))
            tell_latest(screen, view, names, view.players, game.you)

    def _bot_choice(self, seat: int, view: View) -> Choice:
        game = self.game
        _ = self.screen.wording.gettext
        name, started = game.players[seat].bot, time.monotonic()
        watching = any(view.hand_sizes[person] for person in game.people)
        pace = self.pace if watching else self.pace * _PACE_WITH_EVERYONE_OUT
        with self.screen.busy(_("{name} is thinking").format(name=game.names[seat])):
            if game.seed is None:
                choice = choose_live(name, view, Random())
            else:
                # New for each move, so that a resumed game goes on as it would have.
                rng = Random(f"stortok bot {game.seed} {len(view.history)}")
                choice = Choice(Move(bots.get(name).choose(view, rng)), hurried=False)
            time.sleep(max(0.0, started + pace - time.monotonic()))
        return choice

    def _person_move(self, seat: int, view: View) -> Move | None:
        screen, game, keyboard = self.screen, self.game, self.keyboard
        _ = screen.wording.gettext
        if game.you is not None:
            return self._ask(seat, view)
        name = game.names[seat]
        if keyboard.is_person and self._at_keyboard != seat:
            keyboard.forget_typed_ahead()  # A spare Enter must not uncover the next hand.
            screen.say(_("Pass the keyboard to {name}.").format(name=name), "bold")
            answer = keyboard.ask(_("Press Enter to see your cards") + " >")
            if means_quit(answer, screen):
                raise Quit
        self._at_keyboard = seat
        with screen.private():
            if screen.is_terminal:
                tell_latest(screen, view, game.names, view.players, seat)
            screen.say(_("Your turn, {name}.").format(name=name), "bold")
            return self._ask(seat, view)

    def _ask(self, seat: int, view: View) -> Move | None:
        names = self.game.names
        show_table(self.screen, view, names)
        if names[seat] not in self._has_been_taught:
            self._has_been_taught.add(names[seat])
            explain_typing(self.screen, view)
        return ask_move(Turn(self.screen, self.game, view, self.hints), self.keyboard)

    def _make(self, seat: int, move: Move, *, hurried: bool = False) -> None:
        screen, game = self.screen, self.game
        _ = screen.wording.gettext
        stock = len(game.state.stock)
        game.state = game.state.apply(move)
        view = game.state.view(game.you)
        if seat == game.you:
            screen.say()
        tell_move(
            screen,
            view.history[-1],
            game.names,
            game.you,
            drawn=view.received[-1] if seat == game.you else None,
            remark=_("(hurried)") if hurried else "",
        )
        if stock and not view.stock_size:
            screen.say(_("That was the last card of the stock."), "bold", margin="  ")
        if hurried and not self._hurry_explained:
            self._hurry_explained = True
            notice = _("A hurried bot thinks less than usual, so as not to keep you waiting.")
            screen.say(notice, "dim", margin="  ")
