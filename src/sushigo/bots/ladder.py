"""How a character plays. As in KaTrain, a level is a better player who does not always look."""

from sushigo.bots.base import SeededBot
from sushigo.bots.characters import MINDS, Character
from sushigo.rules import Move, View


class CharacterBot(SeededBot):
    """For each decision it draws one of the two minds that its skill lies between."""

    def __init__(self, character: Character, seed: int | None = None) -> None:
        super().__init__(seed)
        self._character = character

    def _decide(self, view: View) -> Move:
        from sushigo.bots import make

        mind = MINDS[int(self._character.skill + self._random.random())]
        return make(mind.replace("hasty", "medium"), self._random.getrandbits(63)).choose(view)
