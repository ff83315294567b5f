"""What following each piece of advice means, and what it is compared with."""

from typing import NamedTuple

from sushigo.coach.advice.manners import Manner
from sushigo.i18n.phrase import Phrase, phrase


class Trial(NamedTuple):
    following: Manner
    otherwise: Manner
    method: Phrase


TRIALS = {
    "finish-sets": Trial(
        Manner.FINISHES,
        Manner.LEAVES_UNFINISHED,
        phrase(
            "Whenever a card in the hand would complete a tempura or sashimi set, one player takes it. "
            "The other takes the best of the rest."
        ),
    ),
    "wasabi-early": Trial(
        Manner.TAKES_WASABI,
        Manner.PASSES_WASABI,
        phrase(
            "In the first three turns of a round, with no bare wasabi on the table, one player takes any "
            "wasabi on offer. The other takes the best of the rest."
        ),
    ),
    "remember-pudding": Trial(
        Manner.FREE,
        Manner.NO_PUDDING,
        phrase(
            "One player weighs pudding like any other card. The other takes it only when nothing else "
            "is left."
        ),
    ),
    "read-the-pass": Trial(
        Manner.FREE,
        Manner.FORGETS_HANDS,
        phrase(
            "One player remembers the hands that it has passed on. The other forgets them, and has to guess "
            "what is going round."
        ),
    ),
    "winnable-races": Trial(
        Manner.FREE,
        Manner.IGNORES_ROLLS,
        phrase(
            "One player counts its rivals' maki before it picks. The other never looks, and has to guess "
            "how the race stands."
        ),
    ),
    "two-sets": Trial(
        Manner.TWO_SETS,
        Manner.ONE_SET,
        phrase(
            "Of tempura, sashimi and dumplings, one player lets itself have two under way at once. The "
            "other sticks to one at a time."
        ),
    ),
    "count-cards": Trial(
        Manner.FREE,
        Manner.FORGETS_ALL,
        phrase(
            "One player remembers every card that it has seen. The other knows only its hand and what is on "
            "the table: it forgets the hands that it passed on, and the cards of earlier rounds."
        ),
    ),
    "block": Trial(
        Manner.BLOCKS,
        Manner.NEVER_BLOCKS,
        phrase(
            "Sometimes the only copy of a card in the hand would score the next player at least 4 points "
            "more than anything in the hand scores you. One player then takes it. The other takes the best "
            "of the rest."
        ),
    ),
    "plan-rounds": Trial(
        Manner.FREE,
        Manner.IGNORES_STANDINGS,
        phrase(
            "One player knows the running score and who has how many puddings. The other plays each round "
            "as if everybody had begun it level in both."
        ),
    ),
    "watch-what-you-pass": Trial(
        Manner.DENIES_SET,
        Manner.HANDS_SET_OVER,
        phrase(
            "When the only tempura or sashimi in the hand would complete the next player's set, and not "
            "yours, one player takes it. The other hands it over and takes the best of the rest."
        ),
    ),
    "sure-points": Trial(
        Manner.TAKES_NIGIRI,
        Manner.TAKES_PROMISE,
        phrase(
            "When the choice comes down to a salmon or squid nigiri, or else a tempura or sashimi that "
            "completes nothing yet, one player takes the nigiri. The other takes the card for a set."
        ),
    ),
    "dumplings-underrated": Trial(
        Manner.TAKES_DUMPLING,
        Manner.PASSES_DUMPLING,
        phrase(
            "In the first half of a round, with no bare wasabi, when the choice comes down to a dumpling or "
            "else an egg or salmon nigiri, one player takes the dumpling. The other takes the nigiri."
        ),
    ),
    "one-pudding": Trial(
        Manner.ONE_PUDDING,
        Manner.NO_PUDDING,
        phrase(
            "One player takes a single pudding, when it suits or else at the first chance in the last round, "
            "and then avoids pudding. The other avoids it throughout."
        ),
    ),
}
