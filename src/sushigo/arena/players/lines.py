"""A small server of text lines, with one client that matters and room for it to reconnect."""

import selectors
import socket
from contextlib import suppress
from time import monotonic

LONGEST_LINE = 4096
_MOST_CONNECTIONS = 8
_SEND_SECONDS = 2.0


class Connection:
    def __init__(self, stream: socket.socket) -> None:
        self.stream, self.unread = stream, b""
        self.open, self.overflowed = True, False
        stream.settimeout(_SEND_SECONDS)
        stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def send(self, *lines: str) -> None:
        try:
            self.stream.sendall("".join(f"{line}\n" for line in lines).encode())
        except OSError:
            self.open = False

    def receive(self) -> None:
        try:
            data = self.stream.recv(LONGEST_LINE)
        except OSError:
            data = b""
        self.unread += data
        self.overflowed = len(self.unread.partition(b"\n")[0]) > LONGEST_LINE
        self.open = bool(data) and not self.overflowed


class LineServer:
    """Does its work only while `next_line` is waiting."""

    def __init__(self, host: str, port: int) -> None:
        self._listener = socket.create_server((host, port))
        self._listener.setblocking(False)
        self.port: int = self._listener.getsockname()[1]
        self._connections: list[Connection] = []
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)

    def next_line(self, seconds: float) -> tuple[Connection, str] | None:
        """The next line from anybody. None when time is up or a connection has closed."""
        deadline = monotonic() + seconds
        while True:
            for connection in self._connections:
                if not connection.open:
                    self.drop(connection)
                    return None
                if b"\n" in connection.unread:
                    line, _, connection.unread = connection.unread.partition(b"\n")
                    return connection, line.decode(errors="replace")
            ready = self._selector.select(max(0.0, deadline - monotonic()))
            if not ready or monotonic() > deadline + 1:
                return None
            for key, _events in ready:
                (key.data.receive if key.data else self._accept)()

    def drop(self, connection: Connection) -> None:
        if connection in self._connections:
            self._connections.remove(connection)
            self._selector.unregister(connection.stream)
            connection.open = False
            connection.stream.close()

    def close(self) -> None:
        for connection in list(self._connections):
            self.drop(connection)
        self._selector.close()
        self._listener.close()

    def _accept(self) -> None:
        with suppress(OSError):
            stream, _address = self._listener.accept()
            if len(self._connections) >= _MOST_CONNECTIONS:
                stream.close()
            else:
                self._connections.append(Connection(stream))
                self._selector.register(stream, selectors.EVENT_READ, self._connections[-1])
