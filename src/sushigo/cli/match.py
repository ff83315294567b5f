"""`sushigo match`: play bots against each other on paired deals."""

import json
from typing import Annotated

from rich.console import Console
from rich.text import Text
from typer import Option

from sushigo.arena import MatchResult, play_match
from sushigo.arena.match import LEVEL_MARGIN
from sushigo.arena.running import DEFAULT_TIMEOUT
from sushigo.arena.standings import row_names
from sushigo.cli import contest
from sushigo.cli.common import Edition, Json, Menu, Seed, Variant, rules_from
from sushigo.cli.dispatch import printable
from sushigo.rules import InputError

DEFAULT_GAMES = 200
MOST_UNTIL_DECIDED = 20_000


def command(
    bots: contest.Bots,
    games: Annotated[
        int | None,
        Option(metavar="G", help=f"Default: {DEFAULT_GAMES}, or up to {MOST_UNTIL_DECIDED} until decided."),
    ] = None,
    seed: Seed = None,
    until_decided: Annotated[
        bool,
        Option("--until-decided", help="Stop once one of two bots is surely stronger, or they are level."),
    ] = False,
    edition: Edition = None,
    players: Annotated[int | None, Option(metavar="N", help="The number of bots.")] = None,
    variant: Variant = None,
    menu: Menu = None,
    workers: contest.Workers = 1,
    ray: contest.Ray = None,
    timeout: contest.Timeout = DEFAULT_TIMEOUT,
    unpaired: contest.Unpaired = False,
    luck: Annotated[
        bool, Option("--luck", help="Also report the wins adjusted for the deals' luck, which settle sooner.")
    ] = False,
    out: contest.Out = None,
    checkpoint: contest.Checkpoint = None,
    as_json: Json = False,
) -> None:
    """Play bots against each other, one a seat. Each deal is repeated with the seats rotated."""
    if len(bots) < 2:
        raise InputError("name a bot for each seat, two at least")
    rules = rules_from(edition, len(bots) if players is None else players, variant, menu)
    if games is None:
        games = MOST_UNTIL_DECIDED if until_decided else DEFAULT_GAMES
    with contest.showing_progress() as progress:
        result = play_match(
            bots, rules, games, until_decided=until_decided, seed=seed, workers=workers, ray=ray,
            timeout=timeout, paired=not unpaired, luck=luck, out=out, checkpoint=checkpoint,
            progress=progress,
        )  # fmt: skip
    if as_json:
        print(json.dumps(result.to_json()))
    else:
        _show(result)


def _show(result: MatchResult) -> None:
    console, names = Console(highlight=False), row_names(result.bots)
    table = contest.new_table("Bot", "Wins", "95% interval", "Score", "ms/move", "Faults")
    for name, bot in zip(names, result.bots, strict=True):
        interval = "{:.1%} to {:.1%}".format(*bot.interval)
        table.add_row(Text(printable(name)), f"{bot.win_share:.1%}", interval, *contest.figures(bot))
    console.print(table)
    for name, bot in zip(names, result.bots, strict=True):
        if bot.adjusted_interval:
            figures = "{:.1%} ({:.1%} to {:.1%})".format(bot.adjusted_share or 0.0, *bot.adjusted_interval)
            console.print(Text(f"Adjusted for luck, {printable(name)} wins {figures}."), soft_wrap=True)
    console.print(f"{result.games:,} {'game' if result.games == 1 else 'games'}, seed {result.seed}.")
    if result.verdict:
        console.print(Text(printable(_verdict(result)), style="bold"), soft_wrap=True)
    contest.print_faults(console, result.bots)


def _verdict(result: MatchResult) -> str:
    first = result.bots[0].name
    other = next((bot.name for bot in result.bots if bot.name != first), "its copy")
    if result.verdict == "level":
        return f"Decided: {first} and {other} are level, within {LEVEL_MARGIN:.0%} of the wins."
    if result.verdict == "undecided":
        return "Not decided: it would take more games."
    return f"Decided: {first} is {result.verdict} than {other}."
