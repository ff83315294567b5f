"""The habit behind a slip: what kind of card was taken, and what kind was passed over."""

from collections import Counter
from typing import NamedTuple

from sushigo.i18n.phrase import Phrase, phrase
from sushigo.rules import Move, View
from sushigo.rules.actions import ACTION_CARDS, UTENSILS
from sushigo.rules.cards import kind_of
from sushigo.rules.outlook import preview


class Habit(NamedTuple):
    name: Phrase
    advice: Phrase
    lesson: str


HABITS = {
    "long-shots": Habit(
        phrase("Chasing sets that will not come"),
        phrase("Before you take a card for a set, count the turns left and the cards that can reach you."),
        "sets",
    ),
    "dropped-sets": Habit(
        phrase("Leaving sets half done"),
        phrase("The cards that grow what you have started are often the richest in the hand."),
        "sets",
    ),
    "missed-points": Habit(
        phrase("Passing up sure points"),
        phrase("Compare your pick with the card that scores most right now."),
        "sets",
    ),
    "points-now": Habit(
        phrase("Not thinking ahead"),
        phrase("Remember the hands that you have passed: a card can pay more once they come back."),
        "wheel",
    ),
    "no-blocking": Habit(
        phrase("Passing the card that they need"),
        phrase("Look at the next player's table before you pass."),
        "blocking",
    ),
    "missed-wasabi": Habit(
        phrase("Getting too little from wasabi"),
        phrase("Take wasabi early, and put the best nigiri that you can on it."),
        "wasabi",
    ),
    "idle-wasabi": Habit(
        phrase("Wasabi with no good nigiri to come"),
        phrase("Wasabi scores nothing alone. Take it when a good nigiri can still reach you."),
        "wasabi",
    ),
    "lost-races": Habit(
        phrase("Rolls that win nothing more"),
        phrase("Count everyone's rolls. Take more only if they can change your place."),
        "maki",
    ),
    "missed-races": Habit(
        phrase("Too few rolls to win the race"),
        phrase("When the race is close, one card of rolls can be worth several points."),
        "maki",
    ),
    "no-dessert": Habit(
        phrase("Forgetting dessert"),
        phrase("Desserts score only at the end, but they can swing the game. Keep count of them."),
        "pudding",
    ),
    "extra-dessert": Habit(
        phrase("Dessert at the wrong time"),
        phrase("Take a dessert when it is likely to change your final score by more than the other cards."),
        "pudding",
    ),
    "utensils": Habit(
        phrase("Mistiming the extra card"),
        phrase("Take chopsticks or a spoon early, and use them when two good cards are there to be had."),
        "chopsticks",
    ),
    "party-cards": Habit(
        phrase("Misjudging Party's dishes"),
        phrase("Some dishes turn sour with one card too many or too few. Read the card again."),
        "party-cards",
    ),
    "party-actions": Habit(
        phrase("Misjudging the action cards"),
        phrase("Work out what each choice would score before you make it."),
        "party-actions",
    ),
}


def habit_of(view: View, played: Move, better: Move, fed: str | None = None) -> str:
    """The id of the habit that best describes playing one move in place of a better one.

    `fed` is the kind that a rival scores more from, where that is the chief harm done.
    """
    if view.phase not in ("pick", "chopsticks", "menu"):
        return "party-actions"
    if _takes_extra(played) != _takes_extra(better):
        return "utensils"
    mine, best = (Counter(word for word in move if ":" not in word) for move in (played, better))
    if mine != best:
        return _by_cards(view, next(iter(mine - best)), next(iter(best - mine)), fed)
    if list(mine) != list(best):  # only a wasabi makes the order matter
        return "missed-wasabi"
    return "no-blocking" if view.rules.dummy else "party-actions"


def _takes_extra(move: Move) -> bool:
    return sum(":" not in word or word.startswith("use:") for word in move) > 1


def _by_cards(view: View, taken: str, wanted: str, fed: str | None) -> str:
    """The first description that fits, from the most particular to the most general."""
    took, want, table = kind_of(taken), kind_of(wanted), view.laid[view.seat]
    got, offered = preview(view, taken), preview(view, wanted)
    wasabi_waits = any(laid.card == "wasabi" and not laid.pair for laid in table)
    started = len(want.among(table)) % (want.set_size or len(table) + 1) > 0
    fits = {
        "no-blocking": not want.contested and (fed == want.id or {fed, want.id} == {"wasabi", "nigiri"}),
        "missed-wasabi": wanted == "wasabi" or (wasabi_waits and "nigiri" in (took.id, want.id)),
        "dropped-sets": started and want.course == "appetizer" and offered.points >= 0 and not want.contested,
        "idle-wasabi": taken == "wasabi",
        "utensils": taken in UTENSILS or wanted in UTENSILS,
        "no-dessert": want.course == "dessert" != took.course,
        "long-shots": took.set_size and took.course == "appetizer" and got.points <= 0,
        "missed-races": want.course == "roll",
        "lost-races": took.course == "roll",
        "extra-dessert": took.course == "dessert" != want.course,
        "party-actions": taken in ACTION_CARDS or wanted in ACTION_CARDS,
        "missed-points": offered.sure and offered.points > max(got.points, 0),
        "party-cards": not (took.cards[0].base and want.cards[0].base),
    }
    return next((habit for habit, fit in fits.items() if fit), "points-now")
