"""How a player thinks. Worths are in points."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    """The defaults are `medium`'s."""

    remembers: bool = True  # the hands that it has passed
    watches: bool = True  # the other tables, in a race
    greed: float = 1.6  # how much faster than at random the cards that it wants are thought to go
    pick: float = 0.9  # what any other card would be worth, in a hand of two...
    pick_per_card: float = 0.2  # ...and how much more for each further card to choose from
    denial: float = 0.7  # the weight of what the next player could do with the passed hand
    race: float = 1.0  # the weight of rolls
    dessert: float = 1.0  # the weight of desserts before the last round
    wasabi: float = 0.9  # the weight of a bare wasabi
    utensil: float = 0.42  # chopsticks or a spoon, for each turn left to use them
    blur: float = 0.05  # it may take a move that it thinks this much worse than the best


MEDIUM = Style()

# A beginner forgets the hands, starts sets too late, looks only at their own table, and thinks little
# of cards that pay later.
EASY = Style(
    remembers=False, watches=False, greed=0.5, pick=0.6, pick_per_card=0.1, denial=0.0,
    dessert=0.5, wasabi=0.4, utensil=0.2, blur=3.5,
)  # fmt: skip
