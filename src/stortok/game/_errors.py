"""What the library refuses, and the sentences that say why."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, Any

from stortok.game.text import N_, quoted

if TYPE_CHECKING:
    from stortok.game._cards import Card


class Reason(StrEnum):
    UNREADABLE = "unreadable"
    GAME_OVER = "game_over"
    NOT_YOUR_TURN = "not_your_turn"
    LEADER_CANNOT_TAKE = "leader_cannot_take"
    NOT_IN_HAND = "not_in_hand"
    NOT_IN_PILE = "not_in_pile"
    PLAIN_ON_LOW_TRUMP = "plain_on_low_trump"
    PLAIN_ON_HIGH_TRUMP = "plain_on_high_trump"
    LOW_TRUMP_ON_HIGH_TRUMP = "low_trump_on_high_trump"
    WRONG_SUIT = "wrong_suit"
    RANK_TOO_LOW = "rank_too_low"


SENTENCES = {
    Reason.UNREADABLE: N_("{text} is not a card or a move; write it like Qc, 10h or take"),
    Reason.GAME_OVER: N_("The game is over"),
    Reason.NOT_YOUR_TURN: N_("It is not your turn"),
    Reason.LEADER_CANNOT_TAKE: N_("There is nothing to take: the leader must play a card"),
    Reason.NOT_IN_HAND: N_("{card} is not in your hand"),
    Reason.NOT_IN_PILE: N_(
        "{card} is not in the pile, and after a complete round the lead comes from the pile"
    ),
    Reason.PLAIN_ON_LOW_TRUMP: N_("{card} is a plain card and cannot beat the low trump {to_beat}"),
    Reason.PLAIN_ON_HIGH_TRUMP: N_(
        "{card} is a plain card and cannot beat the high trump {to_beat}"
    ),
    Reason.LOW_TRUMP_ON_HIGH_TRUMP: N_(
        "{card} is a low trump and cannot beat the high trump {to_beat}"
    ),
    Reason.WRONG_SUIT: N_(
        "{card} cannot beat {to_beat}: that needs a higher card of the same suit, or a trump"
    ),
    Reason.RANK_TOO_LOW: N_("{card} cannot beat {to_beat}: its rank is not higher"),
}


class IllegalMove(ValueError):
    """A refused move: `reason` is a code for programs, `str()` a sentence for people."""

    def __init__(self, reason: Reason, card: Card | None = None, to_beat: Card | None = None):
        super().__init__(reason, card, to_beat)
        self.reason = reason
        self.card = card
        self.to_beat = to_beat

    def __str__(self) -> str:
        return SENTENCES[self.reason].format(
            card=self.card and self.card.label, to_beat=self.to_beat and self.to_beat.label
        )


class UnreadableMove(IllegalMove):
    """Text that spells no card or move at all."""

    def __init__(self, text: object) -> None:
        super().__init__(Reason.UNREADABLE)
        self.text = text

    def __str__(self) -> str:
        return SENTENCES[self.reason].format(text=quoted(self.text))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.text,)


class Explained(ValueError):
    """Bad input. `str()` is English, and `Wording.explain` says it in a player's language.

    A value is text, a number, a move, a tuple of cards, or another error.
    """

    def __init__(self, sentence: object = "", /, **values: object) -> None:
        self.sentence, self.values = str(sentence), values
        words = {key: " ".join(x) if isinstance(x, tuple) else x for key, x in values.items()}
        super().__init__(self.sentence.format(**words) if values else sentence)


class BadRecord(Explained):
    """A record that cannot be read or replayed; the message names the cause."""

    line: int | None = None
    """The line at fault, from 1, where the record was read from text and one line is to blame."""
    excerpt: tuple[str, str, str] | None = None
    """That line, shortened: what comes before the fault, the fault, and what follows it."""
