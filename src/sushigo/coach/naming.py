"""Moves, cards and seats in words."""

from collections.abc import Sequence

from sushigo.i18n import _
from sushigo.rules import Move, View
from sushigo.rules.actions import BY_PHASE, TAKEOUT
from sushigo.rules.actions.card import named
from sushigo.rules.cards import KINDS, kind_of, name_of


def cards_in(view: View, move: Move) -> list[str]:
    """The cards that a move is about; a spoon may name a type instead."""
    if view.phase == "pick":
        return [named(word) for word in move]
    return BY_PHASE[view.phase].cards_in(view.laid[view.seat], move)


def move_name(view: View, move: Move) -> str:
    names = [str(name_of(card)) for card in cards_in(view, move)]
    if view.phase in TAKEOUT.phases:
        return _("Turn over {cards}").format(cards=" + ".join(names)) if names else _("Turn nothing over")
    wording = {
        "": "{card}",
        "dummy": _("{card} for the dummy"),
        "copy": _("copy {card}"),
        "copy-plain": _("copy {card}, off the wasabi"),
        "use": _("use {card}"),
        "ask": _("ask for {card}"),
        "give": _("give {card}"),
    }
    text = " + ".join(
        wording[word.rpartition(":")[0]].format(card=name) for word, name in zip(move, names, strict=True)
    )
    return capitalised(text)


def noun(name: str) -> str:
    """A card or a kind, in the middle of a sentence. Rolls go by their kind."""
    kind = KINDS.get(name) or kind_of(name)
    return str(kind.name if kind.course == "roll" else name_of(name)).lower()


def seat_name(view: View, seat: int, names: Sequence[str] = ()) -> str:
    """What the view's seat calls a rival, in the middle of a sentence."""
    rules = view.rules
    ahead = (seat - view.seat) * rules.direction(view.round) % rules.players
    if names:
        return names[seat]
    if rules.players == 2:
        return _("your opponent")
    if ahead == 1:
        return _("the next player")
    return _("the player before you") if ahead == rules.players - 1 else _("player {n}").format(n=seat + 1)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
