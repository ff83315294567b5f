"""How a player thinks. Worths are in points."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    """The defaults are `medium`'s."""

    remembers: bool = True  # the hands that it has passed
    watches: bool = True  # the other tables, in a race
    hope: float = 1.0  # the weight of cards that may come later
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

# A beginner forgets the hands, starts sets that it will not finish, looks at no other table, and
# thinks little of cards that pay later.
EASY = Style(
    remembers=False, watches=False, hope=2.0, greed=0.25, pick=0.0, pick_per_card=0.0, denial=0.0,
    dessert=0.3, wasabi=0.2, utensil=0.2, blur=8.0,
)  # fmt: skip

HASTY = Style(remembers=False, watches=False, hope=0.8, denial=0.0, dessert=0.5, wasabi=0.5, blur=2.0)

# Sees only the points that a card brings at once.
SHORTSIGHTED = Style(remembers=False, watches=False, hope=0.0, denial=0.0, dessert=0.3, utensil=0.0)
