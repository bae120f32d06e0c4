"""The official game's pages: starting a game, and checking a deck."""

from collections.abc import Iterable

from flask import Blueprint, abort, flash, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from msgspec.structs import replace
from wtforms import BooleanField, FormField, SelectChoice, SelectField, TextAreaField

from companion.catalogue.errors import CardError, NoCatalogue
from companion.decks import decklist
from companion.decks import store as decks_store
from companion.decks.decklist.results import DeckList
from companion.decks.store import Deck
from companion.games import table
from companion.games.play import get_games
from companion.official import deck_check, setup
from companion.official.forms import edition_field
from companion.official.setup import Choices
from companion.people.forms import PLAYERS_CHANGED, LineUpForm, SeatForm
from companion.people.seats import key_of
from companion.people.store import Person
from companion.rules.official.editions import EDITIONS, MAX_PRIZES
from companion.web import replies
from companion.web.context import get_catalogue, get_database
from companion.web.fields import ChoiceField

blueprint = Blueprint("official_pages", __name__)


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


class ListForm(FlaskForm):
    edition = edition_field()
    text = TextAreaField("Paste a deck list")
    file = FileField("Or choose its file")


@blueprint.route("/official", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    with get_database().reading() as db:
        seated, chosen, decks = setup.seated(db), setup.choices(db), decks_store.every(db)
    near, far = ({"person": key_of(each), "deck": str(each.deck_id or "")} for each in seated)
    form = ChoicesForm(obj=chosen, near=near, far=far)
    if not (pair := form.pair_among(seated)):
        flash(PLAYERS_CHANGED)
        form = ChoicesForm(formdata=None, data=form.data | {"near": near, "far": far})
    for side in form.sides:
        side.offer(decks)
    if pair and form.validate_on_submit():
        wanted = form.sides[0].bringing(pair[0]), form.sides[1].bringing(pair[1])
        return table.go_to_table(setup.start(get_games(), wanted, form.choices()))
    return replies.form_page(
        "official/start.html", form, pair=pair or seated, has_decks=bool(decks)
    )


@blueprint.route("/official/check", methods=["GET", "POST"])
def check() -> ResponseReturnValue:
    """With a `deck`, that deck is checked unless a list is sent."""
    asked = request.args.get("edition", "")
    with get_database().reading() as db:
        form = ListForm(edition=asked if asked in EDITIONS else setup.choices(db).edition)
        saved = {str(deck.id): deck for deck in decks_store.every(db)}
    has_list = request.files.get("file") or (form.text.data or "").strip()
    deck = verdict = None
    if "deck" in request.values and not has_list:
        deck = saved.get(request.values["deck"]) or abort(404)
    if not form.is_submitted() or form.validate():
        edition = EDITIONS[form.edition.data]
        if deck:
            verdict = deck_check.of_deck(deck, edition, get_catalogue().get)
        elif form.is_submitted() and (listed := _read(form)):
            verdict = deck_check.of_list(listed, edition)
    return replies.form_page(
        "official/check.html",
        form,
        verdict=verdict,
        edition=EDITIONS.get(form.edition.data),
        deck=deck,
        decks=saved.values(),
        no_catalogue=None if get_catalogue().count() else str(NoCatalogue()),
        rotation=deck_check.ROTATION,
    )


def _read(form: ListForm) -> DeckList | None:
    """None where the list cannot be read, with the reason beside its field."""
    from companion.decks.decklist import reader  # slow to load

    upload = request.files.get("file")
    field, content = (form.file, upload.read()) if upload else (form.text, form.text.data or "")
    if not content.strip():
        field.errors = ["There is no list here yet. Paste one, or choose its file."]
        return None
    try:
        listed = reader.read(content, get_catalogue())
    except CardError as error:
        field.errors = [str(error)]
        return None
    # A browser forgets the file, and the list is needed again to try other rules.
    if upload and len(content) <= decklist.MAX_BYTES:
        form.text.data, form.text.raw_data = reader.as_text(content), None
    return listed
