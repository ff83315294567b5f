"""Telling a view as a game wrote it from one that was edited. The kernels take a view on trust."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sushigo.rules.actions import ACTION_CARDS, SPECIAL_ORDER, left_by
from sushigo.rules.cards import face, is_dessert, number_of
from sushigo.rules.game import Game
from sushigo.rules.position import Position, hand_size
from sushigo.rules.sheet import MOST_POINTS
from sushigo.rules.table import COPY
from sushigo.rules.view import View


def whole_view(data: Mapping[str, Any]) -> View | None:
    """The view, if it has every field and they all agree."""
    try:
        view = View.from_json(data)
        if not (_sizes_fit(view) and _cards_fit(view) and _actions_fit(view)):
            return None
        if view.phase == "pick":
            Position.of(view).view()
        again = Game.from_view(view, 0).view(view.seat)
    except (ArithmeticError, AttributeError, LookupError, StopIteration, TypeError, ValueError):
        return None  # a field is missing, or of the wrong shape
    return view if replace(again, waiting=view.waiting) == view else None


def _sizes_fit(view: View) -> bool:
    rules, revealed = view.rules, view.phase != "pick"
    numbers = [view.seat, view.round, view.turn, view.step, *view.scores]
    sizes = [hand_size(rules, view.round, view.turn, seat) - revealed for seat in range(rules.players)]
    return (
        all(type(number) is int and abs(number) <= MOST_POINTS for number in numbers)
        and 0 <= view.turn < rules.hand_size
        and sizes == [len(held.sure) + abs(held.unknown) for held in view.holds]
        and all(len(table) <= view.turn + 2 for table in view.laid)
        and {len(view.laid), len(view.desserts), len(view.scores), len(view.uramaki)} == {rules.places}
    )


def _cards_fit(view: View) -> bool:
    rules, box = view.rules, Counter(view.rules.box())
    tables = [laid for table in view.laid for laid in table]
    pieces = Counter([*view.in_deck, *view.unseen, *view.spent, *(laid.piece for laid in tables)])
    pieces.update(piece for held in view.holds for piece in held.sure)
    kept = [card for desserts in view.desserts for card in desserts]
    added = sum(map(rules.desserts_added, range(view.round + 1)))
    in_the_box = sum(is_dessert(face(piece)) for piece in box.elements()) - added
    out_of_play = in_the_box + len(kept) if rules.party else view.round * rules.places * rules.hand_size
    return (
        pieces.total() + out_of_play == box.total()
        and pieces.pop("fruit", 0) <= len(view.spare_fruit)
        and pieces + Counter(view.spare_fruit) <= box
        and all(card in rules.cards and is_dessert(card) for card in kept)
        and all(laid.card in (*rules.cards, *left_by(rules.kinds)) for laid in tables)
        and all(
            laid.piece == COPY or laid.card in (face(laid.piece), *left_by(rules.kinds)) for laid in tables
        )
        and all(laid.number in (0, *map(number_of, box)) and 0 <= laid.turn <= view.turn for laid in tables)
        and all(set(Counter(laid.pair for laid in table if laid.pair).values()) <= {2} for table in view.laid)
        and all(set(held.lacks) <= set(box) for held in view.holds)
    )


def _actions_fit(view: View) -> bool:
    laid = {(laid.number, seat, laid.card) for seat, table in enumerate(view.laid) for laid in table}
    if view.phase == "pick":
        return not (view.queue or view.asked)
    return (
        len(view.waiting) == 1
        and set(view.queue) <= laid
        and (view.phase in SPECIAL_ORDER.phases or view.phase in ACTION_CARDS[view.queue[0].card].phases)
        and view.asked in (None, *view.rules.cards, *view.rules.kinds)
    )
