"""What went wrong in a user's bot, in a line that points into their code."""

import importlib
import reprlib
import traceback
from pathlib import Path
from typing import Final

from stortok.game import IllegalMove

_PACKAGE: Final = Path(__file__).parents[1]
_CALLERS: Final = (
    *(str(_PACKAGE / part) for part in ("arena", "bots")),
    importlib.__file__,
    "<frozen importlib",
)


def illegal(move: object, error: IllegalMove) -> str:
    if not isinstance(move, str):
        return f"returned {reprlib.repr(move)}, which is not one of view.legal_moves"
    return f"returned {reprlib.repr(str(move))}, an illegal move: {error}"


def describe(error: BaseException, with_place: bool = True) -> str:
    """One line, with the innermost place in the file where the bot's code begins."""
    text = " ".join(traceback.format_exception_only(error)[-1].split())[:300]
    frames = _frames(error)
    places = [(f.filename, f.lineno) for f in frames if f.filename == frames[0].filename]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    if not places or not with_place:
        return text
    return f"{text} ({Path(places[-1][0]).name}, line {places[-1][1]})"


def last_calls(error: BaseException) -> str:
    return "".join(traceback.format_list(_frames(error)[-8:]))[-2000:]


def _frames(error: BaseException) -> list[traceback.FrameSummary]:
    frames = traceback.extract_tb(error.__traceback__)
    return [frame for frame in frames if not frame.filename.startswith(_CALLERS)]
