"""The pages on which people are added, changed, merged, removed and seated."""

from sqlite3 import Connection

from flask import Blueprint, Response, current_app, flash, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from companion.language import _, phrase
from companion.people import default_names, editing, merging, robots, seats, store
from companion.people.ages import DoesNotFit
from companion.people.editing import RenamedMeanwhile
from companion.people.forms import AgeForm, MergeForm, NewcomerForm, OnePersonForm, as_form_data
from companion.people.merging import PlayedEachOther
from companion.people.store import NameTaken, Person, UnknownPerson
from companion.rules.core import other
from companion.rules.text import as_json
from companion.web import replies
from companion.web.context import get_database

blueprint = Blueprint("people", __name__)
blueprint.add_app_template_global(seats.key_of)

PERSON_GONE = phrase("That person is no longer here. Pick someone else.")
PERSON_ID = "<int(max=999999999):person_id>"
_METHODS = ("GET", "POST")
_WAYS_BACK = {  # by `?back=`
    "home": "home.show",
    "options": "d20_setup.options",
    "official": "official_pages.start",
    "cup": "cup.show",
    "trophies": "trophies.show",
}
_SET_UPS = {"official": "official_pages.start", "options": "d20_setup.options"}  # by `?for=`


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["language"].followers.append(default_names.follow_language)
    state.app.jinja_env.globals.update(HELP_LEVELS=editing.HELP_LEVELS)


@blueprint.app_errorhandler(UnknownPerson)
def _unknown_person(_error: UnknownPerson) -> Response:
    message = _("That person is no longer here. They were removed, or merged with someone.")
    return replies.notice(message, 404, _("Nothing here"))


@blueprint.get("/people")
def show() -> str:
    with get_database().reading() as db:
        people, decks = store.every(db), {deck.id: deck for deck in store.deck_choices(db)}
    return render_template("people/all.html", people=people, decks=decks)


@blueprint.route("/people/new", methods=_METHODS)
def add(back: str = "people.show") -> ResponseReturnValue:
    """Add a person, and then go to the endpoint `back`."""
    with get_database().reading() as db:
        blank = store.newcomer(store.every(db))
    form, ages = OnePersonForm.of(blank), AgeForm(blank)
    if form.validate_on_submit():
        try:
            with get_database().writing() as db:
                added = editing.add(db, form.person(blank.id), ages.changes())
                _take_deck(db, added)
            flash(_("Welcome, {name}!", name=added.name))
            return replies.go_to(back)
        except NameTaken:
            form.name.errors = [_("Another player has that name.")]
        except DoesNotFit as misfit:
            form.form_errors = ages.refusal(misfit)
    return replies.form_page("people/person.html", form, person=None, ages=ages, back=back)


@blueprint.route(f"/people/{PERSON_ID}", methods=_METHODS)
def edit(person_id: int) -> ResponseReturnValue:
    with get_database().reading() as db:
        person = store.get(db, person_id)
    form, ages = OnePersonForm.of(person), AgeForm(person)
    back = _WAYS_BACK.get(request.args.get("back", ""), "people.show")
    if form.validate_on_submit():
        shown, edited = form.shown.read(Person), form.person(person_id)
        try:
            with editing.saving(get_database()) as db:
                saved = editing.edit(db, shown, edited, ages.changes())
                if saved.deck_id != person.deck_id:
                    _take_deck(db, saved)
            if saved.name == person.name:
                flash(_("Saved."))
            else:
                flash(_("{old} is now {new}.", old=person.name, new=saved.name))
            return replies.go_to(back)
        except NameTaken:
            form.name.errors = [
                _("Another player has that name. If they are one person, merge them below.")
            ]
        except DoesNotFit as misfit:
            form.form_errors = ages.refusal(misfit)
        except RenamedMeanwhile:
            form.name.errors = [
                _("This person is now {name}. Save again to change that.", name=person.name)
            ]
            form.shown.data = as_json(replace(shown, name=person.name))
    return replies.form_page("people/person.html", form, person=person, ages=ages, back=back)


@blueprint.route(f"/people/{PERSON_ID}/merge", methods=_METHODS)
def merge(person_id: int) -> ResponseReturnValue:
    with get_database().reading() as db:
        double, games = store.get(db, person_id), store.count_games(db, person_id)
        others = {each.id: each for each in store.every(db) if each != double}
    form = MergeForm()
    form.really.offer([(each.id, each.name) for each in others.values()])
    if form.validate_on_submit():
        try:
            with editing.saving(get_database()) as db:
                person = merging.merge(db, person_id, form.really.data)
            flash(_("{double}’s games are now {name}’s.", double=double.name, name=person.name))
            return replies.go_to("people.show")
        except PlayedEachOther:
            form.really.errors = [
                _(
                    "{double} and {name} have played each other, so "
                    "they cannot be one person. If those games were a mistake, delete them first.",
                    double=double.name,
                    name=others[form.really.data].name,
                )
            ]
    return replies.form_page("people/merge.html", form, person=double, others=others, games=games)


@blueprint.route(f"/people/{PERSON_ID}/remove", methods=_METHODS)
def remove(person_id: int) -> ResponseReturnValue:
    """Remove a person. Their games stay, because they are somebody else's games too."""
    if request.method == "POST":
        with editing.saving(get_database()) as db:
            store.remove(db, person_id)
        return replies.go_to("people.show")
    with get_database().reading() as db:
        person, games = store.get(db, person_id), store.count_games(db, person_id)
    return render_template("people/remove.html", person=person, games=games)


@blueprint.route("/seats/<int(max=1):seat>", methods=_METHODS)
def seat(seat: int) -> ResponseReturnValue:
    """Ask who sits there. Its own post adds someone, so that a refusal keeps the address."""
    with get_database().reading() as db:
        blank, candidates = seats.newcomer(db, seat), seats.candidates(db, seat)
        is_for_d20 = request.args.get("for") != "official"
        playing = seats.with_robot(db) if is_for_d20 else seats.current(db)
        offered_robots = robots.every(db) if is_for_d20 else []
    form = NewcomerForm(data=as_form_data(blank))
    form.offer(())
    if form.validate_on_submit():
        try:
            with get_database().writing() as db:
                seats.give(db, seat, editing.add_once(db, form.person(blank.id)))
            return replies.go_to(_origin())
        except NameTaken:
            form.name.errors = [_("Another player has that name. Tap their face, or type another.")]
    return replies.form_page(
        "people/seat.html",
        form,
        seat=seat,
        onward=_onward(),
        back_to=url_for(_origin()),
        candidates=candidates,
        robots=offered_robots,
        sitter=playing[seat],
        rival=playing[other(seat)],
    )


@blueprint.post("/seats/<int(max=1):seat>/person")
def give_seat(seat: int) -> ResponseReturnValue:
    try:
        with get_database().writing() as db:
            seats.give(db, seat, seats.player_called(db, request.form.get("person", "")))
    except UnknownPerson:
        flash(str(PERSON_GONE))
        return replies.go_to(".seat", seat=seat, **_onward())
    return replies.go_to(_origin())


def _take_deck(db: Connection, person: Person) -> None:
    """Put a new usual deck's cards in its owner's box, which the app hands in the way to do."""
    current_app.extensions["box_usual_deck"](db, person)


def _onward() -> dict[str, str]:
    """`?for=` marks a visit from a set-up page, which it goes back to."""
    return {"for": request.args["for"]} if request.args.get("for") in _SET_UPS else {}


def _origin() -> str:
    return _SET_UPS.get(request.args.get("for", ""), "home.show")
