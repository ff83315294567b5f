"""Thinking once in each way that the site does, to find the kernels that must be compiled beforehand."""

from collections.abc import Callable
from typing import Any
from unittest.mock import patch

from sushigo import bots
from sushigo.coach.hints import hint
from sushigo.rules import Game, Rules
from sushigo.search.analysis import prepare
from sushigo.search.leads import final_leads
from sushigo.sim.jit import Dispatcher

_GAMES = (Rules("base", 2), Rules("party", 2, menu="dinner-for-two"), Rules("party", 4, menu="master"))


def rehearse(note: Callable[[Any, tuple[Any, ...], Any], object]) -> None:
    """Tell `note` of each call from Python: the kernel, its arguments, and Numba's `CompileResult`."""

    def call(dispatcher: Any, *arguments: Any) -> Any:
        types = tuple(map(dispatcher.typeof_pyval, arguments))
        compiled = dispatcher.compile(types)
        note(dispatcher, arguments, dispatcher.overloads[types])
        return compiled(*arguments)

    with patch.object(Dispatcher, "__call__", call):
        for rules in _GAMES:
            prepare(rules)
            game, bot = Game(rules, seed=0), bots.make("hard", seed=0)
            while not game.over:
                view = game.view(seat := min(game.waiting))
                if view.turn + 4 > rules.hand_size or view.step == 0:
                    hint(view, work=100, shown=2, levels=["easy"] * rules.players)
                    final_leads(view, 0, 100)
                game.play(seat, bot.choose(view))
