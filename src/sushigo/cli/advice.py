"""`sushigo advice`: test strategy advice by simulation, and measure what each card is worth."""

import json
import sys
from contextlib import nullcontext
from typing import Annotated

from typer import Argument, Option

from sushigo.cli.common import Json
from sushigo.coach.advice.results import PLAYERS, Results, shipped
from sushigo.coach.advice.trials import TRIALS
from sushigo.rules import InputError
from sushigo.rules.errors import unknown

CARD_VALUES = "card-values"


def command(
    names: Annotated[
        list[str] | None,
        Argument(metavar="[ADVICE]...", help=f"Default: all of {', '.join(TRIALS)} and {CARD_VALUES}."),
    ] = None,
    players: Annotated[
        list[int] | None, Option(metavar="N", min=2, max=5, help="May be repeated. Default: 2 to 5.")
    ] = None,
    games: Annotated[int, Option(metavar="G", min=100, max=10**7, help="Paired deals a trial.")] = 10_000,
    positions: Annotated[
        int, Option(metavar="P", min=30, max=10**5, help="Positions a turn in which each card is tried.")
    ] = 1500,
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same result.")] = 0,
    stored: Annotated[bool, Option("--stored", help="Print the site's results; simulate nothing.")] = False,
    out: Annotated[str | None, Option(metavar="FILE", help="Also write the results as JSON.")] = None,
    as_json: Json = False,
) -> None:
    """Play each piece of advice against its opposite on paired deals, and value each card at each turn."""
    known = [*TRIALS, CARD_VALUES]
    for name in names or ():
        if name not in known:
            raise InputError(unknown("advice", name, known))
    chosen, counts = [name for name in TRIALS if name in (names or known)], sorted(set(players or PLAYERS))
    with_cards = CARD_VALUES in (names or known)
    # Opened now, so that a bad path costs no run; emptied only once there is something to write.
    with open(out, "a", encoding="utf-8") if out else nullcontext() as target:
        if stored:
            results = _part_of(shipped(), chosen, counts, with_cards)
        else:
            results = _measured(chosen, counts, games, positions * with_cards, seed)
        text = json.dumps(results.to_json(), separators=(",", ":"))
        if target:
            target.truncate(0)
            print(text, file=target)
    print(text if as_json else "\n\n".join(_tables(results)))


def _measured(names: list[str], counts: list[int], games: int, positions: int, seed: int) -> Results:
    from sushigo.coach.advice.measure import measure
    from sushigo.sim.jit import announce_compilation

    with announce_compilation():
        return measure(counts, names, games, positions, seed, lambda line: print(line, file=sys.stderr))


def _part_of(results: Results, names: list[str], counts: list[int], with_cards: bool) -> Results:
    return results._replace(
        advice={name: {count: results.advice[name][count] for count in counts} for name in names},
        cards={count: results.cards[count] for count in counts if with_cards},
    )


def _tables(results: Results) -> list[str]:
    tables = []
    if results.advice:
        rows = [
            f"{name:<22}{players:>7}{outcome.games:>9,}{outcome.following:>11.1%}{outcome.otherwise:>11.1%}"
            f"{100 * outcome.gain.value:>+8.1f} ± {100 * outcome.gain.margin:.1f}  {outcome.gain.verdict}"
            for name, outcomes in results.advice.items()
            for players, outcome in outcomes.items()
        ]
        title = "Games won on paired deals, with 95% intervals"
        header = f"{'Advice':<22}Players{'Deals':>9}  Following  Otherwise    Gain        Verdict"
        tables.append("\n".join([title, header, *rows]))
    for players, cards in results.cards.items():
        widest = max(turn.margin for turns in cards.values() for turn in turns)
        title = (
            f"Points that a card adds to the lead, {players} players (95% intervals within ± {widest:.1f})"
        )
        header = f"{'Turn':<12}" + "".join(f"{turn + 1:>6}" for turn in range(len(cards["pudding"])))
        rows = [f"{card:<12}" + "".join(f"{t.value:>6.1f}" for t in turns) for card, turns in cards.items()]
        tables.append("\n".join([title, header, *rows]))
    return tables
