"""Asking a person for a move until they give a legal one."""

from stortok.game import PACK, TAKE, IllegalMove, Move, Phase, UnreadableMove, View
from stortok.game.spelling import split_moves
from stortok.terminal.commands import Turn, explain_typing, find_command, obey
from stortok.terminal.entry import lone_rank, read_move
from stortok.terminal.keyboard import Keyboard
from stortok.terminal.screen import Screen


def ask_move(turn: Turn, keyboard: Keyboard) -> Move | None:
    """A legal move, or None if a command has changed the position."""
    screen, view = turn.screen, turn.view
    forced = view.legal_moves == (TAKE,)
    if forced and view.to_beat:
        screen.say(screen.wording.forced_take(view.to_beat, opening=not view.history))
    while not turn.local or turn.local.state.history is view.history:
        line = keyboard.ask(f"{_question(screen, view, keyboard.is_person)} >")
        if not line:
            if forced and keyboard.is_person:
                return TAKE
        elif command := find_command(line, screen):
            obey(command, line, turn)
        elif move := _legal_move(screen, view, line):
            return move
    return None


def _question(screen: Screen, view: View, is_person: bool) -> str:
    _ = screen.wording.gettext
    if view.to_beat is None:
        from_pile = view.phase is Phase.LEAD_FROM_PILE
        return _("Lead a card from the pile") if from_pile else _("Lead a card")
    if len(view.legal_moves) > 1:
        question = _("Beat {card} or take it")
    else:
        question = _("Press Enter to take {card}") if is_person else _("Take {card}")
    return question.format(card=screen.label(view.to_beat))


def _legal_move(screen: Screen, view: View, line: str) -> Move | None:
    """The move on the line; or None, once the player has been told what is wrong with it."""
    if view.to_beat and split_moves(line) == [TAKE, view.to_beat]:  # As the prompt itself puts it.
        return TAKE
    error: IllegalMove | None
    try:
        move = read_move(line, view.legal_moves)
    except UnreadableMove as unreadable:
        error = unreadable
    else:
        if not (error := view.refusal(move)):
            return move
    screen.say(_why_not(screen, view, line, error), "yellow")
    if isinstance(error, UnreadableMove) and not lone_rank(line, screen.wording):
        explain_typing(screen, view)
    return None


def _why_not(screen: Screen, view: View, line: str, error: IllegalMove) -> str:
    wording = screen.wording
    _ = wording.gettext
    if rank := lone_rank(line, wording):
        cards = [card for card in PACK if card.rank is rank]
        card = max(cards, key=lambda card: (card in view.legal_moves, card in view.hand))
        return _("Add the suit, as in {example}.").format(example=wording.letter(rank) + card.suit)
    if line.isdecimal() and len(line) <= 2:
        return _("No move has the number {number}.").format(number=line)
    return f"{wording.refusal(error)}."
