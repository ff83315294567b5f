"""One game's score pad, which several phones may be filling in at once."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from sushigo.i18n import _
from sushigo.rules.cards import KINDS
from sushigo.rules.errors import InputError, quote
from sushigo.rules.scoring import Result, place_uramaki
from sushigo.rules.setup import ROUNDS, Rules
from sushigo.rules.sheet import Sheet, laid_out, rolls_in, spelled_out
from sushigo.scorekeeper import fields
from sushigo.scorekeeper.entry import Entry

FORMAT = 1


class Box(NamedTuple):
    """An entry, and the stamp of the edit that wrote it."""

    entry: Entry = Entry()
    stamp: str = ""


@dataclass
class Pad:
    edition: str
    players: Sequence[str]  # without the dummy
    variants: Sequence[str] = ()
    menu: str | Sequence[str] | None = None  # None in Party for an imported sheet that gave none
    boxes: list[list[Box]] = field(default_factory=list)  # by round and seat

    def __post_init__(self) -> None:
        self.players = [fields.player_name(name) for name in self.players]
        rules = self.rules
        taken = fields.dummy_names() if rules.dummy else set()
        for name in self.players:
            if name.casefold() in taken:
                raise InputError(_("two players are called {name}").format(name=quote(name)))
            taken.add(name.casefold())
        self.boxes = self.boxes or [[Box()] * rules.places for _round in range(ROUNDS)]
        if len(self.boxes[0]) != rules.places:
            raise InputError(_("the number of players cannot change during a game"))
        for boxes in self.boxes:
            for name, box in zip(self.names, boxes, strict=True):
                with fields.at(name):
                    box.entry.check(rules.party)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Pad":
        if data["format"] != FORMAT:
            raise InputError(_("this game was saved by a newer release"))
        boxes = [[Box(Entry.from_json(box), box["stamp"]) for box in boxes] for boxes in data["boxes"]]
        return cls(data["edition"], data["players"], data["variants"], data["menu"], boxes)

    def to_json(self) -> dict[str, Any]:
        boxes = [[{**asdict(box.entry), "stamp": box.stamp} for box in boxes] for boxes in self.boxes]
        return {"format": FORMAT, **vars(self), "boxes": boxes}

    @classmethod
    def from_sheet(cls, sheet: Sheet) -> "Pad":
        pad = cls(sheet.edition, sheet.players[: sheet.rules.players], sheet.variants, sheet.menu)
        for round, written in enumerate(sheet.rounds):
            tables, taken = sheet.tables(round)
            for seat, cards in enumerate(written):
                entry = Entry.from_table(tables[seat], taken[seat])
                pad.boxes[round][seat] = Box(_with_totals(entry, cards), "imported")
        return replace(pad)  # which checks the boxes

    @property
    def rules(self) -> Rules:
        return Rules(self.edition, len(self.players), self.variants, self.menu)

    @property
    def names(self) -> list[str]:
        return [*self.players, *[_("Dummy")] * ("dummy" in self.variants)]

    @property
    def kinds(self) -> Sequence[str]:
        """The kinds of card to offer."""
        if self.edition == "party" and self.menu is None:
            return [kind.id for kind in KINDS.values() if kind.course != "none"]
        return self.rules.kinds

    @property
    def scored(self) -> int:
        """How many rounds, from the first, have everybody's cards."""
        waiting = (n for n, boxes in enumerate(self.boxes) if not all(box.entry.done for box in boxes))
        return next(waiting, ROUNDS)

    def blank(self) -> "Pad":
        return replace(self, boxes=[])

    def write(self, round: int, seat: int, entry: Entry, stamp: str, after: Collection[str]) -> bool:
        """Make an edit, unless the box holds one that its writer had not seen. A repeat does no harm."""
        if round not in range(ROUNDS) or seat not in range(len(self.names)):
            raise InputError(_("this game has no such round or seat"))
        entry.check(self.edition == "party")
        box = self.boxes[round][seat]
        if box.stamp not in (stamp, *after) and box.entry not in (entry, Entry()):
            return False
        self.boxes[round][seat] = Box(entry, stamp)
        return True

    def sheet(self, rounds: int | None = None) -> Sheet:
        """The scored rounds, or else so many, finished or not."""
        settled = [_settled(boxes) for boxes in self.boxes[: self.scored if rounds is None else rounds]]
        places = [taken for _tables, taken in settled]
        tables = [tables for tables, _taken in settled]
        return Sheet(
            self.edition,
            self.names,
            tables,
            self.variants,
            self.menu,
            places if any(map(any, places)) else (),
        )

    def result(self) -> Result:
        return self.sheet().result()


def _settled(boxes: Sequence[Box]) -> tuple[list[list[str]], list[list[int]]]:
    """A round's cards and uramaki places. Tapped cards have no order to run the race over."""
    tables = [box.entry.in_order() for box in boxes]
    taken = [list(box.entry.places) for box in boxes]
    if not any(taken):
        for award, cards in place_uramaki([laid_out(cards) for cards in tables], taken):
            placed = Entry.from_table(cards, ()).cards
            tables[award.seat] = [card for card in tables[award.seat] if card not in placed]
    return tables, taken


def _with_totals(entry: Entry, written: Sequence[str]) -> Entry:
    """Put back the totals of rolls that laying the table spelled out as cards."""
    cards = list(entry.cards)
    for total in filter(rolls_in, written):
        run = list(spelled_out([total]))
        start = next(at for at in range(len(cards)) if cards[at : at + len(run)] == run)
        cards[start : start + len(run)] = [total]
    return replace(entry, cards=tuple(cards))
