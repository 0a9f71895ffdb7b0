import pickle

import pytest

from stortok import PACK, TAKE, Card, Move, UnreadableMove
from stortok.game.spelling import split_moves


@pytest.mark.parametrize(
    ("standard", "spellings"),
    [
        ("Tc", ["tc", "TC", "10c", "10♣", "♣10", "T♣", " 10 ♣ ", "10♣\ufe0f", "♣\ufe0f10"]),
        ("Jc", ["♣Valet", "V♣", "Kn♣", "KNEKT♣", "jack♧"]),
        ("Qh", ["D♥", "♥dame", "dam♥"]),
        ("Kd", ["R♦", "K♦", "kung♦", "♦Roi"]),
        ("As", ["as", "E♠", "As♠", "♠ess"]),
        ("take", ["TAKE", "Prendre", "ta", "Ta upp"]),
    ],
)
def test_spellings(standard, spellings):
    assert [str(Move(text)) for text in spellings] == [standard] * len(spellings)


@pytest.mark.parametrize("text", ["", " ", "5c", "1c", "Q", "♣", "♣♣", "Ds", "Qx", "♣Q♥", None, 7])
def test_what_is_no_move(text):
    with pytest.raises(UnreadableMove):
        Move(text)


def test_take_is_no_card():
    with pytest.raises(UnreadableMove):
        Card("take")


def test_there_is_one_object_for_each_move():
    for number, move in enumerate((*PACK, TAKE)):
        assert move.number == number
        assert Move(str(move)) is pickle.loads(pickle.dumps(move)) is move
    assert all(Card(card.label) is card for card in PACK)


@pytest.mark.parametrize(
    "text",
    [
        "Qc,take;\n 10h",
        "D ♣ ta upp 10 ♥",
        "♣\ufe0f dame, prendre, ♥ 10",
        "\u200bQc\u00a0ta\t♥10",
    ],
)
def test_lists_of_moves(text):
    assert list(map(Move, split_moves(text))) == ["Qc", "take", "Th"]
