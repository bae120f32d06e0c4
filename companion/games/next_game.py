"""Who plays next: the winner stays on, and someone else takes the other seat."""

from sqlite3 import Connection
from typing import NamedTuple

from companion.games.play import Games
from companion.games.presenter import presenter_of
from companion.games.replay import Game
from companion.people import robots, seats
from companion.people import store as people_store
from companion.people.store import Person, UnknownPerson
from companion.rules.core import SEATS, other, with_one

_MOST_WAITING = 12


class Next(NamedTuple):
    """The game that a tap on a winner screen led to."""

    game: Game
    is_as_asked: bool  # False where another device chose first, and chose otherwise


def removed_seats(db: Connection, game: Game) -> list[int]:
    """List the seats of a game's players who have been removed since."""
    own = (seat for seat in SEATS if seat != game.robot_seat)
    return [seat for seat in own if not people_store.find(db, game.person_ids[seat])]


def leaving_seat(db: Connection, game: Game) -> int:
    """Return the loser's seat, or a removed winner's. After a draw, whoever started stays on.

    A robot makes room, whoever won.
    """
    if game.robot_seat is not None and not removed_seats(db, game):
        return game.robot_seat
    winner = game.history.standing.winner
    stays = (game.history.settings.first or 0) if winner is None else winner
    return stays if stays in removed_seats(db, game) else other(stays)


def waiting(db: Connection, game: Game) -> list[Person]:
    """List who could take a seat. Whoever has waited longest comes first."""
    others = [each for each in people_store.every(db) if each.id not in game.person_ids]
    return others[:_MOST_WAITING][::-1]


def other_robots(db: Connection, game: Game) -> list[Person]:
    """List the robots that could take the seat of the one that has played, if one has."""
    if game.robot_seat is None:
        return []
    return [each for each in robots.every(db) if each.id not in game.person_ids]


def swap_in(games: Games, game_id: str, key: str, seat: int | None, seen: str | None) -> Next:
    """Start the same kind of game with someone else and their deck. Raises UnknownPerson."""
    with games.database.lock:
        with games.database.reading() as db:
            game = games.get(game_id)
            seat = leaving_seat(db, game) if seat is None else seat
            stays = seats.player_called(db, seats.key_of(game.people[other(seat)]))
            comes = seats.player_called(db, key)
        if stays == comes or (comes.is_robot and seat != game.robot_seat):
            raise UnknownPerson
        pair = with_one((stays, stays), seat, comes)
        plan_for = presenter_of(game).plan_for
        begun = games.rematch(game_id, lambda _: plan_for(games, game, pair), seen)
    return Next(begun, seats.as_shown(begun.people, list(map(seats.key_of, pair))) == begun.people)
