"""Starting an official game, with the choices of last time."""

from collections.abc import Iterable

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from wtforms import BooleanField, FormField, SelectChoice, SelectField

from companion.household.lineup import key_of
from companion.household.official_setup import Choices
from companion.rules.official.editions import MAX_PRIZES
from companion.store.decks import Deck
from companion.store.people import Person
from companion.web import replies
from companion.web.fields import ChoiceField
from companion.web.host import household
from companion.web.lineup_form import PLAYERS_CHANGED, LineUpForm, SeatForm
from companion.web.official.forms import edition_field

blueprint = Blueprint("official_setup", __name__)


class SideForm(SeatForm):
    deck = SelectField("Saved deck")

    def offer(self, decks: Iterable[Deck]) -> None:
        self.decks = {str(deck.id): deck for deck in decks}
        named = (SelectChoice(value, deck.name) for value, deck in self.decks.items())
        self.deck.choices = [SelectChoice("", "None"), *named]

    def bringing(self, person: Person) -> Person:
        deck = self.decks.get(self.deck.data)
        return replace(person, deck_id=deck.id if deck else None)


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
    seated = setup.lineup()
    near, far = ({"person": key_of(each), "deck": str(each.deck_id or "")} for each in seated)
    form = ChoicesForm(obj=setup.choices(), near=near, far=far)
    if not (pair := form.pair_among(seated)):
        flash(PLAYERS_CHANGED)
        form = ChoicesForm(formdata=None, data=form.data | {"near": near, "far": far})
    for side in form.sides:
        side.offer(decks)
    if pair and form.validate_on_submit():
        wanted = form.sides[0].bringing(pair[0]), form.sides[1].bringing(pair[1])
        return replies.go_to_table(setup.save_and_start(wanted, form.choices()))
    return replies.form_page(
        "official/start.html", form, pair=pair or seated, has_decks=bool(decks)
    )
