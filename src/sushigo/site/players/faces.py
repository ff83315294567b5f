"""The pictures that a player can go by."""

from collections.abc import Sequence

from sushigo.i18n import N_, _
from sushigo.rules.cards import CARDS

_ANIMALS = (
    N_("Cat"),
    N_("Penguin"),
    N_("Frog"),
    N_("Rabbit"),
    N_("Bear"),
    N_("Octopus"),
    N_("Panda"),
    N_("Chick"),
)
_DISHES = ("dumpling", "pudding", "tempura", "temaki", "edamame", "wasabi", "onigiri-triangle", "ice-cream")

FACES = (*(f"diner-{number}" for number in range(len(_ANIMALS))), *_DISHES)


def face_names() -> dict[str, str]:
    return dict(zip(FACES, [*map(_, _ANIMALS), *(str(CARDS[dish].name) for dish in _DISHES)], strict=True))


def pictures(faces: Sequence[str | None]) -> list[str]:
    """An address for each seat at a table. One without a face gets an animal that nobody there has.

    >>> pictures([None, "diner-0", "pudding"])
    ['/static/icons/diner-3.svg', '/static/icons/diner-0.svg', '/static/art/pudding.svg']
    """
    own = [face or FACES[seat] for seat, face in enumerate(faces)]
    spare = (face for face in (*FACES[len(faces) :], *FACES) if face not in own)
    shown = [
        next(spare) if not face and each in faces else each for face, each in zip(faces, own, strict=True)
    ]
    return [f"/static/{'art' if face in _DISHES else 'icons'}/{face}.svg" for face in shown]
