"""The words for a puzzle's tags. A theme's id is also its lesson's."""

from typing import NamedTuple

from sushigo.i18n.phrase import Phrase, phrase


class Theme(NamedTuple):
    name: Phrase
    clue: Phrase


THEMES = {
    "sets": Theme(
        phrase("Sets and points"),
        phrase("Work out what each card will really have scored when the round ends."),
    ),
    "wasabi": Theme(phrase("Wasabi"), phrase("Think about wasabi, and which nigiri could land on it.")),
    "maki": Theme(phrase("Roll races"), phrase("Count everybody's rolls, and those still in the hands.")),
    "wheel": Theme(
        phrase("What comes round"), phrase("Look at the hands that will reach you later in this round.")
    ),
    "pudding": Theme(phrase("Desserts"), phrase("Count the desserts: they are scored when the game ends.")),
    "chopsticks": Theme(phrase("Chopsticks"), phrase("Think about taking two cards in one turn.")),
    "blocking": Theme(phrase("Blocking"), phrase("Look at what the next player is hoping for.")),
    "endgame": Theme(
        phrase("Endgame"), phrase("Every card that is left is known. Play the round out in your head.")
    ),
    "party-cards": Theme(phrase("Party dishes"), phrase("Read the rule on each of Party's dishes again.")),
    "party-actions": Theme(phrase("Party actions"), phrase("Think what an action card could do here.")),
}

LEVELS = {"easy": phrase("Easy"), "medium": phrase("Medium"), "hard": phrase("Hard")}
