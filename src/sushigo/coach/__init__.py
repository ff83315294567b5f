"""Help from one seat's view: hints with reasons, reviews, puzzles and measured advice. Internal.

Only `hints` and `review` search; nothing else here loads Numba.
"""
