"""How a character plays. As in KaTrain, a level is a better player who does not always look."""

from dataclasses import replace
from random import Random

from sushigo.bots.base import SeededBot
from sushigo.bots.characters import Character
from sushigo.bots.simple.judge import Judge
from sushigo.bots.simple.players import EasyBot, GentleBot, HastyBot, MediumBot
from sushigo.bots.simple.sense import undominated
from sushigo.rules import InputError, Move, View
from sushigo.rules.cards import kind_of
from sushigo.rules.errors import quote

_PLAIN = {"gentle": GentleBot, "easy": EasyBot, "hasty": HastyBot, "medium": MediumBot}


class CharacterBot(SeededBot):
    """It has careful rounds and careless ones, and its habit in both.

    `care` replaces the character's own. `work` and `ms` limit the search, as for `expert`.
    """

    def __init__(
        self,
        character: Character,
        seed: int | None = None,
        *,
        care: float | None = None,
        work: int | None = None,
        ms: float | None = None,
    ) -> None:
        super().__init__(seed)
        if care is not None and (type(care) not in (int, float) or not 0 <= care <= 1):
            raise InputError(f"care must be a number from 0 to 1, not {quote(care)}")
        self.character = character if care is None else replace(character, care=care)
        if self.character.best_mind == "expert":
            from sushigo.bots.expert import ExpertBot

            self._expert = ExpertBot(seed, work=work, ms=ms)
        elif work is not None or ms is not None:
            raise InputError(f"bot {character.id!r} does not search, so it takes neither work nor ms")

    def _decide(self, view: View) -> Move:
        mind = self.character.minds[self._is_careful(view)]
        if view.rules.practice and mind not in _PLAIN:
            mind = "medium"
        if mind == "expert":
            return self._expert.choose(view)
        seed, fancies = self._random.getrandbits(63), self._fancies(view)
        if mind == "hard":
            from sushigo.bots.swayed import swayed_move

            return swayed_move(view, fancies, seed)
        bot = _PLAIN[mind](seed)
        worths = bot.worths(Judge(undominated(view), bot.style))
        return bot.best({move: worths[move] + sum(fancies.get(word, 0) for word in move) for move in worths})

    def _is_careful(self, view: View) -> bool:
        """Drawn from what stays the same through a round, since a table makes its bots anew for each move."""
        opening = [table[:1] for table in view.tables] if view.turn else view.hand
        return (
            Random(str((self.character.id, view.seat, view.discards, opening))).random() < self.character.care
        )

    def _fancies(self, view: View) -> dict[str, float]:
        """What the habit adds to each card. It never tempts to one that a beginner would call silly."""
        kinds, fancy = self.character.kinds, self.character.fancy
        cards = {card for card in view.hand if kind_of(card).id in kinds or kind_of(card).course in kinds}
        if view.phase != "pick" or not cards:
            return {}
        if fancy > 0:
            cards &= {move[0] for move in EasyBot().worths(Judge(undominated(view), EasyBot.style))}
        return dict.fromkeys(cards, fancy)
