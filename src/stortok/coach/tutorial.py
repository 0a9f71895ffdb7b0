"""The tutorial: a few real positions, each asking for one kind of move."""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate, count
from typing import Final

from stortok.game import PACK, TAKE, Move, Rules, State
from stortok.game.text import N_

_TURNED: Final = "Qc"  # Clubs are high, and spades low.


@dataclass(frozen=True)
class Lesson:
    title: str
    task: str
    praise: str
    opening: tuple[State, ...]
    """The positions shown leading up to the learner's turn, which is the last."""
    takes: bool = False
    """Whether the task is to take, rather than to play a card."""

    @property
    def state(self) -> State:
        return self.opening[-1]

    def accepts(self, move: Move) -> bool:
        return (move == TAKE) == self.takes

    @property
    def nudge(self) -> str:
        """For a move that is legal but not the task."""
        if self.takes:
            return N_("That would do in a game. This time, take the card instead.")
        return N_("Taking is always allowed. This time, beat the card instead.")


@cache
def lessons(rules: Rules) -> tuple[Lesson, ...]:
    def position(
        hand: str, elk_card: str, moves: str, shown: int = 2, fox_card: str = "9s"
    ) -> tuple[State, ...]:
        hands = [f"7h 6d 7d Qh {fox_card}", f"9h 8h Jd Ad {elk_card}", hand]
        top = [card for cards in zip(*map(str.split, hands), strict=True) for card in cards]
        deck = dict.fromkeys([*top, _TURNED, *reversed(PACK)])
        deal = State.deal(len(hands), rules, deck=deck)
        return tuple(accumulate(moves.split(), State.apply, initial=deal))[-shown:]

    beating = {
        "rank": N_(
            "Get rid of your cards by beating the card on the table. Any higher plain card will "
            "do, whatever its suit. Play one of the raised cards."
        ),
        "suit": N_(
            "Get rid of your cards by beating the card on the table. A higher card of the same "
            "suit will do. Play one of the raised cards."
        ),
    }
    drawing = {
        "refill": N_("You drew a card: while the stock lasts, you fill your hand up to five."),
        "always": N_("You drew a card: while the stock lasts, you draw for every card you play."),
    }
    leading = {
        "pile": N_(
            "Everyone has beaten, and you were last, so you lead. The lead comes from the pile, "
            "not from your hand: pick any card in it."
        ),
        "hand": N_(
            "Everyone has beaten, and you were last, so you lead. Play any card from your hand."
        ),
    }
    return (
        Lesson(
            N_("Beat the card"),
            beating[rules.beat],
            N_("Beaten! Now the next player must beat your card."),
            position("6h 8d Td Jh Kh", "Ts", "take 9h"),
        ),
        Lesson(
            N_("The low trump"),
            N_("No plain card beats an ace, but any trump does. Low trumps carry a star."),
            N_("Even the smallest trump beats the biggest plain card."),
            position("8d Td Kh Kd 6s", "Ts", "take Ad"),
        ),
        Lesson(
            N_("The high trump"),
            N_("That is the best low trump. Only a high trump beats it: look for the crown."),
            N_(
                "The card turned up at the deal names the high trump. "
                "Its colour's other suit is low."
            ),
            position("8d Td Ah Ks 6c", "As", "take As"),
        ),
        Lesson(
            N_("Taking a card"),
            N_(
                "If you cannot beat a card, or would rather not, you take it. "
                "This one is worth having: take it."
            ),
            N_("You take only that one card. The round ends, and the next player leads."),
            position("6h 8d Jh 8s Ac", "Kc", "take Kc"),
            takes=True,
        ),
        Lesson(
            N_("Drawing a card"),
            N_(
                "The player before you took a card, so you lead. "
                "Play any card, and watch the stock."
            ),
            drawing[rules.draw],
            position("6h 8d Jh 8s Ac", "Ts", "Kc take", fox_card="Kc"),
        ),
        Lesson(
            N_("After a complete round"),
            leading[rules.lead],
            N_("A new round has begun. The next player must beat that card, or take it."),
            position("6h 8d Jh 8s Ac", "Ts", "take Jd take 7h 9h Jh", shown=4),
        ),
        Lesson(
            N_("Going out"),
            N_("Much later, the stock is empty and you have one card left. Play it!"),
            N_(
                "You are out, and safe. The last one holding cards is the Stortok. "
                "That is the whole game!"
            ),
            (_last_card(rules),),
        ),
    )


def _last_card(rules: Rules) -> State:
    """The first plainly played game that the dealer ends by beating a card."""
    seeds = count()
    while True:
        state = State.deal(3, rules, seed=next(seeds))
        while not (after := state.apply(state.legal_moves[0])).is_over:
            state = after
        if state.turn == 2 and len(after.losers) == 1 and TAKE in state.legal_moves:
            return state
