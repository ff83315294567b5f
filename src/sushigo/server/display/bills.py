"""Finished rounds, line by line."""

from collections.abc import Sequence
from typing import Any

from sushigo.i18n import _
from sushigo.rules import Line, Result, View
from sushigo.rules.cards import KINDS
from sushigo.rules.kind import Table
from sushigo.rules.scoring import Breakdown
from sushigo.rules.table import table_of
from sushigo.server.display.faces import picture


def bills(view: View, result: Result, past_tables: Sequence[Sequence[Table]]) -> list[dict[str, Any]]:
    """The round that has just ended; once the game is over, every round and then the desserts."""
    totals = list(result.head_start or [0] * view.rules.places)
    totals += [0] * (view.rules.places - len(totals))
    counts: list[dict[str, Any]] = []
    for number, (breakdown, tables) in enumerate(zip(result.round_lines, past_tables, strict=True)):
        title = _("The bill for round {round}").format(round=number + 1)
        onward = _("Deal round {round}").format(round=number + 2)
        counts.append(
            {"round": number, "title": title, "onward": onward, "seats": _seats(breakdown, tables, totals)}
        )
    if not view.over:
        return counts[-1:]
    if view.rules.dessert and result.dessert_lines is not None:
        counts[-1]["onward"] = _("On to dessert")
        seats = _seats(result.dessert_lines, [table_of(kept) for kept in view.desserts], totals)
        card = picture(view.rules.dessert)
        counts.append({"round": len(counts), "title": _("And now, dessert"), "card": card, "seats": seats})
    counts[-1]["onward"] = _("Who won?")
    return counts


def _seats(breakdown: Breakdown, tables: Sequence[Table], totals: list[int]) -> list[dict[str, Any]]:
    """Each seat's bill. Its points are added to `totals`."""
    seats = []
    for seat, (lines, table) in enumerate(zip(breakdown, tables, strict=True)):
        points = sum(line.points for line in lines)
        totals[seat] += points
        seats.append(
            {"lines": [_line(line, table) for line in lines], "points": points, "total": totals[seat]}
        )
    return seats


def _line(line: Line, table: Table) -> dict[str, Any]:
    text = str(line.why)
    return {"text": text[:1].upper() + text[1:], "points": line.points, "cards": _cards(line, table)}


def _cards(line: Line, table: Table) -> list[str]:
    """The pictures beside a line. Each nigiri on wasabi has a line of its own, which names it."""
    kind = KINDS[line.kind]
    held = kind.among(table)
    named = dict(line.why.values).get("name")
    if kind.id == "nigiri" and named:
        return ["wasabi", *(card.id for card in kind.cards if card.name == named)]
    return [laid.card for laid in held if not laid.pair] or [picture(kind.id)]
