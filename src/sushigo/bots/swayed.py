"""The net's pick, for a character that thinks too well of some cards."""

from collections.abc import Mapping

from sushigo.net.forward import net_action, new_work
from sushigo.net.weights import net_for
from sushigo.rules import Move, View
from sushigo.sim.catalogue import NAMES
from sushigo.sim.engine import step
from sushigo.sim.moves import action_paths
from sushigo.sim.views import from_view


def swayed_move(view: View, fancies: Mapping[str, float], seed: int) -> Move:
    """`fancies` adds points to the net's worths of the move's first card."""
    net, paths, work = net_for(view.rules, None), action_paths(view), new_work()
    s = from_view(view, seed)[0]
    net_action(net, s, view.seat, work, 0.0)  # for the worths that it leaves in `work`
    firsts = sorted({path[0] for path in paths})
    path: tuple[int, ...] = (max(firsts, key=lambda first: work.worth[first] + fancies.get(NAMES[first], 0)),)
    while path not in paths:
        step(s, view.seat, path[-1])
        path += (net_action(net, s, view.seat, work, 0.0),)
    return paths[path]
