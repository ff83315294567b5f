"""The rules on arrays, compiled with Numba. Internal: tests hold it to `sushigo.rules` move for move."""
