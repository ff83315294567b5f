"""Everything that is sent about a table. Each message is built up from what its reader may know."""

from typing import Any

from sushigo.i18n import language
from sushigo.site.core.database import disk_full_message
from sushigo.site.core.encoding import encode
from sushigo.site.play import state
from sushigo.site.play.display import own_display, public_display
from sushigo.site.play.schema import About, Progress
from sushigo.tables.autoplayer import Autoplayer
from sushigo.tables.seating import allows_size
from sushigo.tables.setup import Caller
from sushigo.tables.table import Table


def seat_view(table: Table, seat: int) -> str:
    """The view of the public interface."""
    if not table.setup.started:
        return encode(_empty_view(table, seat))
    pick = table.picks.get(seat)
    now = {"legal": () if pick else table.view(seat).legal, "waiting": table.game.waiting, "picked": pick}
    return _with_view(now, table, seat)


def page_view(table: Table, seat: int | None) -> str:
    """The `view` and `display` members of a page's message."""
    if not table.setup.started:
        return '"view":{},"display":null'
    key = ("page", seat, language())
    if key not in table.cache:
        view = table.view(seat)
        game, names, shared = table.game, table.setup.names, ("public", language())
        if shared not in table.cache:
            table.cache[shared] = encode(public_display(game, view, names))[:-1]
        shown = f"{table.cache[shared]},{encode(own_display(game, view, names))[1:]}"
        table.cache[key] = f'"view":{encode(state.page_view(view))},"display":{shown}'
    text: str = table.cache[key]
    return text


def progress(table: Table, autoplayer: Autoplayer, mine: list[int], seat: int | None) -> Progress:
    pick = table.picks.get(seat) if table.playing and seat is not None else None
    return {
        **state.progress(table.game if table.setup.started else None),
        "pick": pick,
        "picked": pick,
        "can_undo": seat is not None and table.can_undo,
        "seconds_left": autoplayer.clock.seconds_left(mine),
        "missed": {index: table.missed[index] for index in mine if table.missed[index]},
        "created": table.created if table.over else None,
    }


def describe(table: Table, autoplayer: Autoplayer, caller: Caller, seat: int | None, link: str) -> About:
    setup, game = table.setup, table.game if table.setup.started else None
    about = state.about(table.code, setup, game, table.presence, caller, seat)
    if game is None:  # whether the rules allow one more seat, and a start without the open ones
        if "sizes" not in table.cache:
            sizes = len(setup.seats) + 1, sum(each.kind != "open" for each in setup.seats)
            table.cache["sizes"] = [allows_size(setup, size) for size in sizes]
        about["can_grow"], about["can_shrink"] = table.cache["sizes"]
    return {
        **about,
        **progress(table, autoplayer, about["mine"], seat),
        "link": link,
        "warming": autoplayer.warming(),
        "trouble": disk_full_message() if autoplayer.stuck else None,
    }


def _with_view(fresh: dict[str, Any], table: Table, seat: int) -> str:
    """A JSON object of the fresh fields and the view's others, which are encoded only once a step."""
    if ("json", seat) not in table.cache:
        fields = {**table.view(seat).to_json(), **_about_table(table)}
        for changing in ("legal", "waiting", "picked"):
            del fields[changing]
        table.cache["json", seat] = encode(fields)
    return f"{encode(fresh)[:-1]},{table.cache['json', seat][1:]}"


def _about_table(table: Table) -> dict[str, Any]:
    setup = table.setup
    return {
        "started": setup.started,
        "names": setup.names,
        "known_deal": setup.known_deal,
        "handovers": state.handovers(setup),
    }


def _empty_view(table: Table, seat: int) -> dict[str, Any]:
    players = len(table.setup.seats)
    return {
        "rules": table.setup.rules,
        "seat": seat,
        "round": 0,
        "turn": 0,
        "step": -1,
        "over": False,
        "hand": [],
        "known_hands": [None] * players,
        "scores": [0] * players,
        "picked": None,
        **{name: [[]] * players for name in ("tables", "desserts")},
        **{name: [] for name in ("discards", "legal", "waiting")},
        **_about_table(table),
    }
