"""Playing at a server's table from the terminal, in person or with a bot."""

from contextlib import suppress

from stortok.bots.local import LocalBots
from stortok.game import EventKind, Move, View
from stortok.locale.rules_text import rules_summary
from stortok.terminal.commands import Quit, Turn, explain_typing
from stortok.terminal.keyboard import Keyboard
from stortok.terminal.prompt import ask_move
from stortok.terminal.remote import Json, Refusal, Remote
from stortok.terminal.screen import Screen
from stortok.terminal.show.result import show_tally, wants_another
from stortok.terminal.show.story import short_names, tell_deal, tell_ending, tell_move
from stortok.terminal.show.table import show_table


class Guest:
    def __init__(self, screen: Screen, remote: Remote, bots: LocalBots) -> None:
        """With a bot among `bots`, it plays, and nothing is read from the keyboard."""
        self.screen, self.remote, self.bots = screen, remote, bots
        self.keyboard = None if bots.names else Keyboard(screen)
        self._game: int | None = None
        self._told = 0
        """How many of the game's moves have been told."""
        self._answered = -1
        """The latest `seq` to which there is an answer."""
        self._unsent: tuple[str, Json] | None = None
        """That answer's route and body, until the server has it."""
        self._waiting_for: list[str] | None = None
        self._is_cut_off = self._has_been_taught = False

    def run(self) -> None:
        """Until the person leaves or the table closes. Raises `Refusal` if the seat is lost."""
        screen, keeps_seat = self.screen, True
        _ = screen.wording.gettext
        try:
            while self._take_part():
                pass
            keeps_seat = False
            with suppress(Refusal):
                self.remote.ask("/leave", {})
            screen.say(_("You have given up your seat."))
        except Refusal as refusal:
            keeps_seat = False
            if refusal.status != 404:
                raise Refusal(refusal.status, _("You have no seat at this table.")) from None
            screen.say(_("The table has closed."))
        except (Quit, EOFError, KeyboardInterrupt):
            screen.say()
            keeps_seat = not self.remote.withdraw()
        finally:
            self.remote.hang_up()
            if keeps_seat:
                self.show_way_back()

    def show_way_back(self) -> None:
        _ = self.screen.wording.gettext
        self.screen.say(_("To come back to your seat, join with this link, and keep it secret:"))
        self.screen.verbatim(f"  {self.remote.seat_link}")

    def _take_part(self) -> bool:
        """Tells what has happened, and answers the latest of it. False when it is time to go."""
        _ = self.screen.wording.gettext
        snapshots = self.remote.snapshots(self._note_trouble)
        if self._is_cut_off:
            self._is_cut_off = False
            self.screen.say(_("The connection is back."), "dim")
        for snapshot in snapshots:
            names = short_names([player["name"] for player in snapshot["players"]])
            view = View.from_snapshot(snapshot) if snapshot["view"] else None
            if view:
                self._tell(snapshot, view, names)
            else:
                self._tell_who_has_come(snapshot, names)
        seq = snapshot["seq"]
        if view and view.seat is not None and seq != self._answered:
            self._answered, self._unsent = seq, None
            if self.keyboard and self.keyboard.is_person:
                self.keyboard.forget_typed_ahead()  # It was not meant for this position.
            if view.legal_moves:
                self._unsent = "/moves", {"seq": seq, "move": self._choose(snapshot, view, names)}
            elif view.is_over and self.keyboard:  # A bot leaves it to the people to deal again.
                if not wants_another(self.screen, self.keyboard):
                    return False
                self._unsent = "/rematch", {"seq": seq}
            elif view.turn is not None and self.keyboard:
                self._tell_whose_turn(snapshot["players"][view.turn], names[view.turn])
        if self._unsent and self.remote.send(*self._unsent):
            self._unsent = None
        return True

    def _choose(self, snapshot: Json, view: View, names: list[str]) -> Move | None:
        if not self.keyboard:
            return self.bots.choose(self.bots.names[0], view, snapshot["game"]).move
        show_table(self.screen, view, names)
        if not self._has_been_taught:
            self._has_been_taught = True
            explain_typing(self.screen, view)
        move = ask_move(Turn(self.screen, view, names), self.keyboard)
        self.screen.say()
        return move

    def _tell(self, snapshot: Json, view: View, names: list[str]) -> None:
        screen, you = self.screen, view.seat if self.keyboard else None
        _ = screen.wording.gettext
        if snapshot["game"] != self._game:
            if self._game is None:
                screen.say(rules_summary(view.rules, screen.wording))
            self._game, self._told = snapshot["game"], 0
            screen.heading(screen.text(_("Game {number}").format(number=self._game), "bold"))
            seats = [_("you") if seat == you else name for seat, name in enumerate(names)]
            screen.say(_("Order of play: {players}.").format(players=", ".join(seats)))
            tell_deal(screen, view, names, you)
            screen.say()
        news, self._told = view.history[self._told :], len(view.history)
        for ply in news:
            is_own_last = ply is view.history[-1] and ply.seat == you
            drew = is_own_last and any(event.kind is EventKind.DREW for event in ply.events)
            tell_move(screen, ply, names, you, drawn=view.received[-1] if drew else None)
        if news and view.is_over:
            tell_ending(screen, view, names, you)
            losses = [player["losses"] for player in snapshot["players"]]
            show_tally(screen, snapshot["game"], names, losses, you)
            if not self.keyboard:
                screen.say(_("Waiting for the next game."), "dim")

    def _tell_who_has_come(self, snapshot: Json, names: list[str]) -> None:
        _ = self.screen.wording.gettext
        here = [name for name, p in zip(names, snapshot["players"], strict=True) if not p["open"]]
        if here != self._waiting_for:
            self._waiting_for = here
            self.screen.say(
                _("Waiting for the deal, with {players}.").format(players=", ".join(here))
            )

    def _tell_whose_turn(self, player: Json, name: str) -> None:
        _ = self.screen.wording.gettext
        if not player["bot"]:  # A bot does not keep anyone waiting.
            self.screen.say(_("Waiting for {name}; Ctrl-C leaves.").format(name=name), "dim")

    def _note_trouble(self) -> None:
        _ = self.screen.wording.gettext
        if not self._is_cut_off:
            self._is_cut_off = True
            self.screen.say(_("The connection is lost. Trying again; Ctrl-C stops."), "yellow")
