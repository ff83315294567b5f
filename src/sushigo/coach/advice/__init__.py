"""Strategy advice, measured by simulation. Only `results` and `trials` load without Numba."""
