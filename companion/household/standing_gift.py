"""What is left of a kind rematch's gift. It is read from two people's last game together."""

from contextlib import suppress
from sqlite3 import Connection

from msgspec.structs import replace

from companion.folded import DamagedGame, Game
from companion.games import Games
from companion.rules.d20 import gifts
from companion.rules.d20.settings import Settings
from companion.rules.text import as_json
from companion.store import games
from companion.store.people import Pair


def due(all_games: Games, pair: Pair) -> tuple[int, int, int] | None:
    """Whose seat gets it, its size, and the length of game for which that size is meant."""
    game = _last_with_gift(all_games, pair)
    if not (game and (gift := game.gift)):
        return None
    size = gifts.eased(gift, game.history.standing.winner)
    seat = [person.id for person in pair].index(game.person_ids[gift.seat])
    if gift.scaled_from and size == gift.size:
        return seat, *gift.scaled_from
    return seat, size, length_of(game)


def end(all_games: Games, db: Connection, pair: Pair) -> None:
    game = _last_with_gift(all_games, pair)
    if game and game.gift:
        games.set_gift(db, game.id, as_json(replace(game.gift, is_ended=True)))


def length_of(game: Game) -> int:
    """In cards, before any head start."""
    plain: Settings = gifts.without(game.history.settings, game.gift)
    return max(player.deck_size for player in plain.players)


def _last_with_gift(all_games: Games, pair: Pair) -> Game | None:
    with all_games.database.reading() as db, suppress(DamagedGame):
        if game_id := games.gift_between(db, pair[0].id, pair[1].id):
            return all_games.get(game_id)
    return None
