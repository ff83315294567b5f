"""A client of the starter kit's line protocol, written from its document. It plays the first card."""

import socket
import sys
import time


class Client:
    def __init__(self, host, port):
        self.address, self.heard = (host, int(port)), []
        self.connect()

    def connect(self):
        self.socket = socket.create_connection(self.address, timeout=60)
        self.lines = self.socket.makefile("r")

    def close(self):
        self.lines.close()
        self.socket.close()

    def send(self, line):
        self.socket.sendall(line.encode() + b"\n")

    def until(self, *words):
        for line in self.lines:
            self.heard.append(line.rstrip("\n"))
            if line.split()[0] in words:
                return self.heard[-1]
        raise EOFError

    def ask(self, line):
        self.send(line)
        return self.until("OK", "ERROR", "WELCOME", "REJOINED", "STATUS", "GAMES", "TOURNAMENT_WELCOME")

    def play(self, choose=lambda turn, hand: "PLAY 0"):
        turn = 0
        while (line := self.until("HAND", "GAME_END")).startswith("HAND"):
            self.send(choose(turn, line))
            turn += 1


def main(how, host, port, game, name):
    def choose(turn, hand):
        if turn == 3 and how == "exit":
            sys.exit(3)
        if turn == 3 and how == "hang":
            time.sleep(600)
        while turn == 3 and how in ("flood", "long"):
            client.send("STATUS" if how == "flood" else "x" * 100_000)
            client.until("STATUS")
        return "PLAY 99" if turn == 3 and how == "illegal" else "PLAY 0"

    client = Client(host, port)
    client.ask(f"JOIN {game} {name}")
    client.send("READY")
    client.play(choose)


if __name__ == "__main__":
    main(*sys.argv[1:])
