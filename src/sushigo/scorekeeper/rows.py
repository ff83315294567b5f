"""Games from rows that each give a round, a player and cards: a CSV file's, or a JSON list's."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches

from sushigo.i18n import _
from sushigo.rules.cards import kind_of
from sushigo.rules.errors import InputError, quote
from sushigo.rules.setup import PLAYERS
from sushigo.rules.sheet import counts_as, spelled_out
from sushigo.scorekeeper import fields
from sushigo.scorekeeper.cardtext import read_cards, read_counts
from sushigo.scorekeeper.draft import Allowance, Cell, Draft
from sushigo.scorekeeper.vocabulary import plain


@dataclass
class Row:
    where: str
    values: dict[str, str] = field(default_factory=dict)  # by field
    counts: list[tuple[str, str]] = field(default_factory=list)  # under headings that name a card

    def get(self, name: str) -> str:
        return self.values.get(name, "").strip()

    def cards(self) -> list[str]:
        listed = read_cards(self.get("cards"))
        if not self.get("count"):
            listed += read_cards(self.get("card"))
        elif self.get("card"):
            listed += read_counts([(self.get("card"), self.get("count"))])
        elif listed:
            raise InputError(_("a count column needs a column named 'card', with one card a row"))
        counted = read_counts(self.counts)
        if twice := _kinds(listed) & _kinds(counted):
            message = _("{kind} is both listed and counted in a column; keep only one of the two")
            raise InputError(message.format(kind=min(twice)))
        return listed + counted


def _kinds(cards: Iterable[str]) -> set[str]:
    """Wasabi goes with nigiri, since their order matters."""
    kinds = {kind_of(counts_as(card)).id for card in spelled_out(cards)}
    return {"nigiri" if kind == "wasabi" else kind for kind in kinds}


def drafts_from(rows: Iterable[Row], allowance: Allowance) -> Iterator[Draft]:
    """A blank game or round is that of the row above, as under a merged cell."""
    games: dict[str, _Game] = {}
    key = ""
    for row in rows:
        with fields.at(row.where):
            key = re.sub(r"[.,]0+$", "", plain(row.get("game"))) or key
            if key not in games:
                allowance.spend(games=1)
                games[key] = _Game()
            allowance.spend(cards=games[key].add(row))
    return (game.finish() for game in games.values())


class _Game:
    def __init__(self) -> None:
        self._draft = Draft()
        self._names: dict[str, str] = {}  # as first written, by their lower case
        self._cells: dict[tuple[int, str], Cell] = {}
        self._round: int | None = None

    def add(self, row: Row) -> int:
        """Returns how many cards the row held."""
        for name in row.values:
            self._draft.set(name, row.get(name))
        if row.get("round") or self._round is None:
            self._round = fields.round_number(row.get("round"))
        player = self._player(row.get("player"))
        cell = Cell(row.where, row.cards(), fields.places(row.get("uramaki")))
        earlier = self._cells.setdefault((self._round, player), cell)
        if earlier is not cell:
            if "card" not in row.values:
                message = _("{name} already has round {n}, at {place}; join the two, or add a 'game' column")
                raise InputError(
                    message.format(name=quote(self._names[player]), n=self._round + 1, place=earlier.where)
                )
            earlier.cards.extend(cell.cards)
            self._cells[self._round, player] = earlier._replace(places=[*earlier.places, *cell.places])
        return len(cell.cards)

    def _player(self, text: str) -> str:
        name = fields.player_name(text)
        self._names.setdefault(name.casefold(), name)
        if len(self._names) > (most := PLAYERS["party"][-1]):
            raise InputError(_("{name} makes more than {most} players").format(name=quote(name), most=most))
        return name.casefold()

    def finish(self) -> Draft:
        if len(self._names) == 1:
            where = next(iter(self._cells.values())).where
            raise InputError(f"{where}: " + _("this row's game has only one player"))
        present = {round for round, _player in self._cells}
        for round in range(max(present) + 1):
            if round not in present:
                where = next(cell.where for (later, _name), cell in self._cells.items() if later > round)
                raise InputError(f"{where}: " + _("there are no rows for round {n}").format(n=round + 1))
            self._draft.rounds.append([self._cell(round, player) for player in self._names])
        self._draft.players = list(self._names.values())
        return self._draft

    def _cell(self, round: int, player: str) -> Cell:
        """A player without a row has no cards, unless the row seems to be there under another spelling."""
        if (round, player) in self._cells:
            return self._cells[round, player]
        rounds = self._rounds_of(player)
        others = {plain(name): name for name in self._names if not set(self._rounds_of(name)) & set(rounds)}
        if near := get_close_matches(plain(player), others, n=1):
            rare, usual = sorted((player, others[near[0]]), key=lambda name: len(self._rounds_of(name)))
            message = _("is {name} the same player as {other}? Spell a name the same way in every round")
            words = message.format(name=quote(self._names[rare]), other=quote(self._names[usual]))
            raise InputError(f"{self._cells[self._rounds_of(rare)[0], rare].where}: {words}")
        note = _("round {n}: {name} has no row, and so no cards").format(
            n=round + 1, name=self._names[player]
        )
        self._draft.notes.append(note)
        return Cell("", [])

    def _rounds_of(self, player: str) -> list[int]:
        return [round for round, name in self._cells if name == player]
