"""What the last step did, in words and in cards turned face up."""

from collections.abc import Sequence
from typing import Any

from sushigo.rules import View
from sushigo.rules.events import Event
from sushigo.server.display.faces import picture

_LAYS_A_CARD = ("played", "chopsticks", "gave", "menu")
_ROUTINE = ("played",)
_PICTURES = {
    "asked": "spoon",
    "lacked": "spoon",
    "gave": "spoon",
    "spoon-lost": "spoon",
    "chopsticks": "chopsticks",
    "menu": "menu",
    "copied": "special-order",
    "no-copy": "special-order",
    "turned": "takeout",
    "kept": "takeout",
}


def news(view: View, names: Sequence[str]) -> dict[str, Any]:
    """`events` are the last step's. `news` is the surprises of that step's whole turn, so none flashes by."""
    latest = [event for event in view.events if event.step == view.step - 1]
    turns = {(event.round, event.turn) for event in latest}
    surprises = [e for e in view.events if (e.round, e.turn) in turns and e.kind not in _ROUTINE]
    revealed: list[list[str]] = [[] for _name in names]
    for event in latest:
        if event.kind in _LAYS_A_CARD:
            revealed[event.seat] += event.cards
    return {
        "events": [_told(event, names) for event in latest],
        "news": [_told(event, names) for event in surprises],
        "revealed": revealed,
    }


def _told(event: Event, names: Sequence[str]) -> dict[str, Any]:
    card = _PICTURES.get(event.kind) or picture(event.cards[0] if event.cards else event.kind)
    return {"text": event.describe(names), "card": card, "notable": event.kind not in _ROUTINE}
