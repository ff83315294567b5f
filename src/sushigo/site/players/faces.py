"""The pictures that a player can go by."""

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
