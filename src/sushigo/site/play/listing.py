"""A line of the list of games."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from sushigo.i18n import _
from sushigo.rules import Rules
from sushigo.rules.menus import MENUS
from sushigo.site.play.store import Listing
from sushigo.tables.games import rules_of


class Player(NamedTuple):
    name: str
    total: int | None
    won: bool
    mine: bool


@dataclass(frozen=True)
class Summary:
    code: str
    title: str
    when: datetime
    started: bool
    players: list[Player]
    my_turn: bool = False
    awaited: Sequence[str] = ()
    """The people on other devices who have yet to move."""
    in_company: bool = False

    @property
    def keeps_waiting(self) -> bool:
        """Whether people on other devices cannot go on without this one."""
        return self.my_turn and self.in_company


def summarise(listing: Listing, device: str) -> Summary:
    setup, result = listing.setup, listing.result
    players = [
        Player(
            seat.name,
            result["totals"][index] if result else None,
            bool(result and index in result["winners"]),
            seat.device == device,
        )
        for index, seat in enumerate(setup.seats)
        if seat.kind != "open"
    ]
    players.sort(key=lambda player: (not player.won, -(player.total or 0)))
    when = datetime.fromtimestamp(listing.created, UTC)
    return Summary(listing.code, title_of(rules_of(setup)), when, setup.started, players)


def title_of(rules: Rules) -> str:
    if rules.practice:
        return _("Practice game")
    if not rules.party:
        variants = {"alternate": _("passing both ways"), "dummy": _("with a dummy")}
        return " · ".join(["Sushi Go!", *(variants[variant] for variant in rules.variants)])
    menu = MENUS[rules.menu].name if isinstance(rules.menu, str) else _("your own menu")
    return _("Party: {menu}").format(menu=menu)
