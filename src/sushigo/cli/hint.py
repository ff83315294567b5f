"""`sushigo hint`: the best moves in a position, or where a record stops."""

import json
import sys
from typing import Annotated, Any

from typer import Argument, Context, Option

from sushigo.cli.common import Json, Seed, one_record
from sushigo.cli.terminal.interrupts import exit_on_interrupt
from sushigo.rules import Game, InputError, View
from sushigo.scorekeeper.positions import is_position, read_position

_SHOWN = 5


def command(
    context: Context,
    record: Annotated[
        str,
        Argument(help="A position, a view, or a record that stops after any turn; - for standard input."),
    ],
    seat: Annotated[
        int, Option(metavar="N", help="The seat, counting from 0. A position names its own.")
    ] = 0,
    seed: Seed = None,
    work: Annotated[
        int, Option(min=1, max=10**9, metavar="N", help="How much to think; a million takes 1 to 4 s.")
    ] = 1_000_000,
    as_json: Json = False,
) -> None:
    """Suggest a move in a position or where a record stops, and say why, from what the seat may know."""
    source = context.get_parameter_source("seat")
    given = seat if source and source.name != "DEFAULT" else None
    with one_record(record) as data:
        view = _in_position(data, given) if is_position(data) else _in_record(data, seat)

    from sushigo.coach.hints import hint
    from sushigo.sim.jit import announce_compilation

    with exit_on_interrupt(), announce_compilation():
        found = hint(view, seed or 0, work)
    if as_json:
        print(json.dumps(found.to_json()))
        return

    from rich.console import Console

    from sushigo.cli.terminal.coaching import hint_table

    console = Console(highlight=False)
    console.print(f"Round {view.round + 1}, turn {view.turn + 1}, seat {view.seat + 1}")
    console.print(hint_table(found, _SHOWN))


def _in_position(data: Any, seat: int | None) -> View:
    notes: list[str] = []
    view = read_position(data, notes.append)
    if seat not in (None, view.seat):
        raise InputError(f'--seat is {seat}, but this position has "seat": {view.seat}; leave --seat out')
    if not view.legal:
        raise InputError(f"seat {view.seat + 1} has nothing to decide now")
    for note in notes:
        print(f"note: {note}", file=sys.stderr)
    return view


def _in_record(data: Any, seat: int) -> View:
    game = Game.replay(data)
    if game.over:
        raise InputError("this game is over; `sushigo review` grades its picks")
    if game.round >= len(data["rounds"]):
        raise InputError(f"round {game.round + 1}: its 'hands' are missing, so there is nothing to pick from")
    return game.view(seat)
