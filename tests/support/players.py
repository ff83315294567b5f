"""Browsers with players, driven through the HTTP interface."""

import json

from support.tables import Player, finish, new_table, ok

from sushigo.site.core.identity import DEVICE_COOKIE, new_secret


class Phone:
    """One browser among those that share a test client."""

    def __init__(self, http, name=None):
        self.http, self.cookie = http, {"cookie": f"{DEVICE_COOKIE}={new_secret()}"}
        if name:
            self.id = self.do("POST", "/api/players/me", name=name)["player"]["id"]

    def request(self, method, path, headers=(), **options):
        answer = self.http.request(method, path, headers={**self.cookie, **dict(headers)}, **options)
        self.http.cookies.clear()
        return answer

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, **options):
        return self.request("POST", path, **options)

    def do(self, method, path, **body):
        return ok(self.request(method, path, json=body))

    def refused(self, method, path, **body):
        answer = self.request(method, path, json=body)
        assert answer.is_client_error, answer.text
        return answer.json()["reason"]

    def read(self, path):
        return ok(self.get(path))

    def ids(self):
        return {player["name"]: player["id"] for player in self.read("/api/players")["players"]}

    def profile(self, name):
        return self.read(f"/api/players/{self.ids()[name]}")

    def games(self, name):
        return self.read(f"/api/players/{self.ids()[name]}/games")["games"]

    def stats(self):
        """Each line's name and number of games."""
        return sorted(
            (each["name"], each["games"]) for each in self.read("/api/score/stats?source=all")["players"]
        )

    def score(self, played=None, **totals):
        """A game with real cards. Answers its pad's code."""
        sheet = {
            "players": [*totals],
            "rounds": [],
            "totals": [*totals.values()],
            **({"played": played} if played else {}),
        }
        return ok(self.post("/api/score/import", content=json.dumps(sheet)))["codes"][0]

    def play(self, name, *guests, **options):
        """A whole game at a table, with a phone and a name for each guest. Answers the host's seat."""
        options = {"players": 1 + len(guests) + len(options.get("bots", ())), **options}
        host = new_table(self, name=name, **options)
        others = [
            Player(phone, host.code, **phone.do("POST", f"{host.path}/seats", name=name))
            for phone, name in guests
        ]
        finish(host, *others)
        return host

    def invite(self, path):
        return self.do("POST", f"{path}/invitation")["code"]

    def export(self):
        return self.do("POST", "/api/data/export")["file"]
