"""The compiled side: the rules on bit masks, search and an endgame solver.

Numba is loaded when something here is first used, not on import.
"""

from stortok.engine._simulation import Simulation, simulate

__all__ = ["Simulation", "simulate"]
