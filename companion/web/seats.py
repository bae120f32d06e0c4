"""The page behind a face on Home: who sits there."""

from flask import Blueprint, flash, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from companion.household import lineup
from companion.household.people import UnknownPerson
from companion.store.people import NameTaken
from companion.web import replies
from companion.web.host import household
from companion.web.person_form import PersonForm, as_form_data

blueprint = Blueprint("seats", __name__, url_prefix="/seats/<int(max=1):seat>")
blueprint.add_app_template_global(lineup.key_of)

PERSON_GONE = "That person is no longer here. Pick someone else."
_SET_UPS = {"official": "official_setup.start", "options": "d20_setup.options"}


def _onward() -> dict[str, str]:
    """`?for=` marks a visit from a set-up page, which it goes back to."""
    return {"for": request.args["for"]} if request.args.get("for") in _SET_UPS else {}


def _origin() -> str:
    return _SET_UPS.get(request.args.get("for", ""), "home.show")


class NewcomerForm(FlaskForm, PersonForm):
    pass


@blueprint.route("", methods=["GET", "POST"])
def show(seat: int) -> ResponseReturnValue:
    """Its own post adds someone, so that a refusal comes back at the page's address."""
    blank = household().seats.newcomer(seat)
    form = NewcomerForm(data=as_form_data(blank))
    form.offer(())
    if form.validate_on_submit():
        try:
            household().seats.give_to_new(seat, form.person(blank.id))
            return replies.go_to(_origin())
        except NameTaken:
            form.name.errors = ["Another player has that name. Tap their face, or type another."]
    return replies.form_page(
        "people/seat.html",
        form,
        seat=seat,
        onward=_onward(),
        back_to=url_for(_origin()),
        candidates=household().seats.candidates(seat),
    )


@blueprint.post("/person")
def give(seat: int) -> ResponseReturnValue:
    try:
        household().seats.give(seat, request.form.get("person", ""))
    except UnknownPerson:
        flash(PERSON_GONE)
        return replies.go_to(".show", seat=seat, **_onward())
    return replies.go_to(_origin())
