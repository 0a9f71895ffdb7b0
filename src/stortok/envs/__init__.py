"""Stortok for reinforcement learning and game theory. See docs/environments.md.

`pettingzoo` and `openspiel` are modules of this package, and each needs its extra.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from stortok.envs._batch import BatchEnv, Step

__all__ = ["BatchEnv", "Step"]


def __getattr__(name: str) -> Any:
    # On demand, so that the adapters load nothing of the compiled engine.
    if name in __all__:
        from stortok.envs import _batch

        return getattr(_batch, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
