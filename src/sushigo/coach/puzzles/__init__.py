"""Puzzles: positions with one clearly best pick. Only `generate` needs Numba."""
