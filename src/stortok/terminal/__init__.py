"""Drawing and prompting in a terminal."""
