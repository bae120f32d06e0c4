"""Trophies, past games, and deleting one."""

from contextlib import suppress

from flask import Blueprint, Response, flash, render_template, request
from flask.typing import ResponseReturnValue

from companion.games import looks, table
from companion.games import store as games_store
from companion.games.play import get_games
from companion.games.presenter import Ending, presenter_of
from companion.games.replay import DamagedGame, Game, UnknownGame
from companion.games.voice import vary
from companion.language import _, phrase
from companion.trophies import badges, store
from companion.trophies.badges import Favourite
from companion.web import replies
from companion.web.context import get_database
from companion.web.words import listed

blueprint = Blueprint("trophies", __name__)

_PEOPLE_A_PAGE = 8
_GAMES_A_PAGE = 20
_LATEST_GAMES = 5

_NEW_BADGE = (
    phrase("A new badge for {names}!"),
    phrase("{names} has earned a badge!"),
    phrase("And a badge for {names}!"),
)
_NEW_BADGES = (
    phrase("New badges for {names}!"),
    phrase("And badges for {names}!"),
    phrase("Look, badges for {names}!"),
)


@blueprint.app_template_global()
def look_of(favourite: Favourite) -> looks.CardLook:
    """Return how a favourite card is drawn."""
    return looks.of_fighter(favourite.game_id, favourite.seat, favourite.fighter)


def add_to_ending(game: Game, ending: Ending) -> Ending:
    """Have a winner screen show and tell the badges that its game earned."""
    earned = badges.earned_in(get_games(), game)
    names = [player.name for player, own in zip(game.players, earned, strict=True) if own]
    wordings = _NEW_BADGE if sum(map(len, earned)) == 1 else _NEW_BADGES
    news = vary(game, wordings, names=listed(names)) if names else ""
    return ending.adding("trophies/new_badges.html", news, new_badges=earned)


@blueprint.get("/g/<game_id>/badges/<int(max=1):player>")
def new_badges(game_id: str, player: int) -> Response:
    """Show what each of the badges is for that a player earned in a game."""
    game = get_games().get(game_id)
    earned = badges.earned_in(get_games(), game)[player]
    return table.sheet("trophies/sheet.html", game, seat=player, earned=earned)


@blueprint.get("/scoreboard")
def show() -> str:
    page, is_up_to_date = _page(), badges.catch_up(get_games())
    with get_database().reading() as db:
        ranking = store.ranking(db, most=_PEOPLE_A_PAGE + 1, skip=page * _PEOPLE_A_PAGE)
        scores = [(each, badges.shelf(db, each.person)) for each in ranking[:_PEOPLE_A_PAGE]]
        latest = games_store.recent(db, over=True, most=_LATEST_GAMES, skip=0)
    last = None
    with suppress(DamagedGame, UnknownGame):  # which must not take the page down
        last = get_games().get(latest[0].id) if latest else None
    return render_template(
        "trophies/players.html",
        scores=scores,
        is_up_to_date=is_up_to_date,
        next_page=page + 1 if ranking[_PEOPLE_A_PAGE:] else None,
        latest=latest,
        chart=last
        and (looks.chart_paths(last.history), last.players, presenter_of(last).score_name),
    )


@blueprint.get("/games")
def past_games() -> str:
    page, over = _page(), "unfinished" not in request.args
    with get_database().reading() as db:
        found = games_store.recent(db, over=over, most=_GAMES_A_PAGE + 1, skip=page * _GAMES_A_PAGE)
    next_page = page + 1 if found[_GAMES_A_PAGE:] else None
    context = {"over": over, "listings": found[:_GAMES_A_PAGE], "next_page": next_page}
    return render_template("trophies/games.html", **context)


# The argument is not `game_id`, because a guest's pass does not allow deleting it.
@blueprint.route("/games/<listed_id>/delete", methods=["GET", "POST"])
def delete_game(listed_id: str) -> ResponseReturnValue:
    with get_database().reading() as db:
        listing = games_store.listing(db, listed_id)  # even a damaged game has one
    if listing is None:
        raise UnknownGame
    if request.method != "POST":
        return render_template("trophies/delete.html", listing=listing)
    with get_database().changing() as db:
        games_store.delete(db, listed_id)
    flash(_("The game is in Recently deleted, under Grown-ups."))
    return replies.go_to("trophies.past_games", unfinished=None if listing.over else "")


def _page() -> int:
    return min(max(request.args.get("page", 0, type=int), 0), 10**6)
