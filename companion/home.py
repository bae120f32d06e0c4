"""Home, which a child can use, and the page that has everything else."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from companion.cup import cups
from companion.d20 import setup as d20_setup
from companion.games import looks
from companion.games import store as games_store
from companion.games.play import get_games
from companion.games.replay import DamagedGame, UnknownGame
from companion.games.store import Listing
from companion.rules.d20 import D20
from companion.web import access, art, replies
from companion.web.context import get_catalogue, get_database

blueprint = Blueprint("home", __name__)

_GAMES_TO_CARRY_ON = 2
_BUTTON_COLOURS = ("mint", "rose", "ice", "peach")  # far apart, and none is Start game's


class CarryOn(NamedTuple):
    """The button of an unfinished game, which a child knows by its creature and its colour."""

    game: Listing
    creature: int
    colour: str


@blueprint.get("/")
def show() -> ResponseReturnValue:
    """Show Home. A fetch gets only the part that another device may have changed."""
    with get_database().reading() as db:
        under_way = games_store.under_way(db, most=_GAMES_TO_CARRY_ON)
        cup = cups.current(db)
    buttons = _told_apart(under_way)
    games = {
        "offers": d20_setup.offers(get_games()),
        "under_way": buttons,
        "cup": cup,
    }
    if replies.is_fetch():
        return replies.json(html=render_template("home/games.html", **games))
    access.admit()  # renews the cookie, so that a family that plays is never signed out
    return render_template("home/home.html", **games)


@blueprint.get("/grown-ups")
def grown_ups() -> str:
    return render_template("home/grown-ups.html", has_catalogue=get_catalogue().exists())


def _told_apart(under_way: Sequence[Listing]) -> list[CarryOn]:
    """Give each game a colour of its own, which does not depend on which was played last."""
    free, colours = list(_BUTTON_COLOURS), {}
    for game_id in sorted(game.id for game in under_way):
        wanted = _BUTTON_COLOURS[art.number_of(game_id) % len(_BUTTON_COLOURS)]
        colours[game_id] = wanted if wanted in free else free[0]
        free.remove(colours[game_id])
    return [CarryOn(game, _creature_of(game.id), colours[game.id]) for game in under_way]


def _creature_of(game_id: str) -> int:
    """The one that waits at a D20 table, on the card of whoever started. Else the game's own."""
    with suppress(DamagedGame, UnknownGame):
        game = get_games().get(game_id)
        if game.history.ruleset is D20:
            seat = game.history.settings.first
            return looks.creature(game_id, seat, game.state.sides[seat].active)
    return art.number_of(game_id)
