"""What an experiment on advice does to the seat under test: how it departs from the net's own judgement."""

from enum import IntEnum


class Treatment(IntEnum):
    FREE = 0
    # Rules that narrow the choice of card. The net still chooses among what is left.
    FINISHES = 1
    LEAVES_UNFINISHED = 2
    TAKES_WASABI = 3
    PASSES_WASABI = 4
    EARLY_PUDDING = 5
    LATE_PUDDING = 6
    NO_PUDDING = 7
    TWO_SETS = 8
    ONE_SET = 9
    BLOCKS = 10
    NEVER_BLOCKS = 11
    LEAVES_LOST_RACES = 12
    TAKES_NIGIRI = 13
    TAKES_PROMISE = 14
    TAKES_DUMPLING = 15
    PASSES_DUMPLING = 16
    # Blind spots: the net judges a position in which something has been replaced by a guess.
    FORGETS_HANDS = 17
    IGNORES_ROLLS = 18
    IGNORES_NEIGHBOUR = 19
    # These two leave nothing to chance, so one guess is enough.
    FORGETS_ROUNDS = 20
    IGNORES_STANDINGS = 21
