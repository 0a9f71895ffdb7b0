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
        (
            "8h",
            ["8 of hearts", "eight of Hearts", "huit de coeur", "hjärteråtta", "8\u00a0❤\ufe0f"],
        ),
        ("Qc", ["dame de trèfle", "DAME TREFLE", "klöver dam", "klo\u0308ver D"]),
        ("take", ["TAKE", "Prendre", "ta", "Ta upp", "prend", "tar", "tog upp", "takes"]),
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
        "Dc prend dix de\ncœur.",
        "la dame de trèfle, prend, et le 10 de cœur",
        "klöver dam tar upp hjärter 10",
        "1.Qc 2) take 3: 10h!",
        "#1 Qc #2 take # 8h was better\n#3 Th",
        "1 Qc take / 2 Th",
        "Qc-take → (10-♥)",
    ],
)
def test_lists_of_moves(text):
    assert list(map(Move, split_moves(text))) == ["Qc", "take", "Th"]


def test_neighbours_in_a_list_do_not_run_together():
    assert split_moves("8d E♥ As As ♥ K, ♥") == ["8d", "Ah", "As", "Ah", "K", "♥"]
