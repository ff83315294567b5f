"""Hints, drawn with Rich."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from sushigo.cli.dispatch import printable
from sushigo.coach.choice import different, percent

if TYPE_CHECKING:
    from sushigo.coach.hints import Hint

STYLES = {
    "best": "green",
    "close": "green",
    "inaccuracy": "yellow",
    "mistake": "dark_orange",
    "blunder": "red",
}


def hint_table(hint: "Hint", shown: int) -> Group:
    """The first moves with their reasons, and then the detail of the best one's."""
    notes = ["Solved exactly." if hint.exact else "The chances are estimates.", hint.assumes]
    notes += ["The first picks are too close to call."] * hint.too_close
    notes += ["The result is all but settled, so this goes by points."] * hint.by_points
    table = Table("Move", "Wins", "Why", box=box.SIMPLE_HEAD, caption=" ".join(notes), caption_justify="left")
    for choice in different(hint.moves)[:shown]:
        name = Text(choice.name, STYLES.get(choice.grade, ""))
        table.add_row(name, f"{percent(choice.win_chance)}%", Text(printable(choice.why)))
    best = hint.moves[0]
    return Group(
        *filter(None, [hint.outlook]),
        table,
        *(Text(printable(line)) for line in _detail(best.name, best.reason)),
    )


def _detail(name: str, reason: Mapping[str, Any] | None) -> Iterator[str]:
    if not reason or not (reason["parts"] or reason["lines"]):
        return
    yield from ("", f"{name}, compared with {reason['against']}:")
    for part in reason["parts"]:
        yield f"  {part['worth']:+5.1f}  {part['label']} {part['points']:+.1f}"
    yield f"  {reason['rest']:+5.1f}  everything else"
    yield f"  {reason['points']:+5.1f}  to your lead, in all"
    yield from reason["plans"]
    for line in reason["lines"]:
        yield from ("", f"After {line['name']}: {line['result']}")
        for turn in line["turns"]:
            plays = (
                f"{seat['name']}: {', then '.join(seat['does'])}"
                for seat in turn["seats"][::-1]
                if seat["does"]
            )
            yield f"  Turn {turn['turn'] + 1}. {'; '.join(plays)}"
