"""What following each piece of advice means, and what it is compared with."""

from typing import NamedTuple

from sushigo.coach.advice.treatments import Treatment
from sushigo.i18n.phrase import Phrase, phrase


class Trial(NamedTuple):
    following: Treatment
    otherwise: Treatment
    method: Phrase


TRIALS = {
    "finish-sets": Trial(
        Treatment.FINISHES,
        Treatment.LEAVES_UNFINISHED,
        phrase(
            "Whenever a card in the hand would complete a tempura or sashimi set, one player takes it. "
            "The other takes the best of the rest."
        ),
    ),
    "wasabi-early": Trial(
        Treatment.TAKES_WASABI,
        Treatment.PASSES_WASABI,
        phrase(
            "One player takes wasabi in the first three turns if it can hope to fill it: it has none bare, "
            "and a nigiri may still come. It passes wasabi that it cannot fill, or that comes after half the "
            "round. The other lets the early wasabi go by."
        ),
    ),
    "remember-pudding": Trial(
        Treatment.FREE,
        Treatment.NO_PUDDING,
        phrase(
            "One player weighs pudding like any other card. The other takes it only when nothing else "
            "is left."
        ),
    ),
    "read-the-pass": Trial(
        Treatment.FREE,
        Treatment.FORGETS_HANDS,
        phrase(
            "One player remembers the hands that it has passed on. The other forgets them, and has to guess "
            "what is going round."
        ),
    ),
    "winnable-races": Trial(
        Treatment.LEAVES_LOST_RACES,
        Treatment.IGNORES_ROLLS,
        phrase(
            "One player counts its rivals' maki, and takes none when this card and one more could not earn a "
            "place. The other never looks, and has to guess how the race stands."
        ),
    ),
    "two-sets": Trial(
        Treatment.TWO_SETS,
        Treatment.ONE_SET,
        phrase(
            "Of tempura, sashimi and dumplings, one player keeps two under way: in the first half of a round "
            "it starts a second rather than take an egg, maki or chopsticks, and it never starts a third. "
            "The other sticks to one at a time."
        ),
    ),
    "count-cards": Trial(
        Treatment.FREE,
        Treatment.FORGETS_ROUNDS,
        phrase(
            "One player remembers which cards went in earlier rounds. The other plays as if they could all "
            "come again. Both remember this round's hands."
        ),
    ),
    "block": Trial(
        Treatment.BLOCKS,
        Treatment.NEVER_BLOCKS,
        phrase(
            "Sometimes your leading rival gets your hand next, and its only copy of a card that you do not "
            "need would score them at least 4 points more than anything in it scores you. One player then "
            "takes that card. The other takes the best of the rest."
        ),
    ),
    "plan-rounds": Trial(
        Treatment.FREE,
        Treatment.IGNORES_STANDINGS,
        phrase(
            "One player knows the running score and who has how many puddings. The other plays each round "
            "as if everybody had begun it level in both."
        ),
    ),
    "watch-what-you-pass": Trial(
        Treatment.FREE,
        Treatment.IGNORES_NEIGHBOUR,
        phrase(
            "One player looks at the next player's sets and wasabi before it picks, and then uses its "
            "judgement. The other never looks, and has to guess what that player needs."
        ),
    ),
    "sure-points": Trial(
        Treatment.TAKES_NIGIRI,
        Treatment.TAKES_PROMISE,
        phrase(
            "When the choice comes down to a salmon or squid nigiri, or else a tempura or sashimi for a set "
            "that could only be finished later, one player takes the nigiri. The other takes the card for "
            "the set."
        ),
    ),
    "dumplings-underrated": Trial(
        Treatment.TAKES_DUMPLING,
        Treatment.PASSES_DUMPLING,
        phrase(
            "In the first half of a round, with no bare wasabi, the choice may come down to a dumpling, or "
            "else an egg or salmon nigiri that scores at least as much at once. One player takes the "
            "dumpling. The other takes the nigiri."
        ),
    ),
    "one-pudding": Trial(
        Treatment.EARLY_PUDDING,
        Treatment.LATE_PUDDING,
        phrase(
            "One player takes the first pudding that it is offered before the last round, and more whenever "
            "they suit. The other puts pudding off until the last round."
        ),
    ),
}
