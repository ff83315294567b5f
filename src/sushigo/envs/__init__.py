"""Environments for reinforcement learning. `BatchEnv` needs no extra; the others name the one they need.

OpenSpiel's games are registered by `import sushigo.envs.openspiel`.
"""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from sushigo.envs.batch import BatchEnv
from sushigo.envs.encoding import ACTION_NAMES, describe, observation_fields
from sushigo.envs.policy import PolicyBot
from sushigo.rules import Rules

if TYPE_CHECKING:
    from sushigo.envs.zoo import SushiGoAEC, SushiGoParallel

__all__ = ["ACTION_NAMES", "BatchEnv", "PolicyBot", "describe", "env", "observation_fields", "parallel_env"]


def parallel_env(rules: Rules | None = None, **options: Any) -> "SushiGoParallel":
    """PettingZoo's Parallel form.

    The options are `edition`, `players`, `variants` and `menu` (or `rules` for all four), `reward`,
    `on_illegal` and `render_mode`.
    """
    from sushigo.envs.zoo import SushiGoParallel

    return SushiGoParallel(rules, **options)


def env(rules: Rules | None = None, **options: Any) -> "SushiGoAEC":
    """PettingZoo's AEC form, with `parallel_env`'s options. No seat sees a pick before the reveal."""
    from sushigo.envs.zoo import SushiGoAEC

    return SushiGoAEC(parallel_env(rules, **options))


with suppress(ModuleNotFoundError):
    import gymnasium

    gymnasium.register(
        "SushiGo-v0", "sushigo.envs.gym:SushiGoEnv", vector_entry_point="sushigo.envs.gym:make_vector"
    )
