"""A browser's unfinished games, with whose turn it is in each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sushigo.site.core.database import Database
from sushigo.site.play import store
from sushigo.site.play.feed import Room
from sushigo.site.play.listing import Summary, summarise
from sushigo.tables import games
from sushigo.tables.setup import Caller

_MOST_REPLAYED = 30
"""Of the games with other devices that are not in memory. Older ones are listed without a turn."""
_FEWEST_SORTED = 300


async def unfinished(
    database: Database, rooms: Mapping[str, Room], device: str, count: int = 0
) -> list[Summary]:
    """At least `count` of them if there are that many, the newest first."""
    summaries, replayed = [], 0
    latest = await store.listings(database, device, finished=False, count=max(count, _FEWEST_SORTED), skip=0)
    for listing in latest:
        setup, summary = listing.setup, summarise(listing, device)
        mine = [seat for seat in setup.seats_of(Caller(device=device)) if not setup.seats[seat].stand_in]
        others = [seat for seat in setup.people if setup.seats[seat].device != device]
        waiting: Sequence[int] | None = None
        if setup.started and mine:
            if not others:
                waiting = mine
            elif room := rooms.get(listing.code):
                waiting = room.table.game.waiting
            elif replayed < _MOST_REPLAYED and (found := await store.load(database, listing.code)):
                waiting, replayed = games.replay(found[0].setup, found[1]).waiting, replayed + 1
        if waiting is not None:
            awaited = [setup.names[at] for at in waiting if at in others and not setup.seats[at].stand_in]
            my_turn = not awaited or any(seat in mine for seat in waiting)  # bots move as the table opens
            summary = replace(summary, my_turn=my_turn, awaited=awaited, in_company=bool(others))
        summaries.append(summary)
    return summaries


def turns_first(summaries: list[Summary]) -> list[Summary]:
    """First those in which other people wait for this browser, then those in which only bots do."""
    head, tail = summaries[:_FEWEST_SORTED], summaries[_FEWEST_SORTED:]
    return sorted(head, key=lambda game: (not game.keeps_waiting, not game.my_turn)) + tail
