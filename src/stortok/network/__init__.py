"""A view as numbers, for agents that learn. Needs NumPy only."""

from stortok.network.observation import (
    LAYOUT,
    OBSERVATION_MAX,
    OBSERVATION_SIZE,
    action_mask,
    actions,
    observe,
)

__all__ = ["LAYOUT", "OBSERVATION_MAX", "OBSERVATION_SIZE", "action_mask", "actions", "observe"]
