"""What `match` and `tournament` share: their options, the progress bar and the table."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import Annotated

from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text
from typer import Argument, Option

from sushigo.arena import Standing
from sushigo.arena.entrants import labels
from sushigo.cli.dispatch import printable

_BOT_HELP = (
    "random, gentle, easy, medium, hard, expert, ismcts, level1 to level10 or a character's name, "
    "package.module:Class, exec:COMMAND, "
    "tcp:COMMAND or tcp:PORT (ao-games: for that library's bots). "
    "Settings follow a name or class: expert,work=20000."
)
_LOG_SECONDS = 10

Bots = Annotated[list[str], Argument(metavar="BOT BOT...", help=_BOT_HELP)]
Workers = Annotated[int, Option(metavar="W", help="Play in so many local processes.")]
Ray = Annotated[str | None, Option(metavar="ADDRESS", help="Play on this Ray cluster.")]
Timeout = Annotated[float, Option(metavar="SECONDS", help="An outside bot's time for a move.")]
Unpaired = Annotated[bool, Option("--unpaired", help="Never repeat a deal.")]
Out = Annotated[str | None, Option(metavar="RECORDS", help="Write the games here; a killed run resumes.")]
Checkpoint = Annotated[str | None, Option(metavar="FILE", help="Keep progress here, to resume or extend.")]


@contextmanager
def showing_progress() -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and elsewhere a line now and then. A request to end is taken as Ctrl-C is."""
    console = Console(stderr=True)
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if not console.is_terminal:
            yield _logger()
            return
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task("Playing", total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)
    finally:
        signal.signal(signal.SIGTERM, earlier)


def _logger() -> Callable[[int, int], None]:
    last = monotonic()

    def log(done: int, total: int) -> None:
        nonlocal last
        if monotonic() - last >= _LOG_SECONDS:
            last = monotonic()
            print(f"{done:,} of {total:,} games", file=sys.stderr)

    return log


def new_table(first: str, *headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column(first, overflow="fold", style="bold")
    for heading in headings:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def figures(bot: Standing) -> list[str]:
    """The cells under "Score", "ms/move" and "Faults"."""
    return [f"{bot.mean_score:.1f}", f"{bot.ms_per_move:.2f}", f"{bot.faults:,}"]


def print_faults(console: Console, bots: Sequence[Standing]) -> None:
    for name, bot in zip(labels([bot.name for bot in bots]), bots, strict=True):
        if bot.faults:
            kinds = ", ".join(f"{kind} {count:,}" for kind, count in bot.fault_kinds.items())
            line = f"Faults of {name}: {kinds}; a random move for each. The first, in {bot.first_fault}"
            console.print(Text(printable(line), style="yellow"), soft_wrap=True)
