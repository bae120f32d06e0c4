"""The family cup: its page, and its sheet at the table."""

from flask import Blueprint, Response, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from companion.cup import cups
from companion.cup.cups import Cup, CupUnderWay, NothingToPlay, champion_sentence
from companion.d20 import guide
from companion.games import table
from companion.games.play import get_games
from companion.games.presenter import Ending
from companion.games.replay import Game
from companion.games.table import game_in
from companion.games.voice import vary
from companion.language import _, phrase
from companion.people import ages
from companion.people import store as people_store
from companion.people import views as people_views
from companion.people.store import Pair, UnknownPerson
from companion.rules.d20 import D20
from companion.rules.d20.cup import FEWEST_PLAYERS, MOST_PLAYERS
from companion.web import replies
from companion.web.context import get_database
from companion.web.fields import read_number

blueprint = Blueprint("cup", __name__)
blueprint.add_app_template_global(champion_sentence)
blueprint.after_request(guide.note_who_began)

_CUP = "/cup/<int(max=999999999):cup_id>"
_NOTHING_TO_PLAY = phrase("This cup has no game left to play.")
_NEXT = (
    phrase("Next in the cup: {near} against {far}."),
    phrase("Now it’s {near} against {far}."),
    phrase("The cup goes on with {near} against {far}."),
    phrase("Up next: {near} against {far}."),
)


@blueprint.app_template_global()
def pairs_of_unknown_age(cup: Cup) -> list[Pair]:
    """List the pairs whose game is still to be made, and of whom nobody said who is younger."""
    pairs = (match.people for match in cup.to_play if not match.game)
    with get_database().reading() as db:
        return [(a, b) for a, b in pairs if b.id not in ages.beside_others(db, a.id)]


def add_to_ending(game: Game, ending: Ending) -> Ending:
    """Have the winner screen of a cup's game lead on to the next pairing."""
    with get_database().reading() as db:
        cup = cups.of_game(db, game)
    if not cup:
        return ending
    if cup.is_under_way:
        near, far = cup.to_play[0].people
        words = vary(game, _NEXT, near=near.name, far=far.name)
    else:
        words = champion_sentence(cup) if cup.champions else ""
    context = {**ending.context, "cup": cup}
    return ending._replace(what_next="cup/next.html", context=context, last_words=words)


@blueprint.get("/cup")
def show() -> ResponseReturnValue:
    with get_database().reading() as db:
        cup = cups.current(db)
    if replies.is_fetch():
        return replies.json(html=render_template("cup/state.html", cup=cup))
    if cup is None:
        return replies.go_to(".new")
    return render_template("cup/show.html", cup=cup)


@blueprint.route("/cup/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    with get_database().reading() as db:
        everyone = people_store.every(db)
    problem = ""
    chosen, is_quick = [person.id for person in everyone[:MOST_PLAYERS]], True
    if request.method == "POST":
        chosen = list(dict.fromkeys(read_number(n) or 0 for n in request.form.getlist("person")))
        is_quick = request.form.get("length") != "usual"
        problem = _begin(chosen, is_quick)
        if not problem:
            return replies.go_to(".show")
    entrants = [person for person in everyone if person.id in chosen][:MOST_PLAYERS]
    with get_database().reading() as db:
        lengths = {
            "quick": cups.length(db, entrants, is_quick=True),
            "usual": cups.length(db, entrants, is_quick=False),
        }
    context = {"chosen": chosen, "is_quick": is_quick, "lengths": lengths, "problem": problem}
    return render_template("cup/new.html", everyone=everyone, **context), 422 if problem else 200


@blueprint.route("/cup/newcomer", methods=["GET", "POST"])
def newcomer() -> ResponseReturnValue:
    """Add a person, and come back to choosing who is in."""
    return people_views.add(back="cup.new")


@blueprint.post(f"{_CUP}/next")
def play(cup_id: int) -> Response:
    """Go from the cup's page to its next game."""
    try:
        return table.go_to_table(cups.play_next(get_games(), cup_id))
    except NothingToPlay:
        flash(str(_NOTHING_TO_PLAY))
        return replies.go_to(".show")


@blueprint.post(f"{_CUP}/leaving")
def leave(cup_id: int) -> Response:
    """Take out the person whom the button `leaves` names, or let back the one in `returns`."""
    has_left = "leaves" in request.form
    person_id = read_number(request.form.get("leaves" if has_left else "returns", ""))
    with get_database().changing() as db:
        cups.set_left(db, cup_id, person_id or 0, has_left)
    return replies.go_to(".show")


@blueprint.route(f"{_CUP}/stop", methods=["GET", "POST"])
def stop(cup_id: int) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("cup/stop.html")
    with get_database().changing() as db:
        is_stopped = cups.stop(db, cup_id)
    if is_stopped:
        flash(_("The cup is stopped. Its games still count in Trophies."))
    else:
        flash(_("That cup is over already."))
    return replies.go_to("home.show")


@blueprint.get("/g/<game_id>/cup")
def sheet(game_id: str) -> Response:
    game = game_in(D20, game_id)
    with get_database().reading() as db:
        cup = cups.of_game(db, game)
    return table.sheet("cup/sheet.html", game, cup=cup)


@blueprint.post("/g/<game_id>/cup")
def play_on(game_id: str) -> Response:
    """Go from the winner screen of a cup's game to the next game."""
    game = game_in(D20, game_id)
    try:
        return table.board(cups.play_next(get_games(), game.cup or abort(404)))
    except NothingToPlay:
        return table.board(get_games().get(game_id), str(_NOTHING_TO_PLAY), 409)


def _begin(person_ids: list[int], is_quick: bool) -> str:
    """Begin a cup. Return why it cannot begin, or "" if it has."""
    if not FEWEST_PLAYERS <= len(person_ids) <= MOST_PLAYERS:
        return _(
            "Choose {fewest} to {most} faces. You have {chosen}.",
            fewest=FEWEST_PLAYERS,
            most=MOST_PLAYERS,
            chosen=len(person_ids),
        )
    try:
        with get_database().changing() as db:
            cups.begin(db, person_ids, is_quick=is_quick)
    except CupUnderWay:
        return _("A cup is under way already. Finish that one, or stop it first.")
    except UnknownPerson:
        return _("One of those people is no longer here. Check the faces, and start again.")
    return ""
