"""Tells a table's listeners what changed. Each has its own outbox, so a slow one holds up nobody."""

import asyncio
import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from sushigo.i18n import language, speaking
from sushigo.site.core.encoding import encode
from sushigo.site.core.throttle import Throttle
from sushigo.site.play import messages
from sushigo.site.play.schema import Reaction
from sushigo.tables.autoplayer import Autoplayer
from sushigo.tables.setup import Caller
from sushigo.tables.table import Change, Table

_log = logging.getLogger(__name__)


class Listener:
    """A program's socket, which is sent its seat's view."""

    def __init__(self, caller: Caller, most_unsent: int) -> None:
        self.caller = caller
        self.watching = False
        """A big screen: it shows no hand, and is no sign that its device's owner is there."""
        self.outbox: asyncio.Queue[str] = asyncio.Queue(most_unsent)
        self.dismissed: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        """Set to a WebSocket close code when the socket should close."""
        self._last = ""

    def send(self, text: str) -> None:
        if self.outbox.full():
            self.dismiss(1013)  # it can connect again, and then starts from the present
        elif not self.dismissed.done():
            self.outbox.put_nowait(text)

    def dismiss(self, close_code: int) -> None:
        if not self.dismissed.done():
            self.dismissed.set_result(close_code)

    def hear(self, room: "Room", change: Change) -> None:
        seat = self._seat(room.table)
        if seat is None:
            self.dismiss(1008)
        elif (text := messages.seat_view(room.table, seat)) != self._last:
            self._last = text
            self.send(text)

    def _seat(self, table: Table) -> int | None:
        mine = table.setup.seats_of(self.caller)
        return self.caller.seat if self.caller.seat in mine else next(iter(mine), None)


class PageListener(Listener):
    """A page's socket. A message has only the parts that changed, and the page merges them."""

    def __init__(self, caller: Caller, most_unsent: int, link: str, *, watching: bool) -> None:
        super().__init__(caller, most_unsent)
        self._link, self.watching, self._language = link, watching, language()
        self._pick: Sequence[str] | None = None

    def hear(self, room: "Room", change: Change) -> None:
        table = room.table
        mine = table.setup.seats_of(self.caller)
        if len(mine) > 1 and self._turn_is_over(table, change):
            self.caller, change = replace(self.caller, seat=None), Change.TABLE
        mine = [] if self.watching else mine
        # A device that several people share sees no hand until it says whose.
        seat = mine[0] if len(mine) == 1 else self.caller.seat if self.caller.seat in mine else None
        if change is Change.PICK:  # most messages, and they have no words
            about, view = messages.progress(table, room.autoplayer, mine, seat), ""
        else:
            with speaking(self._language):
                if change is Change.STEP:
                    about = messages.progress(table, room.autoplayer, mine, seat)
                else:
                    caller = Caller() if self.watching else self.caller
                    about = messages.describe(table, room.autoplayer, caller, seat, self._link)
                view = "" if change is Change.PRESENCE else "," + messages.page_view(table, seat)
        self._pick = about["pick"]
        self.send(f'{{"table":{encode(about)}{view}}}')

    def _turn_is_over(self, table: Table, change: Change) -> bool:
        """On a shared device, a hand leaves the screen as soon as its owner has moved."""
        seat = self.caller.seat
        if seat is None:
            return False
        return change is Change.STEP or (change is Change.PICK and table.picks.get(seat) != self._pick)


class Room:
    """A table with its autoplayer and its listeners."""

    def __init__(self, table: Table, autoplayer: Autoplayer) -> None:
        self.table, self.autoplayer = table, autoplayer
        self.listeners: set[Listener] = set()
        self.reactions = Throttle(per_second=1 / 3, burst=4)
        self.nudges = Throttle(per_second=1 / 30, burst=1)
        self._announced = self._presence_now()
        table.observers.append(self._broadcast)

    @property
    def is_idle(self) -> bool:
        return not (self.listeners or self.table.lock.locked() or self.autoplayer.busy)

    def is_host(self, caller: Caller) -> bool:
        """Any of a shared device's seats will do."""
        return self.table.presence.host(self.table.setup) in self.table.setup.seats_of(caller)

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[None]:
        table, presence = self.table, self.table.presence
        caller = Caller() if listener.watching else listener.caller
        mine, hand = table.setup.seats_of(caller), None
        if table.playing and len(mine) > 1 and caller.seat is not None and caller.seat in mine:
            presence.uncovered.append(hand := (caller.seat, table.game.step))
        presence.connect(caller)
        self.refresh()
        self.listeners.add(listener)
        try:
            listener.hear(self, Change.TABLE)
            yield
        finally:
            self.listeners.remove(listener)
            presence.disconnect(caller, table.setup)
            if hand:
                presence.uncovered.remove(hand)
            table.last_used = time.monotonic()
            self.refresh()

    def relay(self, reaction: Reaction) -> None:
        """To pages alone: a program's socket carries only views."""
        text = encode({"reaction": reaction})
        for listener in self.listeners:
            if isinstance(listener, PageListener):
                listener.send(text)

    def refresh(self) -> None:
        """Announce it if someone has come or gone, the host's role has passed on, or a bot is now ready."""
        if (presence := self._presence_now()) != self._announced:
            self._announced = presence
            self.table.announce(Change.PRESENCE)

    def _presence_now(self) -> object:
        presence, setup = self.table.presence, self.table.setup
        online = [presence.is_online(seat) for seat in setup.seats]
        return (
            online,
            presence.host(setup),
            self.autoplayer.warming(),
            setup.timer and tuple(presence.uncovered),
        )

    def _broadcast(self, change: Change) -> None:
        if change is Change.TABLE:
            self._announced = self._presence_now()
        for listener in self.listeners:
            try:
                listener.hear(self, change)
            except Exception:  # the change is saved: its author and the other listeners must still hear so
                _log.exception("A listener could not be told of a change")
                listener.dismiss(1011)
