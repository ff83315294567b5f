"""`sushigo review`: one seat's picks in a finished game, graded."""

import json
from typing import Annotated

from rich.console import Console
from rich.progress import track
from typer import Argument

from sushigo.cli.common import Json, Seat, Seed, one_record
from sushigo.cli.terminal.interrupts import exit_on_interrupt
from sushigo.cli.terminal.report import print_review
from sushigo.coach.review import decisions, judge, reason_for, summary
from sushigo.rules.record import names_in


def command(
    record: Annotated[str, Argument(help="A finished game's record, or - for standard input.")],
    seat: Seat = 0,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Grade one seat's picks on what it knew at the time, and give its accuracy."""
    with one_record(record) as data:
        game, made = decisions(data, seat)

    from sushigo.sim.jit import announce_compilation

    errors = Console(stderr=True)
    with exit_on_interrupt(errors.show_cursor), announce_compilation():
        watched = track(made, "Reviewing", console=errors, transient=True, disable=not errors.is_terminal)
        found = [judge(decision, seed or 0) for decision in watched]
        review, names = summary(game, seat, made, found, data), names_in(data, game.rules)
        if as_json:
            print(json.dumps(review))
            return
        reasons = {at: reason_for(made[at].view, found[at], made[at].move, names) for at in review["moments"]}
    print_review(Console(highlight=False), review, names[seat], reasons)
