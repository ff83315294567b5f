"""Where samples come from: self-play here or on a Ray cluster."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from random import Random

import numpy as np

from sushigo.arena.cluster import joined
from sushigo.net.forward import Net, new_work
from sushigo.net.sparse import aligned
from sushigo.rules import InputError, Rules
from sushigo.rules.menus import MENUS, player_range, surprise_menu
from sushigo.search.solver.solve import is_packed
from sushigo.sim.engine import start_all
from sushigo.sim.state import States, blank_state
from sushigo.train.endgame import SOLVED_CARDS
from sushigo.train.samples import MOST_A_GAME, SAMPLE, Hyperparameters, Samples
from sushigo.train.selfplay import new_scratch, play_games

Source = Callable[[Net, Hyperparameters, Sequence[int]], Samples]
"""Makes about `SHARD` samples for each seed."""

SHARD = 4096
_FEWEST_A_GAME = 40
_PARTY_PLAYERS = (2, 2, 2, 3, 3, 4, 4, 4, 4, 4, 5, 6, 7, 8)


@cache
def rules_of(family: str) -> list[Rules]:
    """The games that a family of nets learns from. One that is listed more often is played more often."""
    if family == "duel":
        return [Rules("base", 2)]
    if family == "table":
        plain = [Rules("base", players) for players in (3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5)]
        alternate = [Rules("base", players, ("alternate",)) for players in (3, 4, 5)]
        return [*plain, *alternate, *[Rules("base", 2, ("dummy",))] * 3]
    random = Random(0)
    printed = [
        Rules("party", players, menu=name)
        for name, menu in MENUS.items()
        for players in _PARTY_PLAYERS
        if players in player_range(menu.kinds)
    ]
    return printed * 16 + [Rules("party", n, menu=surprise_menu(n, random)) for n in _PARTY_PLAYERS * 100]


@cache
def _blank_games(family: str) -> States:
    return np.concatenate([blank_state(rules) for rules in rules_of(family)])


def local_self_play(family: str, threads: int = 1) -> Source:
    """Self-play in this process. Each call overwrites the samples of the last call but one."""
    solved = SOLVED_CARDS if family == "duel" and is_packed(rules_of(family)[0]) else 0
    rooms, own, pool = [np.zeros(0, SAMPLE)] * 2, threading.local(), ThreadPoolExecutor(threads)

    def fill(shard: Samples, seed: int, net: Net, hyper: Hyperparameters) -> None:
        if not hasattr(own, "room"):
            own.room = np.zeros(SHARD + MOST_A_GAME, SAMPLE)
        games = np.random.default_rng(seed).choice(_blank_games(family), SHARD // _FEWEST_A_GAME + 1)
        start_all(games, seed)
        play_games(net, games, hyper, new_work(), new_scratch(solved), own.room)
        shard.view(np.uint8)[:] = own.room[:SHARD].view(np.uint8)

    def play(net: Net, hyper: Hyperparameters, seeds: Sequence[int]) -> Samples:
        rooms.reverse()
        if len(rooms[0]) != len(seeds) * SHARD:
            rooms[0] = np.zeros(len(seeds) * SHARD, SAMPLE)
        list(pool.map(partial(fill, net=net, hyper=hyper), rooms[0].reshape(-1, SHARD), seeds))
        return rooms[0]

    return play


def _remote_shard(family: str, net: Net, hyper: Hyperparameters, seed: int) -> Samples:
    return local_self_play(family)(Net(*map(aligned, net)), hyper, [seed])


@contextmanager
def ray_self_play(family: str, address: str) -> Iterator[Source]:
    """Self-play with a task for each shard. The samples are those that one process would make."""
    with joined(address) as ray:
        task = ray.remote(num_cpus=1)(_remote_shard)

        def play(net: Net, hyper: Hyperparameters, seeds: Sequence[int]) -> Samples:
            shared = ray.put(net)
            shards = ray.get([task.remote(family, shared, hyper, seed) for seed in seeds])
            return np.concatenate(shards, dtype=SAMPLE)

        try:
            yield play
        except ray.exceptions.RayError as error:
            raise InputError(
                f"--ray {address}: the cluster failed ({type(error).__name__}); run again to resume"
            ) from None
