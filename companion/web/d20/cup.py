"""The family cup: its page, and its sheet at the table."""

from flask import Blueprint, Response, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from companion.household.cups import Cup, CupUnderWay, NothingToPlay
from companion.household.people import UnknownPerson
from companion.rules.d20 import D20
from companion.rules.d20.cup import FEWEST_PLAYERS, MOST_PLAYERS
from companion.store.people import Pair
from companion.web import people, replies
from companion.web.d20 import guide
from companion.web.d20.choices import champion_sentence
from companion.web.fields import read_number
from companion.web.host import host, household
from companion.web.move_forms import game_in
from companion.web.words import listed

blueprint = Blueprint("cup", __name__)
blueprint.add_app_template_global(champion_sentence)
blueprint.add_app_template_global(listed)
blueprint.after_request(guide.note_who_began)

_CUP = "/cup/<int(max=999999999):cup_id>"
_NOTHING_TO_PLAY = "This cup has no game left to play."


@blueprint.app_template_global()
def pairs_of_unknown_age(cup: Cup) -> list[Pair]:
    """Among those whose game is still to be made."""
    pairs = (match.people for match in cup.to_play if not match.game)
    return [(a, b) for a, b in pairs if b.id not in household().people.ages_beside(a.id)]


@blueprint.get("/cup")
def show() -> ResponseReturnValue:
    cup = household().cups.current()
    if replies.is_fetch():
        return replies.json(html=render_template("cup/state.html", cup=cup))
    if cup is None:
        return replies.go_to(".new")
    return render_template("cup/show.html", cup=cup)


@blueprint.route("/cup/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    cups, everyone, problem = household().cups, household().people.every(), ""
    chosen, is_quick = [person.id for person in everyone[:MOST_PLAYERS]], True
    if request.method == "POST":
        chosen = list(dict.fromkeys(read_number(n) or 0 for n in request.form.getlist("person")))
        is_quick = request.form.get("length") != "usual"
        if not (problem := _begin(chosen, is_quick)):
            return replies.go_to(".show")
    lengths = {"quick": cups.terms(is_quick=True), "usual": cups.terms(is_quick=False)}
    context = {"chosen": chosen, "is_quick": is_quick, "lengths": lengths, "problem": problem}
    return render_template("cup/new.html", everyone=everyone, **context), 422 if problem else 200


@blueprint.route("/cup/newcomer", methods=["GET", "POST"])
def newcomer() -> ResponseReturnValue:
    return people.add(back="cup.new")


@blueprint.post(f"{_CUP}/next")
def play(cup_id: int) -> Response:
    try:
        return replies.go_to_table(household().cups.play_next(cup_id))
    except NothingToPlay:
        flash(_NOTHING_TO_PLAY)
        return replies.go_to(".show")


@blueprint.post(f"{_CUP}/leaving")
def leave(cup_id: int) -> Response:
    """A button says how things should end up, as `leaves` or as `returns`."""
    has_left = "leaves" in request.form
    person_id = read_number(request.form.get("leaves" if has_left else "returns", ""))
    household().cups.set_left(cup_id, person_id or 0, has_left)
    return replies.go_to(".show")


@blueprint.route(f"{_CUP}/stop", methods=["GET", "POST"])
def stop(cup_id: int) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("cup/stop.html")
    if household().cups.close(cup_id):
        flash("The cup is stopped. Its games still count in Trophies.")
    else:
        flash("That cup is over already.")
    return replies.go_to("home.show")


@blueprint.get("/g/<game_id>/cup")
def sheet(game_id: str) -> Response:
    game = game_in(D20, game_id)
    return replies.sheet("cup/sheet.html", game, cup=household().cups.of_game(game))


@blueprint.post("/g/<game_id>/cup")
def play_on(game_id: str) -> Response:
    game = game_in(D20, game_id)
    try:
        return replies.board(household().cups.play_next(game.cup or abort(404)))
    except NothingToPlay:
        return replies.board(host().games.get(game_id), _NOTHING_TO_PLAY, 409)


def _begin(person_ids: list[int], is_quick: bool) -> str:
    """Why not, if not."""
    if not FEWEST_PLAYERS <= len(person_ids) <= MOST_PLAYERS:
        return f"Choose {FEWEST_PLAYERS} to {MOST_PLAYERS} faces. You have {len(person_ids)}."
    try:
        household().cups.begin(person_ids, is_quick=is_quick)
    except CupUnderWay:
        return "A cup is under way already. Finish that one, or stop it first."
    except UnknownPerson:
        return "One of those people is no longer here. Check the faces, and start again."
    return ""
