"""Moves in words."""

from sushigo.i18n import _
from sushigo.rules import Move, View
from sushigo.rules.cards import name_of


def cards_in(view: View, move: Move) -> list[str]:
    """The cards that a move is about; a spoon may name a type instead."""
    if view.phase == "takeout":
        return [view.tables[view.seat][int(word.removeprefix("turn:"))] for word in move if word != "keep"]
    return [word.rpartition(":")[2] for word in move]


def move_name(view: View, move: Move) -> str:
    names = [str(name_of(card)) for card in cards_in(view, move)]
    if view.phase == "takeout":
        return _("Turn over {cards}").format(cards=" + ".join(names)) if names else _("Turn nothing over")
    wording = {
        "": "{card}",
        "dummy": _("{card} for the dummy"),
        "copy": _("copy {card}"),
        "use": _("use {card}"),
        "ask": _("ask for {card}"),
        "give": _("give {card}"),
    }
    text = " + ".join(
        wording[word.rpartition(":")[0]].format(card=name) for word, name in zip(move, names, strict=True)
    )
    return text[:1].upper() + text[1:]
