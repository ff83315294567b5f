"""A player's progress, and what their games say of them. These routes serve the pages and are internal."""

import time
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import Field

from sushigo.coach.puzzles.rating import Standing
from sushigo.hosting.refusal import Refusal
from sushigo.i18n import _
from sushigo.learn.library import library
from sushigo.site.core.bodies import read
from sushigo.site.core.deps import Db
from sushigo.site.players.belongings import register
from sushigo.site.players.current import Home, MaybePlayer
from sushigo.site.players.roster import Roster, find
from sushigo.site.study.carrying import PRACTICE
from sushigo.site.study.kept import Entry, Label, blunders, progress, require_room, reviews, tries
from sushigo.site.study.reviewer import Reviewing
from sushigo.tables.names import seat_name

router = APIRouter(prefix="/practice")
register(PRACTICE)


class Note(progress.Tick):
    """A change made in a browser, perhaps long ago. With a standing, it is about the puzzle `name`."""

    player: Label | None = None
    who: Label = ""
    standing: Standing | None = None


class Notes(Entry):
    notes: Annotated[list[Note], Field(max_length=200)] = Field([])
    child: Label = ""


@router.post("/progress")
async def exchange(request: Request, home: Home) -> dict[str, Any]:
    """Takes a browser's changes. Answers with the progress of all its players, and who the child is."""
    sent = await read(request, Notes)
    if sent.notes:
        await home.edit(partial(_keep, sent.notes))
    players = [{**one.to_json(), **await progress.progress_of(home.db, one.id)} for one in home.players]
    child = find(home.players, sent.child) if sent.child else None
    return {"players": players, "child": {"player": child and child.id, "who": sent.child}}


def _keep(notes: list[Note], roster: Roster) -> None:
    owners = [_owner(roster, note) for note in notes]
    for note, player in zip(notes, owners, strict=True):
        if note.standing:
            tries.first_try(roster.db, player, note.name, note.standing, note.changed)
        else:
            progress.keep(roster.db, player, [note])
    for player in set(owners):
        require_room(roster.db, player)


def _owner(roster: Roster, note: Note) -> str:
    """By id, or else by name. Rather than be lost, a note goes to whoever is playing."""
    if any(player.id == note.player for player in roster.players):
        return str(note.player)
    with suppress(ValueError, Refusal):
        if name := seat_name(note.who):
            return roster.named(name).id
    return roster.someone().id


@router.post("/catch-up")
async def catch_up(home: Home, reviewer: Reviewing) -> dict[str, int]:
    """For all who sat at this device."""
    return {"reviewing": sum([await reviewer.catch_up(player.id) for player in home.players])}


@router.get("/summary")
async def summary(db: Db, player: MaybePlayer, reviewer: Reviewing) -> dict[str, Any]:
    if not player:
        raise Refusal("no_player", _("Nobody has played on this device yet."))
    reviewing = await reviewer.catch_up(player.id)
    solver, ticks = await tries.solver_of(db, player.id), await progress.progress_of(db, player.id)
    return {
        "reviewing": reviewing,
        **await reviews.findings(db, player.id),
        "puzzles": {**solver.form._asdict(), **solver.tally, "rated": solver.rated},
        "due": len((await blunders.agenda(db, player.id, time.time()))["due"]),
        "done": progress.tally(ticks["values"]),
        "all": {"lessons": len(library().lessons), "stars": len(library().rungs)},
    }
