"""The scoreboard, and lists of games. They read summaries, and fold at most a few games."""

from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from companion.folded import DamagedGame, Game, UnknownGame
from companion.games import Games
from companion.store import games, scores
from companion.store.games import Listing
from companion.store.scores import Score

T = TypeVar("T")


class Page(NamedTuple, Generic[T]):
    rows: list[T]
    has_more: bool


class Scoreboard:
    def __init__(self, all_games: Games) -> None:
        self._games, self._database = all_games, all_games.database

    def ranking(self, size: int, page: int = 0) -> Page[Score]:
        with self._database.reading() as db:
            found = scores.ranking(db, most=size + 1, skip=page * size)
        return Page(found[:size], len(found) > size)

    def recent_games(self, size: int, page: int = 0, *, over: bool) -> Page[Listing]:
        with self._database.reading() as db:
            found = games.recent(db, over=over, most=size + 1, skip=page * size)
        return Page(found[:size], len(found) > size)

    def under_way(self, most: int) -> list[Listing]:
        with self._database.reading() as db:
            return games.under_way(db, most=most)

    def listing(self, game_id: str) -> Listing:
        """Even a damaged game has one, so that it can be deleted."""
        with self._database.reading() as db:
            if listing := games.listing(db, game_id):
                return listing
        raise UnknownGame

    def whole_game(self, game_id: str) -> Game | None:
        """None where it is damaged, which must not take a list down."""
        with suppress(DamagedGame, UnknownGame):
            return self._games.get(game_id)
        return None

    def head_to_head(self, game: Game) -> tuple[int, int]:
        with self._database.reading() as db:
            return scores.head_to_head(db, *game.person_ids)
