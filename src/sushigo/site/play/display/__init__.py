"""Turns a view into what the table page shows, in the reader's language. Every number comes from `rules/`."""

from collections.abc import Sequence

from sushigo.i18n import _
from sushigo.rules import Game, View
from sushigo.rules.cards import KINDS
from sushigo.site.core.faces import faces_at, picture
from sushigo.site.play.display.board import mats, races
from sushigo.site.play.display.breakdowns import breakdowns
from sushigo.site.play.display.decisions import decision, meanwhile
from sushigo.site.play.display.news import log, news
from sushigo.site.play.display.podium import podium
from sushigo.site.play.schema import Display, OwnDisplay, PublicDisplay


def display(game: Game, view: View, names: Sequence[str]) -> Display:
    """What to show for a view of `game`. It is the same before and after the seat picks.

    From the game come only its public events, its finished rounds and the seat's own moves.
    """
    return {**public_display(game, view, names), **own_display(game, view, names)}


def own_display(game: Game, view: View, names: Sequence[str]) -> OwnDisplay:
    moves = game.options(view.seat) if view.seat >= 0 else []
    asked = decision(view, moves, [*names, _("Dummy")]) if moves else None
    return {"hand": view.hand, "decision": asked}


def public_display(game: Game, view: View, names: Sequence[str]) -> PublicDisplay:
    """The part that is the same for every seat."""
    rules, names = view.rules, [*names, _("Dummy")][: view.rules.places]
    just_scored = view.over or (view.round > 0 and view.turn == 0)
    return {
        "round_count": rules.rounds,
        "turn_count": rules.hand_size,
        "direction": rules.direction(view.round),
        "in_play": [card for kind in rules.kinds for card in _samples(kind)],
        "meanwhile": meanwhile(view, names),
        "faces": faces_at(rules),
        "rounds": breakdowns(game, names)[0 if view.over else -1 :] if just_scored else [],
        "log": log(game.events, names),
        "seats": mats(view, names),
        "races": races(view, names),
        **podium(game.result(), names),
        **news(view, names),
    }


def _samples(kind: str) -> list[str]:
    """One card for each different rule in a kind."""
    cards = KINDS[kind].cards
    return [card.id for card in cards if card.rule] or [picture(kind)]
