"""Every question that a page can ask, by its name. A new file of handlers is named here."""

from stortok.present import coach, daily, home, puzzles, replay, tables  # noqa: F401
from stortok.present.questions import QUESTIONS as QUESTIONS
