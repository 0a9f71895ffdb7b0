"""What to say when an optional framework is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing(extra: str, *modules: str) -> Iterator[None]:
    """Turns the absence of one of the modules into an error that names the install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in modules:
            raise
        raise ModuleNotFoundError(
            f'this needs the {extra} extra: pip install "stortok[{extra}]" '
            f"(in a checkout: uv sync --extra {extra})",
            name=error.name,
        ) from None
