"""Builds the table page's state, for live tables and lessons alike, from what its reader may know."""

from typing import cast

from sushigo.rules import Game, View
from sushigo.rules.cards import KINDS
from sushigo.site.play.listing import title_of
from sushigo.site.play.schema import About, Occupant, PageRules, PageView, Progress, SeatChange
from sushigo.site.players.faces import pictures
from sushigo.tables.games import result_of, rules_of
from sushigo.tables.presence import Presence
from sushigo.tables.setup import Caller, Setup


def page_view(view: View) -> PageView:
    """`legal` stays full after a pick, so that the pick can be changed."""
    return {
        "rules": cast(PageRules, view.rules.to_json()),
        "seat": view.seat if view.seat >= 0 else None,
        "round": view.round,
        "turn": view.turn,
        "step": view.step,
        "over": view.over,
        "phase": view.phase,
        "hand": view.hand,
        "scores": view.scores,
        "winners": view.winners,
        "legal": view.legal,
    }


def progress(game: Game | None) -> Progress:
    """As far as the game tells it. A live table adds its picks and its clock."""
    return {
        "status": "lobby" if game is None else "over" if game.over else "playing",
        "waiting": game.waiting if game else (),
        "pick": None,
        "picked": None,
        "can_undo": False,
        "seconds_left": None,
        "missed": {},
        "result": result_of(game) if game and game.over else None,
        "created": None,
    }


def about(
    code: str, setup: Setup, game: Game | None, presence: Presence, caller: Caller, seat: int | None
) -> About:
    rules = game.rules if game else rules_of(setup)
    mine, host = setup.seats_of(caller), presence.host(setup)
    shown = pictures([each.face for each in setup.seats])
    seats: list[Occupant] = [
        {
            "name": each.name,
            "picture": shown[index],
            "kind": each.kind,
            "bot": each.bot,
            "online": presence.is_online(each),
            "stand_in": each.stand_in,
            "expected": each.expected,
            "shares_with": [other for other in setup.sharing(index) if other != index],
            "helpers": each.helpers,
            "head_start": each.head_start,
        }
        for index, each in enumerate(setup.seats)
    ]
    return {
        "code": code,
        "rules": cast(PageRules, setup.rules),
        "title": title_of(rules),
        "menu": [KINDS[kind].cards[-1].id for kind in rules.kinds],
        "seats": seats,
        "seat": seat,
        "mine": mine,
        "host": host,
        "is_host": host in mine,
        "help": setup.help,
        "helped": seat is not None and setup.is_helped(seat),
        "timer": setup.timer,
        "unhurried": setup.unhurried,
        "may_hurry": host in mine and not setup.pace_keeper(caller),
        "tag": setup.tag,
        "known_deal": setup.known_deal,
        "warming": (),
        "trouble": None,
        "next": setup.rematch,
        "handovers": handovers(setup),
        "owed": setup.seats_owed_to(caller),
        "removed": [owner.name for owner in setup.removed if owner.belongs_to(caller)],
        **progress(game),  # type: ignore[typeddict-item]  # it asks for the keys that are not required
    }


def handovers(setup: Setup) -> list[SeatChange]:
    return [cast(SeatChange, told.model_dump()) for told in setup.handovers]
