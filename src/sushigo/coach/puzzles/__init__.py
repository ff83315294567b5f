"""Puzzles: positions with one clearly best pick. Only finding and verifying them needs Numba."""
