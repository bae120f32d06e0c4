"""The pages on which people are added, changed, merged and removed."""

from flask import Blueprint, Response, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from msgspec.structs import replace
from wtforms import BooleanField

from companion.household import nicknames
from companion.household.ages import DoesNotFit
from companion.household.people import PlayedEachOther, RenamedMeanwhile, UnknownPerson
from companion.rules.text import as_json
from companion.store.people import NameTaken, Person
from companion.web import replies
from companion.web.age_form import AgeForm
from companion.web.fields import ChoiceField, ShownField
from companion.web.host import household
from companion.web.person_form import PersonForm, as_form_data

blueprint = Blueprint("people", __name__)

_ID = "<int(max=999999999):person_id>"
_METHODS = ("GET", "POST")
_TAKEN = "Another player has that name."
_WAYS_BACK = {  # by `?back=`
    "home": "home.show",
    "options": "d20_setup.options",
    "official": "official_setup.start",
    "cup": "cup.show",
    "trophies": "scoreboard.show",
}


class OnePersonForm(FlaskForm, PersonForm):
    wants_sums = BooleanField("Do the sums for me")
    shown = ShownField()

    @classmethod
    def of(cls, person: Person) -> "OnePersonForm":
        own = {"name": nicknames.own_name(person), "wants_sums": person.wants_sums}
        form = cls(data=as_form_data(person) | own, shown=as_json(person))
        form.offer(household().decks.every())
        return form

    def person(self, person_id: int) -> Person:
        return replace(super().person(person_id), wants_sums=self.wants_sums.data)


class MergeForm(FlaskForm):
    really = ChoiceField("Who was it really?", coerce=int)


@blueprint.app_errorhandler(UnknownPerson)
def _unknown_person(_error: UnknownPerson) -> Response:
    message = "That person is no longer here. They were removed, or merged with someone."
    return replies.notice(message, 404, "Nothing here")


@blueprint.get("/people")
def show() -> str:
    decks = {deck.id: deck for deck in household().decks.every()}
    return render_template("people/all.html", people=household().people.every(), decks=decks)


@blueprint.route("/people/new", methods=_METHODS)
def add(back: str = "people.show") -> ResponseReturnValue:
    blank = household().people.newcomer()
    form, ages = OnePersonForm.of(blank), AgeForm(blank)
    if form.validate_on_submit():
        try:
            added = household().people.add(form.person(blank.id), ages.changes())
            flash(f"Welcome, {added.name}!")
            return replies.go_to(back)
        except NameTaken:
            form.name.errors = [_TAKEN]
        except DoesNotFit as misfit:
            form.form_errors = ages.refusal(misfit)
    return replies.form_page("people/person.html", form, person=None, ages=ages, back=back)


@blueprint.route(f"/people/{_ID}", methods=_METHODS)
def edit(person_id: int) -> ResponseReturnValue:
    person = household().people.get(person_id)
    form, ages = OnePersonForm.of(person), AgeForm(person)
    back = _WAYS_BACK.get(request.args.get("back", ""), "people.show")
    if form.validate_on_submit():
        shown, edited = form.shown.read(Person), form.person(person_id)
        try:
            saved = household().people.edit(person_id, shown, edited, ages.changes())
            is_renamed = saved.name != person.name
            flash(f"{person.name} is now {saved.name}." if is_renamed else "Saved.")
            return replies.go_to(back)
        except NameTaken:
            form.name.errors = [f"{_TAKEN} If they are one person, merge them below."]
        except DoesNotFit as misfit:
            form.form_errors = ages.refusal(misfit)
        except RenamedMeanwhile:
            form.name.errors = [f"This person is now {person.name}. Save again to change that."]
            form.shown.data = as_json(replace(shown, name=person.name))
    return replies.form_page("people/person.html", form, person=person, ages=ages, back=back)


@blueprint.route(f"/people/{_ID}/merge", methods=_METHODS)
def merge(person_id: int) -> ResponseReturnValue:
    people, form = household().people, MergeForm()
    double = people.get(person_id)
    others = {each.id: each for each in people.every() if each != double}
    form.really.offer([(each.id, each.name) for each in others.values()])
    if form.validate_on_submit():
        try:
            person = people.merge(person_id, form.really.data)
            flash(f"{double.name}’s games are now {person.name}’s.")
            return replies.go_to("people.show")
        except PlayedEachOther:
            form.really.errors = [
                f"{double.name} and {others[form.really.data].name} have played each other, so "
                "they cannot be one person. If those games were a mistake, delete them first."
            ]
    games = people.count_games(person_id)
    return replies.form_page("people/merge.html", form, person=double, others=others, games=games)


@blueprint.route(f"/people/{_ID}/remove", methods=_METHODS)
def remove(person_id: int) -> ResponseReturnValue:
    people = household().people
    if request.method == "POST":
        people.remove(person_id)
        return replies.go_to("people.show")
    person, games = people.get(person_id), people.count_games(person_id)
    return render_template("people/remove.html", person=person, games=games)
