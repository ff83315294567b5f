"""What the last step did, in words and in cards turned face up."""

from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import Any

from sushigo.i18n import _
from sushigo.rules import View
from sushigo.rules.cards import name_of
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
        "events": _story(latest, names),
        "news": _story(surprises, names),
        "revealed": revealed,
    }


def _story(events: Sequence[Event], names: Sequence[str]) -> list[dict[str, Any]]:
    """A spoon may pass several players who lack its card: they share one line, or none if all do."""
    story = []
    runs = [list(run) for _kind, run in groupby(events, key=lambda event: event.kind)]
    for alike, following in zip_longest(runs, runs[1:], fillvalue=list[Event]()):
        kind = alike[0].kind
        if kind == "lacked" and following and following[0].kind == "spoon-lost":
            continue
        told = [_told(event, names) for event in alike]
        if kind == "lacked" and len(alike) > 1:
            who, card = ", ".join(names[event.seat] for event in alike), name_of(alike[0].cards[0])
            told = [{**told[0], "text": _("No {card} from {names}.").format(card=card, names=who)}]
        story += told
    return story


def _told(event: Event, names: Sequence[str]) -> dict[str, Any]:
    card = _PICTURES.get(event.kind) or picture(event.cards[0] if event.cards else event.kind)
    return {"text": event.describe(names), "card": card, "notable": event.kind not in _ROUTINE}
