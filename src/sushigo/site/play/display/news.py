"""What has happened, in words, and the cards that the last step turned face up."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, zip_longest

from sushigo.i18n import _, language
from sushigo.rules import View
from sushigo.rules.cards import name_of
from sushigo.rules.events import Event
from sushigo.site.core.faces import picture
from sushigo.site.play.schema import News, Told

LOG_LINES = 80
_LAYS_A_CARD = ("played", "chopsticks", "gave", "menu")
_CALLS = ("chopsticks", "asked")
_ROUTINE = ("played",)
_PICTURES = {
    "asked": "spoon",
    "lacked": "spoon",
    "gave": "spoon",
    "spoon-lost": "spoon",
    "chopsticks": "chopsticks",
    "menu": "menu",
    "copied": "special-order",
    "copied-plain": "special-order",
    "no-copy": "special-order",
    "turned": "takeout",
    "kept": "takeout",
}


def news(view: View, names: Sequence[str]) -> News:
    """`events` are the last step's. `news` is the surprises of that step's whole turn, so none flashes by.

    Those of a round's last turn are in its breakdown instead.
    """
    latest = [event for event in view.events if event.step == view.step - 1]
    turns = {(view.round, event.turn) for event in latest if event.round == view.round and not view.over}
    return {
        "events": _story(latest, names),
        "news": surprises([e for e in view.events if (e.round, e.turn) in turns], names),
        "revealed": revealed(latest, len(names)),
        "calls": [event.seat for event in latest if event.kind in _CALLS],
        "upset": [seat for event in latest for seat in _upset_by(event)],
    }


def revealed(events: Sequence[Event], places: int) -> list[list[str]]:
    """The cards that these events laid at each place."""
    laid = [event for event in events if event.kind in _LAYS_A_CARD]
    return [[card for event in laid if event.seat == seat for card in event.cards] for seat in range(places)]


def _upset_by(event: Event) -> Sequence[int]:
    if event.kind in ("miso", "gave"):
        return event.others
    return [event.seat] if event.kind in ("spoon-lost", "no-copy") else []


def surprises(events: Sequence[Event], names: Sequence[str]) -> list[Told]:
    """The story of those events that are out of the ordinary."""
    return _story([event for event in events if event.kind not in _ROUTINE], names)


def log(events: Sequence[Event], names: Sequence[str]) -> list[Told]:
    """The latest lines of a game's story. The first of each round after the first names it, as `begins`."""
    lines: list[Told] = []
    for (round, turn), some in groupby(events, key=lambda event: (event.round, event.turn)):
        first, *rest = _turn_story(tuple(some), tuple(names), language())
        if round and not turn:
            first = {**first, "begins": _("Round {n}").format(n=round + 1)}
        lines += [first, *rest]
    return lines[-LOG_LINES:]


@lru_cache(maxsize=4096)
def _turn_story(events: tuple[Event, ...], names: tuple[str, ...], _language: str) -> list[Told]:
    """Every step tells the earlier turns again."""
    return _story(events, names)


def _story(events: Sequence[Event], names: Sequence[str]) -> list[Told]:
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


def _told(event: Event, names: Sequence[str]) -> Told:
    card = _PICTURES.get(event.kind) or picture(event.cards[0] if event.cards else event.kind)
    return {"text": event.describe(names), "card": card, "notable": event.kind not in _ROUTINE}
