"""A deck: the 36 cards in some order, top card first."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Iterable
from math import factorial

from stortok.game._cards import PACK, Card
from stortok.game._errors import UnreadableMove
from stortok.game.spelling import split_moves
from stortok.game.text import quoted

Deck = tuple[Card, ...]


def shuffled(seed: int | None = None) -> Deck:
    if seed is None:
        order = secrets.randbelow(factorial(len(PACK)))
    elif isinstance(seed, int):
        # Not `random.shuffle`, which Python is free to change between versions.
        order = int.from_bytes(hashlib.sha256(b"stortok deal %d" % seed).digest(), "big")
    else:
        raise ValueError(f"a seed is a whole number, not {quoted(seed)}")
    left, deck = list(PACK), []
    while left:
        order, position = divmod(order, len(left))
        deck.append(left.pop(position))
    return tuple(deck)


def read_deck(cards: str | Iterable[str]) -> Deck:
    deck = []
    for number, word in enumerate(split_moves(cards) if isinstance(cards, str) else cards, 1):
        try:
            deck.append(Card(word))
        except UnreadableMove:
            raise ValueError(
                f"unknown card {quoted(word)} at place {number} in the deck; "
                "cards run from 6 to ace and are written like Qc, 10h or D♥"
            ) from None
    counts = Counter(deck)
    faults = [
        f"{fault} {' '.join(cards)}"
        for fault, cards in (
            ("duplicate", [card for card in PACK if counts[card] > 1]),
            ("missing", [card for card in PACK if not counts[card]]),
        )
        if cards
    ]
    if faults:
        raise ValueError(
            f"the deck needs each of the 36 cards once, and has {len(deck)}: {'; '.join(faults)}"
        )
    return tuple(deck)


def seal(deck: Deck, salt: str) -> str:
    """A hash that commits to the deck without showing it, as long as the salt is kept back."""
    return hashlib.sha256(f"{salt} {' '.join(deck)}".encode()).hexdigest()
