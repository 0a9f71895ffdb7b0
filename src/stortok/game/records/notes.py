"""What a record's optional keys say of how the game was played. People may have typed them."""

from stortok.game._record import Record


def used(record: Record, key: str) -> bool:
    """For `undo` and `hints`, which must be true, and `stand_ins`, which must list a seat."""
    value = record.extra.get(key)
    return value is True or (isinstance(value, list) and len(value) > 0)


def retry_start(record: Record) -> int | None:
    """How many moves a second try took over from the first; None for any other game."""
    moves = record.extra.get("retry")
    return min(moves, len(record.moves)) if type(moves) is int and moves >= 0 else None
