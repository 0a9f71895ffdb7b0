"""A position as bit masks, for the networks and the engine alike."""
