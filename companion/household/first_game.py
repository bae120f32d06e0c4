"""Whether a game needs its guide."""

from companion.folded import Game
from companion.games import Games
from companion.rules.d20 import D20
from companion.store import experience


def is_first_for_someone(games: Games, game: Game) -> bool:
    """True of a D20 game that has yet to begin, and seats someone who has never played one."""
    history = game.history
    if history.family is not D20 or history.settings.quick_score or game.version:
        return False
    with games.database.reading() as db:
        return not all(experience.has_played_d20(db, each) for each in game.person_ids)
