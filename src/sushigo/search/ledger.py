"""Play-outs that keep account: where each seat's points come from, and what it does with its cards.

Every seat follows the net from what it alone can see, to the end of the round. Later rounds are dealt afresh
whatever is picked now, so only desserts carry over. Before the last round the net says what they will bring.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sushigo.net.forward import Net, Work, evaluate, net_action
from sushigo.rules.cards import CARDS, KINDS, kind_of
from sushigo.search.paths import Paths, follow
from sushigo.search.position import Position
from sushigo.sim import catalogue as cat
from sushigo.sim.bits import lowest_bit
from sushigo.sim.engine import step
from sushigo.sim.hidden import redeal
from sushigo.sim.jit import helper, kernel
from sushigo.sim.rng import reseed
from sushigo.sim.scoring import laying_gain, score_desserts, score_soy, table_points
from sushigo.sim.state import ASK, EXTRA, PICK, SECOND, State, States, copy_state

SOURCES = tuple(KINDS)
"""What points can come from. Wasabi has what it adds to a nigiri."""

# fmt: off
ACCOUNT = np.dtype([
    ("points", np.float32, len(SOURCES)),  # the round's and the desserts', by source
    ("cards", np.int8, cat.WIDTH),  # on the table at the round's end, with the desserts of earlier rounds
    ("dipped", np.int8, 4),  # the nigiri on wasabi, by their printed points
    # The first use of a utensil: the turn, the card picked, and the one taken too or asked for.
    ("utensil", np.int8), ("turn", np.int8), ("picked", np.int8), ("extra", np.int8),
], align=True)
# fmt: on
Accounts = NDArray[Any]
"""Records of `ACCOUNT`, the last axis by seat."""

_SOURCE_OF = np.array([SOURCES.index(kind_of(n).id) if n in CARDS else 0 for n in cat.NAMES], np.int8)
_ROLLS = np.array([SOURCES.index(roll) for roll in cat.ROLLS], np.int8)
_WASABI, _SOY, _ONIGIRI, _FRUIT = map(SOURCES.index, ("wasabi", "soy", "onigiri", "fruit"))
_OWN_TEMPERATURE, _OTHERS_TEMPERATURE = 0.1, 0.35  # in points


def accounts_of(position: Position, move: int, deals: int) -> Accounts:
    """By deal and seat, for the legal move of this number. Every move meets the same deals and luck."""
    out = np.zeros((deals, position.view.rules.places), ACCOUNT)
    paths, seed = position.own.paths[[move]], position.seed % (1 << 40) << 12
    scratch = np.zeros(len(position.pair[0]["scores"]), np.int16)
    _keep_accounts(position.net, position.pair, position.view.seat, paths, seed, position.work, scratch, out)
    return out


def points_from(accounts: Accounts, kinds: Sequence[str]) -> NDArray[np.float64]:
    """With a last axis for these kinds."""
    points: NDArray[np.float64] = accounts["points"][..., list(map(SOURCES.index, kinds))].astype(np.float64)
    return points


@kernel
def _keep_accounts(
    net: Net, pair: States, seat: int, paths: Paths, seed: int, work: Work, scratch: Accounts, out: Accounts
) -> None:
    s = pair[1]
    for deal in range(len(out)):
        copy_state(s, pair[0])
        reseed(s, seed + deal)
        redeal(s, seat)
        follow(s, seat, paths[0])
        while s.waiting:
            mover = lowest_bit(s.waiting)
            if s.stage[mover] == PICK:  # the same luck for the same seat and turn, whatever came before
                reseed(s, (seed + deal << 8) + 8 * s.turn + mover)
            action = net_action(
                net, s, mover, work, _OWN_TEMPERATURE if mover == seat else _OTHERS_TEMPERATURE
            )
            _note_utensil(s, mover, action, out[deal, mover])
            step(s, mover, action)
        _close(net, s, pair[0], seat, work, scratch, out[deal])


@helper
def _note_utensil(s: State, seat: int, action: int, account: Any) -> None:
    stage = s.stage[seat]
    if action != cat.PASS and not account.utensil and (stage == SECOND or stage == EXTRA or stage == ASK):  # noqa: SIM109
        account.utensil = cat.SPOON if stage == ASK else cat.CHOPSTICKS
        account.turn, account.picked, account.extra = s.turn, s.picked[seat], action


@helper
def _close(net: Net, s: State, start: State, seat: int, work: Work, scratch: Accounts, out: Accounts) -> None:
    """Itemise a round that has just been scored. This spoils the state."""
    roll = _ROLLS[s.roll]
    dessert = _FRUIT if s.dessert == cat.BLANK else _SOURCE_OF[s.dessert]
    for other in range(s.seats):
        out[other].points[roll] = s.scores[other] - start.scores[other]  # less all else, below
        s.scores[other] = 0
    if s.over:
        score_desserts(s)
    else:
        evaluate(net, s, seat, work)  # with the scores level, so that it judges the desserts alone
    for other in range(s.seats):
        _lay_again(s, other, out[other])
        scratch[other] = 0
    score_soy(s, scratch)
    for other in range(s.seats):
        points, shapes = out[other].points, table_points(s, other)
        for card in (cat.EDAMAME, cat.TEA):
            scored = s.tables[other, card] * laying_gain(s, other, card)
            points[_SOURCE_OF[card]] = scored
            shapes -= scored
        points[_ONIGIRI], points[_SOY] = shapes, scratch[other]
        for source in range(len(points)):
            points[roll] -= points[source] * (source != roll)
        points[roll] -= s.scores[other]
        points[dessert] = s.scores[other] if s.over or other == s.players else work.points[other]


@helper
def _lay_again(s: State, seat: int, account: Any) -> None:
    """The end of a round clears a table's totals, but leaves its cards in their slots."""
    for card in range(cat.WIDTH):
        account.cards[card] = s.desserts[seat, card]
    for slot in range(len(s.face[seat])):
        card = s.face[seat, slot]
        if card:
            account.points[_SOURCE_OF[card]] += cat.STEP[card, s.tables[seat, card]]
            account.cards[card] += not cat.DESSERT[card]
            s.tables[seat, card] += 1
            if cat.NIGIRI[card] and s.link[seat, slot] >= 0:
                account.points[_WASABI] += cat.WASABI_EXTRA * cat.NIGIRI[card]
                account.dipped[cat.NIGIRI[card]] += 1
