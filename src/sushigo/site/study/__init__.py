"""Puzzles, each player's practice, and measured advice."""
