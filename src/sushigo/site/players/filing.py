"""Turns the games in `unfiled` into results, each seat under its browser's player of that name."""

import asyncio
import json
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from sqlite3 import Connection, Row
from typing import NamedTuple

from sushigo.hosting.runner import Runner
from sushigo.players.games import FREE_HINTS, Finish, Source, Unrated, finishes
from sushigo.players.names import as_asked
from sushigo.scorekeeper.kept import Summary, points_by_kind
from sushigo.site.core.database import Database
from sushigo.site.core.moves import MOVES, moves_in
from sushigo.site.core.summaries import summarise
from sushigo.site.players.results import finishes_in, stored
from sushigo.site.players.roster import Roster
from sushigo.tables import games
from sushigo.tables.setup import Owner, Setup

Rosters = Callable[[str], Roster]

_TABLES_AT_ONCE, _PADS_AT_ONCE = 25, 250  # moves wait while a batch is stored
_ONE_SITTING = 24 * 3600

_TABLES = f"""
    SELECT code, setup, created, result, min(finished) AS finished, {MOVES} AS moves,
        (SELECT json_group_array(seat) FROM hinted_picks WHERE code = tables.code) AS hinted
    FROM unfiled JOIN tables USING (code) WHERE code IN (SELECT value FROM json_each(?))
    GROUP BY code ORDER BY created"""
_PADS = """
    SELECT code, summary, played, typed, changed FROM unfiled JOIN score_pads USING (code)
    WHERE device = ? AND summary NOT NULL ORDER BY unfiled.rowid LIMIT ?"""
_DUE = """
    SELECT device, code, source FROM unfiled WHERE device = ?1 OR device IN (
        SELECT other.device FROM player_devices AS mine JOIN player_devices AS other USING (player)
        WHERE mine.device = ?1)
    ORDER BY rowid"""


class Outcome(NamedTuple):
    """A row of `results`, but for its id."""

    source: Source
    code: str | None
    played: float
    typed: str | None
    finished: float
    edition: str
    seats: Sequence[Finish]


class _Table(NamedTuple):
    code: str
    setup: Setup
    outcome: Outcome | None


async def catch_up(db: Database, runner: Runner, device: str) -> None:
    """File what has finished on a browser, and on the others that its players use."""
    due = await db.read(_DUE, (device,))
    for keeper in dict.fromkeys(row["device"] for row in due if row["source"] == "pad"):
        await summarise(db, runner, keeper)
        while await db.transact(partial(file_pads, device=keeper, most=_PADS_AT_ONCE)) == _PADS_AT_ONCE:
            await asyncio.sleep(0)
    codes = [row["code"] for row in due if row["source"] == "table"]
    for start in range(0, len(codes), _TABLES_AT_ONCE):
        rows = await db.read(_TABLES, (json.dumps(codes[start : start + _TABLES_AT_ONCE]),))
        await db.transact(partial(_store_tables, tables=await runner.offload(list, map(_read_table, rows))))
        await asyncio.sleep(0)


def file_tables(db: Connection, codes: Sequence[str]) -> None:
    """At once, for tables that are about to be deleted."""
    _store_tables(db, map(_read_table, db.execute(_TABLES, (json.dumps(codes),)).fetchall()))


def file_pads(db: Connection, device: str, most: int) -> int:
    rows, roster = db.execute(_PADS, (device, most)).fetchall(), Roster(db, device)
    for row in rows:
        db.execute("DELETE FROM unfiled WHERE device = ? AND code = ?", (device, row["code"]))
        _file_pad(db, roster, row)
    return len(rows)


def insert(db: Connection, outcome: Outcome) -> int:
    values = (*outcome[:-1], stored(outcome.seats))
    return db.execute("INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values).lastrowid or 0


def _read_table(row: Row) -> _Table:
    setup = Setup.model_validate(json.loads(row["setup"]))
    rules, hinted = games.rules_of(setup), json.loads(row["hinted"])
    if rules.practice:
        return _Table(row["code"], setup, None)
    result = games.replay(setup, moves_in(row["moves"])).result()
    sources = [points_by_kind(result, seat, rules.kinds) for seat in range(result.players)]
    seats = [
        finish._replace(bot=setup.seats[seat].bot, unrated=_unrated(setup, seat, hinted.count(seat)))
        for seat, finish in enumerate(finishes(setup.names, json.loads(row["result"]), sources))
    ]
    outcome = Outcome("table", row["code"], row["created"], None, row["finished"], rules.edition, seats)
    return _Table(row["code"], setup, outcome)


def _unrated(setup: Setup, seat: int, hints: int) -> Unrated | None:
    if any(each.head_start for each in setup.seats):
        return "head_start"
    if setup.seats[seat].stand_in or any(told.seat == seat and told.by for told in setup.handovers):
        return "stand_in"
    if setup.known_deal:
        return "undo" if setup.known_deal == "undo" else "deal"
    return "hints" if hints > FREE_HINTS else None


def _store_tables(db: Connection, tables: Iterable[_Table]) -> None:
    rosters: Rosters = cache(partial(Roster, db))
    for code, setup, outcome in tables:
        if db.execute("DELETE FROM unfiled WHERE code = ?", (code,)).rowcount and outcome:
            _seat_players(db, rosters, insert(db, outcome), setup, outcome.played)


def _seat_players(db: Connection, rosters: Rosters, result: int, setup: Setup, played: float) -> None:
    owners = [_first_owner(setup, seat) for seat in range(len(setup.seats))]
    for device in dict.fromkeys(owner.device for owner in owners if owner.device):
        elsewhere = [owner.name for owner in owners if owner.device != device]
        seats = [seat for seat, owner in enumerate(owners) if owner.device == device]
        for seat in seats:
            _attach(db, rosters(device), result, seat, as_asked(owners[seat].name, elsewhere))
        db.execute(
            "UPDATE player_devices SET sat = max(sat, ?1) WHERE device = ?2"
            " AND player = (SELECT player FROM result_players WHERE result = ?3 AND seat = ?4)",
            (played, device, result, max(seats, key=lambda seat: owners[seat].host)),
        )


def _first_owner(setup: Setup, index: int) -> Owner:
    """A seat that the host gave away counts for whoever sat down in it: for nobody, if that was a bot."""
    seat, moves = setup.seats[index], [told for told in setup.handovers if told.seat == index]
    if seat.taken_from:
        return seat.taken_from[0]
    was_a_bots = any(told.by for told in moves) and all(told.how == "link" for told in moves)
    return Owner(name=seat.name) if was_a_bots else seat


def _file_pad(db: Connection, roster: Roster, row: Row) -> None:
    """A pad can be corrected at any time. A column whose name is unchanged stays with its player."""
    game, sources, _fingerprint = Summary(*json.loads(row["summary"]))
    if not game["result"]["winners"]:
        db.execute("DELETE FROM results WHERE code = ?", (row["code"],))
        return
    seats, began = finishes(game["players"][: len(sources)], game["result"], sources), row["played"]
    old = db.execute("SELECT * FROM results WHERE code = ?", (row["code"],)).fetchone()
    ended = old["finished"] if old else row["changed"] / 1000
    ended = ended if 0 <= ended - began < _ONE_SITTING else began
    outcome = Outcome("pad", row["code"], began, row["typed"], ended, game["edition"], seats)
    if old:
        result, values = old["id"], (*outcome[2:-1], stored(seats), old["id"])
        db.execute(
            "UPDATE results SET (played, typed, finished, edition, seats) = (?, ?, ?, ?, ?) WHERE id = ?",
            values,
        )
        for seat, was in enumerate(finishes_in(old["seats"])):
            if seat >= len(seats) or was.name != seats[seat].name:
                db.execute("DELETE FROM result_players WHERE result = ? AND seat = ?", (result, seat))
    else:
        result = insert(db, outcome)
    known = "SELECT seat FROM result_players WHERE result = ? AND device = ?"
    for seat in sorted(
        {*range(len(seats))} - {seat for (seat,) in db.execute(known, (result, roster.device))}
    ):
        _attach(db, roster, result, seat, seats[seat].name)


def _attach(db: Connection, roster: Roster, result: int, seat: int, name: str) -> None:
    """Two names may lead to one player, who then has only the first of those seats."""
    player = roster.seated(name)
    twice = "SELECT 1 FROM result_players WHERE result = ? AND +player = ? AND seat != ?"
    id = player.id if player and not db.execute(twice, (result, player.id, seat)).fetchone() else None
    db.execute("INSERT INTO result_players VALUES (?, ?, ?, ?, 0)", (result, seat, roster.device, id))
