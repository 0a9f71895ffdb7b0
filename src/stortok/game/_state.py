"""A game in progress, with every card known."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from stortok.game._cards import Card, Move
from stortok.game._events import Event
from stortok.game._history import History, Ply
from stortok.game._play import Cards, Play, holders
from stortok.game._rules import HAND_SIZE, Rules, check_players
from stortok.game._trumps import Trumps
from stortok.game._turn import BEAT_OR_TAKE, LEAD_FROM_PILE, Phase, legal_moves, refusal
from stortok.game._view import View
from stortok.game.deck import Deck, read_deck, shuffled

_Frozen = TypeVar("_Frozen")


@dataclass(frozen=True)
class State:
    """Made by `State.deal` and `apply`. Fields that a `View` has too mean the same here."""

    rules: Rules
    deck: Deck
    trumps: Trumps
    history: History
    phase: Phase
    waiting: tuple[int, ...]
    hands: tuple[Cards, ...]
    pile: Cards
    stock: Cards
    takes: int
    _known: tuple[Cards, ...]
    _received: tuple[Cards, ...]

    @staticmethod
    def deal(
        players: int = 2,
        rules: Rules | str = "french",
        *,
        seed: int | None = None,
        deck: str | Iterable[str] | None = None,
    ) -> State:
        """Deals the given deck, or one shuffled by the seed or else by the system's randomness."""
        check_players(players)
        if seed is not None and deck is not None:
            raise ValueError("give a seed or a deck, not both")
        cards = shuffled(seed) if deck is None else read_deck(deck)
        dealt = HAND_SIZE * players
        hands = tuple(cards[seat:dealt:players] for seat in range(players))
        turned = cards[dealt]
        trumps = Trumps(high=turned.suit)
        return State(
            rules=Rules.parse(rules),
            deck=cards,
            trumps=trumps,
            history=History(),
            # Rule 2: the first round has no leader, and everyone plays in it.
            phase=BEAT_OR_TAKE,
            waiting=tuple(range(players)),
            hands=tuple(map(trumps.sorted, hands)),
            pile=(turned,),
            stock=cards[dealt + 1 :],
            takes=0,
            _known=((),) * players,
            _received=hands,
        )

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def turn(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    @property
    def is_over(self) -> bool:
        return not self.waiting

    @property
    def losers(self) -> tuple[int, ...]:
        """The Stortok, or all who share a stalemate; empty until the end."""
        return () if self.waiting else holders(self.hands, 0)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return legal_moves(self, self._hand_in_turn())

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last move brought about."""
        return self.history[-1].events if self.history else ()

    def view(self, seat: int | None) -> View:
        """What the seat may know; with None, what a spectator may."""
        hands = self.hands
        hand: Cards = ()
        received: Cards = ()
        if seat is not None:
            if not 0 <= seat < len(hands):
                raise ValueError(f"there is no seat {seat} among {len(hands)} players")
            hand, received = hands[seat], self._received[seat]
        return _assemble(
            View,
            {
                "seat": seat,
                "hand": hand,
                "received": received,
                "legal_moves": legal_moves(self, hand) if seat == self.turn else (),
                "rules": self.rules,
                "turned": self.deck[HAND_SIZE * len(hands)],
                "trumps": self.trumps,
                "phase": self.phase,
                "waiting": self.waiting,
                "pile": self.pile,
                "hand_sizes": tuple(map(len, hands)),
                "known": self._known,
                "stock_size": len(self.stock),
                "takes": self.takes,
                "history": self.history,
                "losers": self.losers,
            },
        )

    def apply(self, move: str) -> State:
        """The state after a move, given as such or as text. Raises `IllegalMove`."""
        if not isinstance(move, Move):
            move = Move(move)
        if error := refusal(self, self._hand_in_turn(), move):
            raise error
        play = Play(self)
        if not isinstance(move, Card):
            play.take()
        elif self.phase is LEAD_FROM_PILE:
            play.lead_from_pile(move)
        else:
            play.play_from_hand(move)
        return _assemble(
            State,
            {
                "rules": self.rules,
                "deck": self.deck,
                "trumps": self.trumps,
                "history": self.history._then(Ply(play.seat, move, tuple(play.events))),
                "phase": play.phase,
                "waiting": play.waiting,
                "hands": play.hands,
                "pile": play.pile,
                "stock": play.stock,
                "takes": play.takes,
                "_known": play.known,
                "_received": play.received,
            },
        )

    def _hand_in_turn(self) -> Cards:
        return self.hands[self.waiting[0]] if self.waiting else ()

    def __deepcopy__(self, memo: object) -> State:
        return self


def _assemble(kind: type[_Frozen], fields: dict[str, object]) -> _Frozen:
    """Makes a frozen dataclass in a quarter of the time that its own `__init__` takes."""
    made = object.__new__(kind)
    object.__setattr__(made, "__dict__", fields)
    return made
