"""What the scripts keep in the browser: the shape of each value, and how two of them merge.

A file names a table or a pad by its place, as "table 3", where the browser has its code.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError
from pydantic_core import to_json

from sushigo.i18n import _
from sushigo.rules import InputError
from sushigo.site.core.errors import invalid_input
from sushigo.site.data.file import Storage
from sushigo.site.data.part import Part
from sushigo.tables.bodies import HeadStart
from sushigo.tables.setup import Level

Values = dict[str, Any]
Text = Annotated[str, Field(max_length=400)]
Count = Annotated[int, Field(ge=0, le=10**9)]

OF_THE_MOMENT = (
    "learn.tips",
    "player",
    "progress.copy",
    "progress.unsent",
    "room.handovers",
    "room.steps",
    "score.phone",
    "score.undo",
    "score.unsent",
    "tap",
)
_STANDINGS = ("tried", "solved", "perfect")
_LONGEST = 500_000  # bytes in one value, so that a file cannot use up the browser's room


class _Shape(Part):
    model_config = ConfigDict(extra="allow")


class _Rules(_Shape):
    edition: Literal["base", "party"] = "base"
    players: Count = 0
    variants: list[Text] = Field([])
    menu: Text | list[Text] | None = None


class _TableSetup(_Shape):
    rules: _Rules
    company: Literal["bots", "shared", "friends"]
    levels: list[Literal["match"] | Level]


class _PadSetup(_Shape):
    names: Annotated[list[Text], Field(max_length=20)]
    known: list[Text]
    rules: _Rules


class _Kids(_Shape):
    name: Text
    opponent: Level | Literal["person"]
    head_start: HeadStart = Field(alias="headStart")


class _Lessons(_Shape):
    done: list[Text]
    drills: Count


class _Seen(_Shape):
    code: Text
    rounds: Count


class _Best(_Shape):
    code: Text
    points: int


def _lessons(ours: Values, theirs: Values) -> Values:
    done = list(dict.fromkeys(ours["done"] + theirs["done"]))
    return {**ours, "done": done, "drills": max(ours["drills"], theirs["drills"])}


def _best_of_each(rank: Callable[[Any], int]) -> Callable[[Values, Values], Values]:
    return lambda ours, theirs: (
        ours | {key: max(ours.get(key, value), value, key=rank) for key, value in theirs.items()}
    )


def _seen(ours: list[Values], theirs: list[Values]) -> list[Values]:
    by_code = ({seen["code"]: seen for seen in side} for side in (ours, theirs))
    return list(_best_of_each(lambda seen: seen["rounds"])(*by_code).values())


class Kind(NamedTuple):
    shape: Any
    merge: Callable[[Any, Any], Any] | None = None
    """Joins ours and the file's. Without it the value is a setting, and one side's stands."""
    version: int = 1


KINDS = {
    "name": Kind(Text),
    "setup": Kind(_TableSetup),
    "table.settings": Kind(dict[Text, bool]),
    "table.seen": Kind(list[_Seen], _seen),
    "table.bests": Kind(dict[Text, _Best], _best_of_each(lambda best: best["points"])),
    "room.settings": Kind(dict[Text, bool]),
    "coach.settings": Kind(dict[Text, bool]),
    "learn.kids": Kind(_Kids),
    "learn.progress": Kind(_Lessons, _lessons),
    "puzzles.progress": Kind(dict[Text, Literal[_STANDINGS]], _best_of_each(_STANDINGS.index)),  # type: ignore[valid-type]
    "score.setup": Kind(_PadSetup),
    "score.counts": Kind(bool),
    "score.points": Kind(bool),
    "score.seats": Kind(
        list[tuple[Text, Count | Literal["all"]]],
        lambda ours, theirs: [*map(list, dict(theirs + ours).items())],
    ),
}


def checked(storage: Storage, *, strict: bool = False) -> tuple[Values, list[str]]:
    """The values that can travel, and the names of those that this release cannot read.

    With `strict`, a value that is known but misshapen is an error.
    """
    values, unread = {}, []
    for name, stored in storage.items():
        try:
            if name in KINDS and stored.version == KINDS[name].version:
                _check(name, stored.value)
                values[name] = stored.value
        except InputError:
            if strict:
                raise
        if name not in values and name not in OF_THE_MOMENT:
            unread.append(name[:40])
    return values, unread


def written(values: Values) -> dict[str, Any]:
    return {name: {"version": KINDS[name].version, "value": value} for name, value in values.items()}


def recoded(values: Values, codes: Mapping[str, str]) -> Values:
    """With each table and pad called as `codes` has it. A best score outlives its table; the rest do not."""
    changed = {
        "table.bests": {
            rules: {**best, "code": codes.get(best["code"], "")}
            for rules, best in values.get("table.bests", {}).items()
        },
        "table.seen": [
            {**seen, "code": codes[seen["code"]]}
            for seen in values.get("table.seen", ())
            if seen["code"] in codes
        ],
        "score.seats": [[codes[code], seat] for code, seat in values.get("score.seats", ()) if code in codes],
    }
    return {name: changed.get(name, value) for name, value in values.items()}


def merged(ours: Values, theirs: Values, *, settings: bool) -> Values:
    """Progress is joined. With `settings`, the file's names and settings replace ours."""
    values = theirs | ours
    for name in ours.keys() & theirs.keys():
        if merge := KINDS[name].merge:
            values[name] = merge(ours[name], theirs[name])
        elif theirs[name] != "" and (settings or ours[name] == ""):
            values[name] = theirs[name]
    if "score.setup" in ours.keys() & theirs.keys():
        known = (name for side in (values, ours, theirs) for name in side["score.setup"]["known"])
        values["score.setup"] = {**values["score.setup"], "known": list(dict.fromkeys(known))}
    return values


def progress(values: Values) -> dict[str, int]:
    done = values.get("learn.progress", {}).get("done", ())
    stars = sum(name.startswith("kids:") for name in done)
    solved = sum(standing != "tried" for standing in values.get("puzzles.progress", {}).values())
    return {"lessons": len(done) - stars, "stars": stars, "puzzles": solved}


def _check(name: str, value: object) -> None:
    if len(text := to_json(value)) > _LONGEST:
        raise InputError(f"storage.{name}: " + _("it is too long"))
    try:
        _adapter(name).validate_json(text, strict=True)
    except ValidationError as error:
        raise InputError(f"storage.{name}: {invalid_input(error).message.removeprefix('body: ')}") from None


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(KINDS[name].shape)
