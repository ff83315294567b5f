"""What a player with a perfect memory would know: the hands seen, and the cards not yet out."""

from collections import Counter
from typing import Any

from sushigo.rules import View
from sushigo.rules.cards import face


def hands_seen(view: View) -> list[dict[str, Any]]:
    """Each other seat's hand, in the order in which they will arrive: its known cards, and how many more."""
    players, way = view.rules.players, view.rules.direction(view.round)
    hands = []
    for turns in range(1, players):
        seat = (view.seat - way * turns) % players
        known, holding = view.known_hands[seat], view.holds[seat]
        hands.append(
            {
                "seat": seat,
                "cards": list(map(face, holding.sure) if known is None else known),
                "unknown": holding.unknown if known is None else 0,
                "arrives_in": turns if view.turn + turns < view.rules.hand_size else None,
            }
        )
    return hands


def not_yet_out(view: View) -> dict[str, int]:
    """How many of each card are in the deck or in hands not seen. `fruit` is a fruit card of any sort."""
    hidden = Counter(map(face, (*view.unseen, *view.in_deck)))
    for known, holding in zip(view.known_hands, view.holds, strict=True):
        if known is not None:  # the cards of a hand that was deduced are out, though never seen
            hidden -= Counter(known) - Counter(map(face, holding.sure))
    return dict(hidden)
