"""How to set up the real cards: what to take from the box, and what to do before each round."""

from typing import Any

from sushigo.i18n import _, ngettext
from sushigo.rules.cards import KINDS, pieces_of
from sushigo.rules.menus import MENUS
from sushigo.rules.setup import ROUNDS, Rules


def guide(rules: Rules) -> dict[str, Any]:
    return {
        "title": title(rules),
        "hand": rules.hand_size,
        "desserts": [rules.desserts_added(round) for round in range(ROUNDS)],
        "box": [
            {
                "card": KINDS[kind].cards[-1].id,
                "name": str(KINDS[kind].name),
                "count": len(pieces_of(kind, rules.edition)),
            }
            for kind in rules.kinds
        ],
        "rounds": [steps(rules, round) for round in range(ROUNDS)],
    }


def title(rules: Rules) -> str:
    if not rules.party:
        return _("Sushi Go!")
    name = MENUS[rules.menu].name if isinstance(rules.menu, str) else _("Your own menu")
    return _("Party: {menu}").format(menu=name)


def steps(rules: Rules, round: int) -> list[str]:
    """What to do before a round."""
    found = [*_deck(rules, round), _("Deal {n} cards to each player.").format(n=rules.hand_size)]
    if (controller := rules.controller(round, 0)) is not None:
        found.append(
            _("Deal {n} more, face down, for the dummy. Player {seat} picks for it first.").format(
                n=rules.hand_size, seat=controller + 1
            )
        )
    return [*found, _("Pass to the left.") if rules.direction(round) > 0 else _("Pass to the right.")]


def _deck(rules: Rules, round: int) -> list[str]:
    if not rules.party:
        if round:
            return [_("Keep your puddings, and discard the other cards.")]
        return [_("Shuffle all {n} cards.").format(n=len(rules.box()))]
    desserts = rules.desserts_added(round)
    return [
        _("Keep your desserts, and put the other cards back in the deck.")
        if round
        else _("Make a deck of the menu's cards, with the desserts apart."),
        ngettext("Shuffle in {n} dessert card.", "Shuffle in {n} dessert cards.", desserts).format(
            n=desserts
        ),
    ]
