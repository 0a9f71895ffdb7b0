"""Importing this registers the OpenSpiel game `python_stortok`. See docs/environments.md."""

from stortok.extras import needing as _needing

with _needing("openspiel", "pyspiel"):
    from stortok.envs._spiel_bot import Bot
    from stortok.envs._spiel_game import sample_state

__all__ = ["Bot", "sample_state"]
