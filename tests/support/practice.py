"""Games with a blunder in them whatever the nets think, and a player's practice through HTTP."""

from support.tables import Player, finish, ok, wait_for

from sushigo import Game
from sushigo.coach.puzzles.collection import in_rotation


def endgame(party=False):
    """The shipped puzzle that is quickest to solve exactly."""
    solved = (puzzle for puzzle in in_rotation() if puzzle.exact and puzzle.rules.party == party)
    return min(solved, key=lambda puzzle: (len(puzzle.view().hand), len(puzzle.view().legal)))


def blunder_in(http, puzzle):
    """Play on from a solved puzzle as Ana, with its worst answer."""
    game = Game(puzzle.rules, puzzle.seed)
    for move in puzzle.moves:
        game.play(game.waiting[0], move)
    table = {"record": game.record(), "seat": puzzle.seat, "name": "Ana", "bots": ["easy"]}
    ana = Player(http, **ok(http.post("/api/tables", json=table)))
    ana.do("moves", step=ana.next_view()["step"], move=[*puzzle.chances][-1])
    finish(ana)
    return ana


def summary(http, **query):
    """Once every game has been reviewed."""
    return wait_for(
        lambda: not (found := ok(http.get("/practice/summary", params=query)))["reviewing"] and found, 300
    )


def answer(http, id, move, **query):
    return ok(http.post(f"/puzzles/{id}/answer", json={"move": move}, params=query))


def play_as(http, name):
    return ok(http.post("/api/players/me", json={"name": name}))["current"]["id"]


def offered(http, address):
    """The id of the puzzle that an address leads to, or "" for none."""
    return http.get(address, follow_redirects=False).headers["location"].partition("?")[0][len("/puzzles/") :]
