"""A review, drawn with Rich."""

from collections.abc import Mapping
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sushigo.cli.dispatch import printable
from sushigo.cli.terminal.coaching import STYLES
from sushigo.coach.accuracy import RIGHT
from sushigo.coach.choice import percent
from sushigo.coach.habits import HABITS

Json = Mapping[str, Any]

_BAR = 10  # characters for a certain win


def print_review(console: Console, review: Json, name: str, reasons: Mapping[int, Json]) -> None:
    """`reasons` explains the move played at each of the review's moments."""
    table = Table("Turn", "Winning chance", "Pick", "Grade", "Better", box=box.SIMPLE_HEAD, pad_edge=False)
    for pick in review["picks"]:
        chance = pick["win_chance"] if pick["table_chance"] is None else pick["table_chance"]
        table.add_row(
            f"{pick['round'] + 1}.{pick['turn'] + 1}",
            f"{percent(chance):3}% {'█' * round(chance * _BAR)}",
            pick["played"]["name"],
            Text(pick["verdict"], STYLES.get(pick["verdict"], "")),
            "" if pick["verdict"] in RIGHT else f"{pick['better']['name']} (+{_cost(pick)})",
        )
    outcome = {0: "lost", 1: "won"}.get(review["end"], "shared the win")
    points = review["totals"][review["seat"]]
    console.print(Text(f"{printable(name)} {outcome}, with {points} points.", "bold"))
    console.print(table)
    console.print(Text(printable(review["assumes"])))
    console.print(
        "Grades go by the winning chance among strong players, and by points once the result is settled."
    )
    console.print(
        f"\n[bold]Accuracy: {int(review['accuracy'] + 0.5)} of 100.[/] Picking blindly scores about 50."
    )
    console.print(
        f"Luck: {review['luck'] / len(review['picks']):+.1%} a pick, from the deals and the others' picks."
    )
    console.print("\n[bold]The moments that mattered")
    for index, reason in reasons.items():
        pick = review["picks"][index]
        story = (
            "was right"
            if pick["verdict"] in RIGHT
            else f"cost {_cost(pick)}; better was {pick['better']['name']}"
        )
        where = f"Round {pick['round'] + 1}, turn {pick['turn'] + 1}"
        lesson = HABITS[pick["habit"]].lesson if pick["habit"] else reason["theme"]
        words = printable(f"{where}: {pick['played']['name']} {story}. {reason['text']} ")
        console.print(Text.assemble(words, (f"Lesson: /learn/lesson/{lesson}", "dim")))


def _cost(pick: Json) -> str:
    """In winning chance or in points, whichever made the grade."""
    if 2 * pick["played"]["loss"] >= pick["cost"]:
        return f"{percent(pick['win_chance']) - percent(pick['played']['win_chance'])}%"
    return f"{pick['points_lost']:.1f} points"
