"""Starting an official game, with the choices of last time."""

from collections.abc import Iterable

from flask import Blueprint
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, FormField, SelectChoice, SelectField

from companion.household.decks import Deck
from companion.household.official_setup import Choices
from companion.rules.official.editions import MAX_PRIZES
from companion.web import lineup_form, replies
from companion.web.fields import ChoiceField
from companion.web.host import household
from companion.web.lineup_form import LineUpForm, SeatForm
from companion.web.official.forms import edition_field
from companion.web.person_form import as_form_data

blueprint = Blueprint("official_setup", __name__)


class SideForm(SeatForm):
    deck = SelectField("Saved deck")

    def offer(self, decks: Iterable[Deck]) -> None:
        self.decks = {str(deck.id): deck for deck in decks}
        named = (SelectChoice(value, deck.name) for value, deck in self.decks.items())
        self.deck.choices = [SelectChoice("", "None"), *named]


class ChoicesForm(LineUpForm):
    near = FormField(SideForm)
    far = FormField(SideForm)
    edition = edition_field()
    prizes = ChoiceField(
        "Prizes: fewer make a short game", [(n, str(n)) for n in range(1, MAX_PRIZES + 1)], int
    )
    track_energy = BooleanField("Keep track of Energy")

    def choices(self) -> Choices:
        return Choices(self.edition.data, self.prizes.data, self.track_energy.data)


@blueprint.route("/official", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    setup, decks = household().official, household().decks.every()
    everyone = setup.everyone()
    near, far = map(as_form_data, lineup_form.asked_for(everyone, setup.lineup()))
    form = ChoicesForm(obj=setup.choices(), near=near, far=far)
    form.offer_people(everyone)
    for side in form.sides:
        side.offer(decks)
    if form.validate_on_submit():
        return replies.go_to_table(setup.save_and_start(form.people(), form.choices()))
    return replies.form_page("official/start.html", form, has_decks=bool(decks))
