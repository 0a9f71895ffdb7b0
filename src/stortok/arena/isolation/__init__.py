"""Runs bots in processes of their own, where a hang or a crash costs only that game."""
