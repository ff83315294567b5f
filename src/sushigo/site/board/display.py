"""What the page is sent about a board: the keys for writing it, or its lines and the place that is open."""

from dataclasses import replace
from typing import Any

from sushigo.coach.naming import capitalised, cards_in, move_name
from sushigo.i18n import _
from sushigo.rules import Move, View, lines
from sushigo.rules.actions import left_by
from sushigo.rules.box import Impossible
from sushigo.rules.cards import is_dessert, name_of
from sushigo.rules.kinds.rolls import URAMAKI_PLACES
from sushigo.rules.position import LEAVING, Position, hand_size
from sushigo.scorekeeper.positions import assumptions
from sushigo.site.board.board import Board
from sushigo.site.core.faces import picture
from sushigo.site.play.display.decisions import meanwhile
from sushigo.site.play.display.position import position as still

_PLAIN_TO_SEE = ("played", "chopsticks", "asked", "menu", "copied", "copied-plain", "turned", "kept", "gave")
"""Events that only repeat a step's moves."""


def shown(board: Board) -> dict[str, Any]:
    """A position that cannot be goes back to being written, with its `problem`."""
    written = board.written()
    answer: dict[str, Any] = {"keys": _keys(written), "names": names(written), "problem": None}
    try:
        views = [] if board.editing else board.views()
    except Impossible as error:
        board, views = Board(position=board.position, editing=True), []
        answer["problem"] = {"text": f"{capitalised(str(error))}.", "field": error.field, "seat": error.seat}
    if views:
        answer["nodes"] = [_node(board, views, node) for node in range(len(views))]
        answer["here"] = _here(views[board.at], views[board.steps[board.at - 1][0] if board.at else 0])
        answer["notes"] = list(assumptions(written, views[0]))
    return {**answer, "board": {**board.model_dump(), "position": _in_full(written)}, "link": board.link()}


def names(game: Position | View) -> list[str]:
    seats = [_("Seat {n}").format(n=seat + 1) for seat in range(game.rules.players)]
    seats[game.seat] = _("Seat {n} (you)").format(n=game.seat + 1)
    return [*seats, _("Dummy")][: game.rules.places]


def tables(view: View) -> dict[str, Any]:
    return still(view, names(view))


def _in_full(position: Position) -> dict[str, Any]:
    return {**vars(position), "rules": position.rules.to_json()}


def _keys(position: Position) -> dict[str, Any]:
    """`sizes` has the size of each hand at each turn, and `next` is the seat that gets the player's hand."""
    rules, seats = position.rules, range(position.rules.players)
    way = rules.direction(position.round)
    return {
        "cards": rules.cards,
        "on_tables": [*rules.cards, *left_by(rules.kinds)],
        "desserts": list(filter(is_dessert, rules.cards)),
        "places": URAMAKI_PLACES if "uramaki" in rules.kinds else (),
        "leaving": any(kind in LEAVING for kind in rules.kinds),
        "rounds": rules.rounds,
        "sizes": [
            [hand_size(rules, position.round, turn, s) for s in seats] for turn in range(rules.hand_size)
        ],
        "next": (position.seat + way) % rules.players,
        "before": (position.seat - way) % rules.players,
    }


def _node(board: Board, views: list[View], node: int) -> dict[str, Any]:
    view = views[node]
    place = {"round": view.round, "turn": view.turn, "over": view.over}
    if not node:
        return {**place, "parent": None, "guessed": False, "picks": []}
    parent, step, guessed = board.steps[node - 1]
    before = views[parent]
    if (asked := lines.question(before)) == "moves":
        picks = [_pick(before, seat, move) for seat, move in zip(before.waiting, step, strict=True)]
    else:
        what = _("Got a hand") if asked == "hand" else _("Drew from the deck")
        picks = [{"seat": view.seat, "name": what, "cards": [], "move": step[0]}]
    return {**place, "parent": parent, "guessed": guessed, "picks": picks}


def _pick(view: View, seat: int, move: Move) -> dict[str, Any]:
    if not move[-1].startswith(lines.FROM):
        theirs = replace(view, seat=seat)
        cards = list(map(picture, cards_in(theirs, move)))
        return {"seat": seat, "move": move, "name": move_name(theirs, move), "cards": cards}
    giver, card = lines.ending(move[-1])
    if giver is None:
        name = _("Nobody has one")
    else:
        name = _("{card} from {name}") if card else _("From {name}")
        name = name.format(card=card and name_of(card), name=names(view)[giver])
    if not move[:-1]:
        return {"seat": seat, "move": move, "name": name, "cards": [card] if card else []}
    asked = _pick(view, seat, move[:-1])
    return {**asked, "move": move, "name": f"{asked['name']}: {name}"}


def _news(view: View, before: View) -> list[str]:
    """What the last step brought about, and whose action is under way."""
    seats, events = names(view), [event for event in view.events if event.step >= before.step]
    news = [event.describe(seats) for event in events if event.kind not in _PLAIN_TO_SEE]
    if view.over or view.round > before.round:
        gains = zip(seats, before.scores, view.scores, strict=True)
        points = ", ".join(f"{name} {new - old:+}" for name, old, new in gains)
        scored = _("The last round and the desserts: {points}.") if view.over else _("Round {n}: {points}.")
        news.append(scored.format(n=view.round, points=points))
    return [*news, *filter(None, [meanwhile(view, seats)])]


def _here(view: View, before: View) -> dict[str, Any]:
    asked = lines.question(view)
    moves = lines.options(view) if asked == "moves" else {}
    return {
        "asks": asked,
        "wanted": lines.cards_wanted(view),
        "advice": len(view.legal) > 0,
        "tables": tables(view),
        "news": _news(view, before),
        "winners": view.winners,
        "written": _in_full(Position.of(view)) if view.phase == "pick" else None,
        "waiting": [
            {
                "seat": seat,
                "hidden": view.known_hands[seat] is None and view.phase in lines.FROM_HAND,
                "moves": legal,
                "words": {word: _pick(view, seat, (word,)) for word in {w for move in legal for w in move}},
            }
            for seat, legal in moves.items()
        ],
    }
