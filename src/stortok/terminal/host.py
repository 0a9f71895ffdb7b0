"""Running the table: whose turn it is, what everyone is told, and the next game."""

import time
from dataclasses import replace

from stortok.bots.local import BotFailed
from stortok.engine.warmup import warm_up
from stortok.game import Move, View
from stortok.locale.rules_text import rules_summary, rules_title
from stortok.table.dealing import Rematch
from stortok.table.playing import BotPlay, Play
from stortok.table.table import BotTurn
from stortok.terminal.autosave import Autosave
from stortok.terminal.commands import Quit, Turn, explain_typing, means_quit
from stortok.terminal.keyboard import Keyboard
from stortok.terminal.prompt import ask_move
from stortok.terminal.screen import Screen
from stortok.terminal.series import Series
from stortok.terminal.show.result import show_result, wants_another
from stortok.terminal.show.story import tell_deal, tell_latest, tell_move
from stortok.terminal.show.table import show_table


class Host:
    def __init__(
        self, screen: Screen, series: Series, autosave: Autosave, pace: float, hints: bool = False
    ) -> None:
        self.screen, self.series, self.autosave = screen, series, autosave
        self.keyboard = Keyboard(screen)
        pace = pace if screen.is_terminal and self.keyboard.is_person else 0.0
        series.table = replace(series.table, chosen_pace=pace, chosen_hints=hints or None)
        self._at_keyboard: int | None = None
        self._has_been_taught: set[str] = set()
        self._hurry_explained = False

    def run(self) -> None:
        """Plays until the people leave, by whatever door."""
        try:
            self._welcome()
            self._play()
            while wants_another(self.screen, self.keyboard, self._turn(self.series.you)):
                self.series.do(Rematch(self.series.table.seq))
                self.autosave.open_next(self.series)
                self._play()
        except Quit:
            pass
        except (EOFError, KeyboardInterrupt):
            self.screen.say()
        except BotFailed:
            self.autosave.take_leave(self.series)
            raise
        self.autosave.take_leave(self.series)

    def _welcome(self) -> None:
        screen, series, wording = self.screen, self.series, self.screen.wording
        _ = wording.gettext
        rules = series.state.rules
        screen.heading(screen.text(f"Stortok · {rules_title(rules, wording)}", "bold"))
        screen.say(_("Get rid of your cards: the last one holding any is the Stortok."))
        screen.say(rules_summary(rules, wording))
        for name in series.replaced:
            notice = _(
                "The bot that played {name} is not loaded, so another takes over. "
                "To have it back, quit, and name it with --bot when you resume."
            )
            screen.say(notice.format(name=name), "yellow")
        if series.table.hints and series.you is None:
            screen.say(_("Hints are on for everyone at this table."))
        searching = any(p.bot and series.bots.needs_engine(p.bot) for p in series.players)
        if (searching and series.game.deal.seed is None) or (
            series.table.hints and self.keyboard.is_person
        ):
            warm_up()

    def _play(self) -> None:
        series = self.series
        self._at_keyboard = None
        self._introduce()
        self.autosave.keep(series)
        while (seat := series.state.turn) is not None:
            if turn := series.table.bot_turn():
                self._make(seat, self._bot_move(seat, turn))
            elif move := self._person_move(seat, series.state.view(seat)):
                self._make(seat, Play(series.table.seq, move))
            self.autosave.keep(series)
        show_result(self.screen, series)

    def _introduce(self) -> None:
        screen, series = self.screen, self.series
        _ = screen.wording.gettext
        names, view = series.names, series.state.view(None)
        screen.heading(screen.text(_("Game {number}").format(number=series.game.number), "bold"))
        seats = [
            f"{name} ({series.bots.title(player.bot, _)})" if player.bot else name
            for name, player in zip(names, series.players, strict=True)
        ]
        if series.you is not None:
            seats[series.you] = _("you")
        screen.say(_("Order of play: {players}.").format(players=", ".join(seats)))
        tell_deal(screen, view, names, series.you)
        screen.say()
        if view.history:
            screen.say(_("The last moves were:"))
            tell_latest(screen, view, names, view.players, series.you)

    def _bot_move(self, seat: int, turn: BotTurn) -> BotPlay:
        _ = self.screen.wording.gettext
        with self.screen.busy(_("{name} is thinking").format(name=self.series.names[seat])):
            choice = self.series.bots.choose(
                turn.bot, turn.view, self.series.game.number, turn.seed
            )
            time.sleep(max(0.0, turn.due - time.time()))
        return BotPlay(self.series.table.seq, choice.move, choice.hurried)

    def _person_move(self, seat: int, view: View) -> Move | None:
        screen, series, keyboard = self.screen, self.series, self.keyboard
        _ = screen.wording.gettext
        if series.you is not None:
            return self._ask(seat, view)
        name = series.names[seat]
        if keyboard.is_person and self._at_keyboard != seat:
            keyboard.forget_typed_ahead()  # A spare Enter must not uncover the next hand.
            screen.say(_("Pass the keyboard to {name}.").format(name=name), "bold")
            answer = keyboard.ask(_("Press Enter to see your cards") + " >")
            if means_quit(answer, screen):
                raise Quit
        self._at_keyboard = seat
        with screen.private():
            if screen.is_terminal:
                tell_latest(screen, view, series.names, view.players, seat)
            screen.say(_("Your turn, {name}.").format(name=name), "bold")
            return self._ask(seat, view)

    def _ask(self, seat: int, view: View) -> Move | None:
        names = self.series.names
        show_table(self.screen, view, names)
        if names[seat] not in self._has_been_taught:
            self._has_been_taught.add(names[seat])
            explain_typing(self.screen, view)
        return ask_move(self._turn(seat), self.keyboard)

    def _turn(self, seat: int | None) -> Turn:
        series = self.series
        return Turn(self.screen, series.state.view(seat), series.names, series, self.autosave)

    def _make(self, seat: int, move: Play | BotPlay) -> None:
        screen, series = self.screen, self.series
        _ = screen.wording.gettext
        stock, hurried = len(series.state.stock), isinstance(move, BotPlay) and move.hurried
        series.do(move)
        view = series.state.view(series.you)
        if seat == series.you:
            screen.say()
        tell_move(
            screen,
            view.history[-1],
            series.names,
            series.you,
            drawn=view.received[-1] if seat == series.you else None,
            remark=_("(hurried)") if hurried else "",
        )
        if stock and not view.stock_size:
            screen.say(_("That was the last card of the stock."), "bold", margin="  ")
        if hurried and not self._hurry_explained:
            self._hurry_explained = True
            notice = _("A hurried bot thinks less than usual, so as not to keep you waiting.")
            screen.say(notice, "dim", margin="  ")
