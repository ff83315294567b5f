"""`sushigo play`: a game against bots in the terminal."""

from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Annotated

from typer import Option

from sushigo import bots
from sushigo.bots.characters import CHARACTERS, DEFAULT, company
from sushigo.cli.common import Edition, Seed, Variant, one_record, rules_from
from sushigo.cli.dispatch import printable
from sushigo.cli.terminal.sitting import Sitting
from sushigo.rules import Game, InputError, Rules
from sushigo.rules.menus import MENUS, surprise_menu

_MENU_HELP = f"{', '.join(MENUS)}; `surprise`; or seven card types with commas."
_BOT_HELP = (
    f"An opponent, from the gentlest: {', '.join(one.id for one in CHARACTERS)}; or level1 to level10, "
    "or any built-in bot. Repeat it for several; the last fills the empty seats. "
    f"Default: {', '.join(company(DEFAULT))}."
)


def command(
    bot: Annotated[
        list[str] | None,
        Option(metavar="LEVEL", help=_BOT_HELP),
    ] = None,
    edition: Edition = None,
    players: Annotated[int | None, Option(metavar="N", help="You and the bots. Default: 3.")] = None,
    variant: Variant = None,
    menu: Annotated[str | None, Option("--menu", metavar="MENU", help=_MENU_HELP)] = None,
    name: Annotated[str, Option("--name", metavar="NAME", help="What to call you.")] = "You",
    seed: Seed = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Save the record here on leaving.")] = None,
    resume: Annotated[Path | None, Option(metavar="FILE", help="Carry on from a saved record.")] = None,
) -> None:
    """Play against bots in the terminal."""
    levels = list(bot or ())
    if resume:
        if edition or players or variant or menu:
            raise InputError("--resume: the record sets the rules, so leave the other rule options out")
        game = _resumed(resume, seed)
    else:
        if players is None:
            players = len(levels) + 1 if len(levels) > 1 else 2 if "dummy" in "".join(variant or ()) else 3
        if menu == "surprise":
            menu = ",".join(surprise_menu(Rules("party", players).players, Random(seed)))
        game = Game(rules_from(edition, players, variant, menu), seed)
    seats = game.rules.players - 1
    if len(levels) > seats:
        raise InputError(f"--bot: {len(levels)} bots, but only {seats} other seats")
    for level in levels:
        bots.make(level)  # refuses an unknown one before the game is shown
    if out and (out.is_dir() or not out.parent.is_dir()):
        raise InputError(f"--out: {out} is not a file in a folder that exists")
    levels += islice(cycle(levels[-1:] or company(DEFAULT)), seats - len(levels))
    Sitting(game.rules, printable(name.strip()[:20]) or "You", levels, out).run(game, seed)


def _resumed(path: Path, seed: int | None) -> Game:
    with one_record(str(path)) as record:
        game = Game.replay(record, seed)
        if game.over:
            raise InputError("this game is over; `sushigo replay` shows its score")
        return game
