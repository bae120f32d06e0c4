"""The album's page, its sheet at the table, and its creatures on the winner screen."""

from sqlite3 import Connection

from flask import Blueprint, Response, abort, render_template

from companion.album.hatching import Hatchling, album_of
from companion.games import table
from companion.games.play import get_games
from companion.games.presenter import Ending
from companion.games.replay import Game
from companion.games.voice import vary
from companion.language import phrase
from companion.people import store as people_store
from companion.rules.core import SEATS
from companion.web.context import get_database

blueprint = Blueprint("album", __name__)

_NEW_FRIEND = (
    phrase("{creature} hatches for {name}!"),
    phrase("{name}, meet {creature}!"),
    phrase("{name} finds {creature}!"),
    phrase("Here comes {creature}, for {name}!"),
    phrase("{name}, say hello to {creature}!"),
)
_NEW_STAR = (
    phrase("{name}’s {creature} gets a star!"),
    phrase("A star for {name}’s {creature}!"),
    phrase("{name}, {creature} is back with a star!"),
)


def add_to_ending(game: Game, ending: Ending) -> Ending:
    """Have a winner screen show and name the creatures that its game hatched."""
    with get_database().reading() as db:
        hatchlings = [_hatched_in(db, game, seat) for seat in SEATS]
    news = (
        vary(
            game,
            _NEW_STAR if hatchling.stars else _NEW_FRIEND,
            seat,
            name=game.players[seat].name,
            creature=hatchling.creature.name,
        )
        for seat, hatchling in enumerate(hatchlings)
        if hatchling
    )
    return ending.adding("album/hatchling.html", " ".join(news), hatchlings=hatchlings)


@blueprint.get("/people/<int(max=999999999):person_id>/album")
def show(person_id: int) -> str:
    """Show a person's album, under its newest creature."""
    with get_database().reading() as db:
        person = people_store.find(db, person_id) or abort(404)
        album = album_of(db, person_id)
    return render_template("album/page.html", owner=person, album=album)


@blueprint.get("/g/<game_id>/album/<int(max=1):player>")
def sheet(game_id: str, player: int) -> Response:
    """Show a player's album, under the creature that this game hatched."""
    game = get_games().get(game_id)
    if player == game.robot_seat:
        abort(404)
    with get_database().reading() as db:
        album, hatchling = album_of(db, game.person_ids[player]), _hatched_in(db, game, player)
    return table.sheet("album/sheet.html", game, seat=player, album=album, hatchling=hatchling)


def _hatched_in(db: Connection, game: Game, seat: int) -> Hatchling | None:
    if seat == game.robot_seat:
        return None
    return album_of(db, game.person_ids[seat], up_to=game.id).newest
