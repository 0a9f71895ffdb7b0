"""The keys of record format 1, read from text. docs/records.md describes them."""

from collections.abc import Iterator
from typing import Any, Final

from stortok.game._cards import Move
from stortok.game._errors import BadRecord, IllegalMove
from stortok.game._rules import Rules, check_players
from stortok.game.deck import read_deck
from stortok.game.records.blame import blaming
from stortok.game.records.toml import read_toml
from stortok.game.spelling import is_too_long, split_moves, typed_moves
from stortok.game.text import N_, quoted

FORMAT: Final = 1
KEYS: Final = ("format", "rules", "players", "deck", "moves")


def read_fields(text: str) -> dict[str, Any]:
    """The fields of a `Record`. Whether the moves are legal is left to it."""
    extra = read_toml(text)
    # People capitalise the format's own keys. Unknown ones are kept as they are.
    own: dict[str, Any] = {}
    for key in [key for key in extra if key.lower() in KEYS]:
        if key.lower() in own:
            with blaming(text, key):
                raise BadRecord(N_("{key} is given twice"), key=key.lower())
        own[key.lower()] = extra.pop(key)
    if "format" not in own:
        raise BadRecord(N_("format is missing; a record begins with format = 1"))
    with blaming(text, "format"):
        _check_format(own["format"])
    for key in (key for key in KEYS if key not in own):
        if key == "moves":
            raise BadRecord(N_('moves is missing; before the first move, write moves = ""'))
        raise BadRecord(N_("{key} is missing"), key=key)
    fields = {"extra": extra}
    readers = {"players": _players, "rules": Rules.parse, "deck": _deck, "moves": _moves}
    for key, read in readers.items():
        with blaming(text, key):
            fields[key] = read(own[key])
    return fields


def _check_format(version: object) -> None:
    if isinstance(version, str) and version.isdecimal() and len(version) < 10:
        version = int(version)
    if type(version) is not int or version < 1:
        sentence = N_("format must be a whole number from 1, not {value}")
        raise BadRecord(sentence, value=quoted(version))
    if version > FORMAT:
        sentence = N_(
            "format {version} is newer than this release, which reads format {known}; "
            "upgrade Stortok to open it"
        )
        raise BadRecord(sentence, version=version, known=FORMAT)


def _players(names: Any) -> Any:
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise BadRecord(N_('players must be a list of names, like ["Åsa", "Bo"]'))
    check_players(len(names))
    return tuple(names)


def _deck(value: Any) -> Any:
    return read_deck(split_moves(_list_of("deck", value)))


def _moves(value: Any) -> Any:
    return tuple(_read_moves(_list_of("moves", value)))


def _read_moves(text: str) -> Iterator[Move]:
    for number, (move, start, end) in enumerate(typed_moves(text), 1):
        try:
            yield Move(move or text[start:end])
        except IllegalMove as error:
            sentence = N_("move {number} is unknown: {cause}")
            raise BadRecord(sentence, number=number, cause=error) from None


def _list_of(key: str, value: object) -> str:
    if is_too_long(text := _text_of(key, value)):
        raise BadRecord(N_("{key} is longer than in any game"), key=key)
    return text


def _text_of(key: str, value: object) -> str:
    """People group cards in lists, and lists of lists, as they please."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return "\n,".join(_text_of(key, item) for item in value)
    raise BadRecord(N_('{key} must be text in quotes, like "6c Th As"'), key=key)
