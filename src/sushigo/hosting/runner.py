"""Where slow work is done, so that the event loop is free for the tables."""

from collections.abc import Callable
from typing import Literal, Protocol, TypeVar

T = TypeVar("T")
Lane = Literal["bots", "hints", "reviews", "compiling", "idle"]
"""Work in one lane should not wait for that in another. Nobody waits for `idle`."""


class Runner(Protocol):
    """A host must write `run`. The rest will do as they are for one that has no compiler and no threads."""

    async def run(self, function: Callable[..., T], *arguments: object, lane: Lane = "hints") -> T:
        """Call a top-level function in another Python, in the current language. All is pickled."""

    async def search(self, function: Callable[..., T], *arguments: object, lane: Lane = "hints") -> T:
        """As `run`, for a function that may first have to compile kernels."""
        return await self.run(function, *arguments, lane=lane)

    async def warm_up(self, function: Callable[..., object], *arguments: object, lane: Lane) -> None:
        """Have a lane compile or load all that this call uses."""
        await self.run(function, *arguments, lane=lane)

    async def offload(self, function: Callable[..., T], *arguments: object) -> T:
        """Call any function in this Python, on a thread if there is one. It may change its arguments."""
        return function(*arguments)

    def close(self) -> None:
        return
