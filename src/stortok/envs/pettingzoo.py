"""Stortok as a PettingZoo AEC environment. See docs/environments.md."""

from stortok.extras import needing as _needing

with _needing("pettingzoo", "pettingzoo", "gymnasium"):
    from stortok.envs._aec import (
        StortokEnv as raw_env,  # noqa: N813
        env,
    )

__all__ = ["env", "raw_env"]
