"""Cards drawn as boxes, in rows that fit the screen."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Final

from rich.text import Text

from stortok.game import TAKE, Card, Move, Tier, Trumps
from stortok.terminal.screen import Screen, ink

TIER_STYLES: Final = {Tier.PLAIN: "", Tier.LOW_TRUMP: "cyan", Tier.HIGH_TRUMP: "yellow"}
# By whether the screen has symbols and whether the box stands out: the corners, then the sides.
_FRAMES: Final = {
    (True, True): "┏┓┗┛━┃",
    (True, False): "╭╮╰╯─│",
    (False, True): "++++-|",
    (False, False): ".....:",
}
_CARD_WIDTH: Final = 5
_GAP: Final = Text("  ")

Block = list[Text]
"""Lines of equal width."""


def card_box(screen: Screen, card: Card, trumps: Trumps, *, bright: bool = True) -> Block:
    face = Text(screen.label(card).rjust(_CARD_WIDTH - 2), ink(card.suit))
    if not bright:
        face.stylize("not bold dim")
    return _box(screen, face, TIER_STYLES[trumps.tier(card)], bright)


def show_cards(
    screen: Screen, cards: Sequence[Card], trumps: Trumps, numbers: Mapping[Move, str]
) -> None:
    """The cards by tier. Those that can be played stand out, each above its number."""
    blocks = list(_tiers(screen, cards, trumps, numbers))
    if TAKE in numbers:
        _ = screen.wording.gettext
        box = _box(screen, screen.text(_("take")), "", bright=True)
        blocks.append(_padded([Text(), *_numbered(box, numbers[TAKE])]))
    rows: list[Block] = []
    for block in blocks:
        if rows and rows[-1][0].cell_len + _GAP.cell_len + block[0].cell_len <= screen.width:
            rows[-1] = _beside([rows[-1], block], _GAP)
        else:
            rows.append(block)
    for line in (line for row in rows for line in row):
        line.rstrip()
        if line:
            screen.show(line)


def _tiers(
    screen: Screen, cards: Sequence[Card], trumps: Trumps, numbers: Mapping[Move, str]
) -> Iterator[Block]:
    most = screen.width // _CARD_WIDTH
    for tier, of_tier in groupby(trumps.sorted(cards), trumps.tier):
        caption = screen.text(screen.wording.tier(tier), TIER_STYLES[tier] or "dim")
        boxes = [
            _numbered(card_box(screen, card, trumps, bright=card in numbers), numbers.get(card, ""))
            for card in of_tier
        ]
        for start in range(0, len(boxes), most):
            yield _padded([caption, *_beside(boxes[start : start + most], Text())])


def _box(screen: Screen, face: Text, style: str, bright: bool) -> Block:
    *corners, across, down = tuple(_FRAMES[screen.has_symbols, bright])
    edge, style = across * face.cell_len, style if bright else f"{style} dim"
    return [
        Text(corners[0] + edge + corners[1], style),
        Text.assemble((down, style), face, (down, style)),
        Text(corners[2] + edge + corners[3], style),
    ]


def _numbered(box: Block, number: str) -> Block:
    return [*box, Text(number.center(box[0].cell_len), "bold green")]


def _beside(blocks: Sequence[Block], gap: Text) -> Block:
    return [gap.join(lines) for lines in zip(*blocks, strict=True)]


def _padded(lines: Sequence[Text]) -> Block:
    width = max(line.cell_len for line in lines)
    return [Text.assemble(line, " " * (width - line.cell_len)) for line in lines]
