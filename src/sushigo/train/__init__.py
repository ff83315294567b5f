"""Learning by self-play, behind `sushigo train`. Internal; it needs the `train` extra."""
