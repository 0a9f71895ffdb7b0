"""Tokens and the addresses of tables and games, all unguessable."""

import hashlib
import secrets

# No look-alikes, as an address may be read aloud or typed from another screen.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_address() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(14))


def new_token() -> str:
    return secrets.token_hex(24)


def hashed(token: str) -> str:
    # A token is 192 random bits, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
