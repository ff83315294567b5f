"""The ladder: ten creatures of the sushi bar, each a step stronger than the last.

>>> character("level5").name, character("lulu").level, character("medium")
('Lulu', 5, None)
"""

from dataclasses import dataclass

from sushigo.i18n.phrase import Phrase, phrase

FIRST_RATING, RATING_STEP = 400, 135
"""On Elo's scale, where one step wins 68.5% of games."""


@dataclass(frozen=True)
class Character:
    level: int
    name: str
    creature: Phrase
    habit: Phrase
    minds: tuple[str, str]
    """Whom it plays like in a careless round, and in a careful one."""
    care: float
    """The share of its rounds that are careful: the one number that sets its strength."""
    kinds: tuple[str, ...] = ()
    """The kinds or courses of card that its habit is about."""
    fancy: float = 0.0
    """How many points too well it thinks of those cards."""

    @property
    def id(self) -> str:
        return self.name.lower()

    @property
    def rating(self) -> int:
        return FIRST_RATING + RATING_STEP * (self.level - 1)

    @property
    def best_mind(self) -> str:
        return self.minds[1]

    @property
    def compiled(self) -> bool:
        """Whether it needs the net."""
        return self.best_mind in ("hard", "expert")


CHARACTERS = (
    Character(1, "Pip", phrase("the snail"), phrase("Finds wasabi too hot, and leaves it for you."),
              minds=("gentle", "easy"), care=0.25, kinds=("wasabi",), fancy=-20),
    Character(2, "Bubu", phrase("the pufferfish"), phrase("Forgets all about pudding."),
              minds=("gentle", "easy"), care=0.22, kinds=("pudding",), fancy=-20),
    Character(3, "Coco", phrase("the crab"), phrase("Can never resist sashimi."),
              minds=("gentle", "medium"), care=0.27, kinds=("sashimi",), fancy=7),
    Character(4, "Rolo", phrase("the turtle"), phrase("Must have the most maki rolls."),
              minds=("easy", "medium"), care=0.62, kinds=("roll",), fancy=1.8),
    Character(5, "Lulu", phrase("the seal"), phrase("Loves dumplings."),
              minds=("easy", "medium"), care=0.62, kinds=("dumpling",), fancy=1.5),
    Character(6, "Tiko", phrase("the prawn"), phrase("Wants points now, and snaps up nigiri."),
              minds=("easy", "medium"), care=0.8, kinds=("nigiri",), fancy=1.5),
    Character(7, "Fizz", phrase("the seahorse"), phrase("Likes it hot, and goes for wasabi."),
              minds=("hasty", "hard"), care=0.61, kinds=("wasabi",), fancy=2),
    Character(8, "Otto", phrase("the octopus"), phrase("Has eight arms, and wants chopsticks for all."),
              minds=("hasty", "hard"), care=0.83, kinds=("chopsticks", "spoon"), fancy=1.5),
    Character(9, "Miko", phrase("the jellyfish"), phrase("Has a soft spot for pudding."),
              minds=("hasty", "hard"), care=1.0, kinds=("dessert",), fancy=1),
    Character(10, "Ryu", phrase("the dragon"), phrase("Watches your plate, and takes the card you need."),
              minds=("expert", "expert"), care=1.0),
)  # fmt: skip

BY_NAME = {one.id: one for one in CHARACTERS} | {f"level{one.level}": one for one in CHARACTERS}

DEFAULT = CHARACTERS[1]
"""The opponent of somebody who has not chosen one, on the page and in the terminal."""

RATINGS = {"random": 260, "gentle": 260, "easy": 460, "medium": 1260, "hard": 1530, "expert": 1615} | {
    name: one.rating for name, one in BY_NAME.items()
}
"""Of every bot that can sit at a table. Those that are not characters are estimates from their margins."""


def character(name: str | None) -> Character | None:
    """The character with this id, or `level1` to `level10`."""
    return BY_NAME.get(name or "")


def company(leader: Character) -> list[str]:
    """Who fills a table, in turn, for a player of this level: the character and up to two below it."""
    return [one.id for one in reversed(CHARACTERS[: leader.level])][:3]


def nearest(rating: float) -> Character:
    """The most even match for a player of this rating."""
    return min(CHARACTERS, key=lambda one: abs(one.rating - rating))
