"""Starting the simulator from what one seat knows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from sushigo.rules import View
from sushigo.rules.kind import Laid
from sushigo.rules.memory import Holding
from sushigo.sim import catalogue as cat
from sushigo.sim.bits import mask_of
from sushigo.sim.hidden import redeal
from sushigo.sim.rng import reseed
from sushigo.sim.state import COPY, MAX_SEATS, PICK, STAGE_OF, TAKEOUT, State, States, blank_state

_POINTS = (np.cumsum(cat.STEP, axis=1) - cat.STEP).tolist()


def from_view(view: View, seed: int) -> States:
    """An array of one game that agrees with all that the seat knows. Nobody has picked yet in its step."""
    states = blank_state(view.rules).copy()
    s = states[0]
    _set_clock(s, view)
    for seat, table in enumerate(view.laid):
        _set_table(s, seat, table, view)
    _set_hidden(s, view)
    _set_decisions(s, view)
    reseed(s, seed % 2**63)
    redeal(s, view.seat)
    return states


def with_true_hands(view: View, views: Sequence[View]) -> View:
    """A view in which every hand is known. The simulator still shows each seat only its own part."""
    holds, unseen, spare = [], list(view.unseen), list(view.spare_fruit)
    for seat, known in enumerate(view.holds):
        learned = list((Counter(views[seat].holds[seat].sure) - Counter(known.sure)).elements())
        holds.append(Holding((*known.sure, *learned)))
        for piece in learned:
            if piece not in unseen:
                spare.remove(piece)
            unseen.remove(piece if piece in unseen else "fruit")
    return replace(view, holds=tuple(holds), unseen=tuple(unseen), spare_fruit=tuple(spare))


def _set_clock(s: State, view: View) -> None:
    rules = view.rules
    controller = rules.controller(view.round, view.turn)
    s["round"], s["turn"], s["step"], s["over"] = view.round, view.turn, view.step, view.over
    s["left"], s["direction"] = rules.hand_size - view.turn, rules.direction(view.round)
    s["controller"] = -1 if controller is None else controller
    s["scores"][: len(view.scores)] = view.scores
    s["places_taken"] = sum(map(len, view.uramaki))


def _set_table(s: State, seat: int, table: Sequence[Laid], view: View) -> None:
    cards = [cat.INDEX[laid.card] for laid in table]
    links = [_partner(table, slot) for slot in range(len(table))]
    s["face"][seat, : len(table)] = cards
    s["link"][seat, : len(table)] = links
    s["piece"][seat, : len(table)] = _pieces(laid.piece for laid in table)
    s["number"][seat, : len(table)] = [laid.number for laid in table]
    s["laid"][seat], s["earlier"][seat] = len(table), sum(laid.turn < view.turn for laid in table)
    s["soups"] += cards[s["earlier"][seat] :].count(cat.MISO)
    s["tables"][seat], s["desserts"][seat] = _counts(cards), _counts(_pieces(view.desserts[seat]))
    s["dessert_cards"][seat] = len(view.desserts[seat])
    s["icons"][seat] = cat.ICONS[cards].sum()
    s["bare"][seat] = sum(laid.card == "wasabi" and not laid.pair for laid in table)
    dipped = sum(int(cat.NIGIRI[card]) for card, link in zip(cards, links, strict=True) if link >= 0)
    ladders = sum(_POINTS[card][count] for card, count in Counter(cards).items())
    s["points"][seat] = ladders + cat.WASABI_EXTRA * dipped + sum(view.uramaki[seat])


def _partner(table: Sequence[Laid], slot: int) -> int:
    pair = table[slot].pair
    return next(at for at, laid in enumerate(table) if laid.pair == pair and at != slot) if pair else -1


def _set_hidden(s: State, view: View) -> None:
    sure = [piece for holding in view.holds for piece in holding.sure]
    in_deck = list((Counter(view.in_deck) - Counter(view.drawn)).elements())
    pool, spare = _pieces([*sure, *in_deck, *view.unseen]), _pieces(view.spare_fruit)
    for name, pieces in (("pool", pool), ("spare", spare), ("spent", _pieces(view.spent))):
        s[name][: len(pieces)], s[f"{name}_size"] = pieces, len(pieces)
    for seat, holding in enumerate(view.holds):
        s["hand_of"][seat], s["sure"][seat] = seat, len(holding.sure)
        s["hand_size"][seat] = len(holding.sure) + holding.unknown
        s["lacks"][seat] = mask_of(_pieces(holding.lacks))
    s["sure"][MAX_SEATS] = len(in_deck)
    s["drawn"][: len(view.drawn)] = _pieces(view.drawn)
    s["unplayed"][1:] = _counts(cat.FACE[[*pool, *spare, *_pieces(view.drawn)]].tolist())[1:]


def _set_decisions(s: State, view: View) -> None:
    if view.phase == "pick":
        s["stage"][: view.rules.players], s["waiting"] = PICK, (1 << view.rules.players) - 1
    if view.phase in ("pick", "over"):
        return
    (seat,), queue, stage = view.waiting, list(view.queue), STAGE_OF[view.phase]
    s["stage"][seat], s["waiting"], s["resolving"], s["actor"] = stage, 1 << seat, 1, view.actor
    s["asked"] = cat.INDEX[view.asked or "pass"]
    if stage != COPY:
        s["acting"] = queue.pop(0).number
    for action in queue:
        s["queued"] |= 1 << action.number
        s["queue"][action.number] |= 1 << action.seat
    if stage == TAKEOUT:
        s["cursor"] = next(slot for slot, laid in enumerate(view.laid[seat]) if laid.card != "turned")


def _pieces(names: Iterable[str]) -> list[int]:
    return [cat.PIECE[name] for name in names]


def _counts(cards: list[int]) -> list[int]:
    counts = [0] * cat.WIDTH
    for card in cards:
        counts[card] += 1
    return counts
