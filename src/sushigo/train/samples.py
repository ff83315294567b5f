"""What self-play writes down for each decision, and the settings that it plays by."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sushigo.net.inputs import INPUTS
from sushigo.sim.catalogue import ACTIONS
from sushigo.sim.state import MAX_SEATS

Samples = NDArray[Any]
Sample = Any

OUTLOOK = 2 * MAX_SEATS
"""An outlook is each place's winning chance, then each place's final score."""

SAMPLE = np.dtype(
    [
        ("inputs", np.dtype(INPUTS, align=True)),
        ("predicted", np.float32, OUTLOOK),
        ("target", np.float32, OUTLOOK),
        ("advantage", np.float32, ACTIONS),  # in points, for each action tried
        ("policy", np.float32, ACTIONS),
        ("tried", np.int64),  # a bit for each action that was looked into
        ("sharpness", np.float32),
        ("weight", np.float32),  # how much this decision matters to the result
        ("present", np.int8, MAX_SEATS),  # by place
        ("seat", np.int8),
        ("head", np.int8),
        ("kind", np.int8),
        ("action", np.int8),
        ("final", np.int8),  # whether the look-ahead reached the game's result
    ],
    align=True,
)

TURN_START, WITHIN_TURN, ROUND_END = range(3)
"""The kinds of sample. Look-ahead stops at the first and the last."""

MOST_A_GAME = 2048
"""No game makes more samples."""


class Hyperparameters(NamedTuple):
    """How self-play explores and what it aims at."""

    temperature: float
    """In points: see `sushigo.net.forward.policy`."""
    exploration: float
    """The share of decisions made at random."""
    trace: float
    """The lambda of TD(lambda)."""
    win_weight: float
    """From 0, playing for points, to 1, playing only to win."""
