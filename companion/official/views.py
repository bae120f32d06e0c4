"""The official game's pages: starting a game, checking a deck, and the rules."""

from collections.abc import Iterable

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from msgspec.structs import replace
from wtforms import BooleanField, FormField, SelectChoice, TextAreaField

from companion.catalogue.errors import CardError, NoCatalogue
from companion.decks import decklist
from companion.decks import store as decks_store
from companion.decks.decklist.results import DeckList
from companion.decks.store import Deck
from companion.games import table
from companion.games.play import get_games
from companion.language import _, pgettext, phrase
from companion.official import attack_text, deck_check, setup, sheet, suggestions, symbols
from companion.official.differences import DIFFERENCES
from companion.official.setup import Choices
from companion.people.forms import PLAYERS_CHANGED, LineUpForm, SeatForm
from companion.people.seats import key_of
from companion.people.store import Person
from companion.rules.core import MAX_POINTS
from companion.rules.official.editions import (
    DECK_SIZE,
    EDITION_LABELS,
    EDITIONS,
    MAX_PRIZES,
    TODAY,
)
from companion.rules.official.moves import UNNAMED_VSTAR_POWER
from companion.web import replies
from companion.web.context import get_catalogue, get_database
from companion.web.fields import ChoiceField, MenuField

blueprint = Blueprint("official_pages", __name__)

# Templates have these as `official`.
FOR_TEMPLATES = {
    "DECK_SIZE": DECK_SIZE,
    "MAX_POINTS": MAX_POINTS,
    "MAX_PRIZES": MAX_PRIZES,
    "CONDITIONS": symbols.CONDITION_SYMBOLS,
    "CONDITION_NAMES": symbols.CONDITION_NAMES,
    "DIFFERENCES": DIFFERENCES,
    "EDITIONS": EDITION_LABELS,
    "ENERGY": symbols.ENERGY_SYMBOLS,
    "ONCE": symbols.ONCE_NAMES,
    "UNNAMED_VSTAR_POWER": UNNAMED_VSTAR_POWER,
    "TODAY": TODAY,
    "could": sheet.could,
    "creature": symbols.creature,
    "energies": symbols.energies,
    "energy_list": symbols.energy_list,
    "energy_name": symbols.energy_name,
    "in_words": attack_text.in_words,
    "is_low": symbols.is_low,
    "mood": symbols.mood,
    "name": symbols.card_name,
    "name_parts": symbols.name_parts,
    "place_mark": symbols.place_mark,
    "place_name": symbols.place_name,
    "rules_name": symbols.rules_name,
    "target_name": symbols.target_name,
    "untracked": suggestions.untracked_energy,
    "working": symbols.working,
}


def _edition_field() -> ChoiceField:
    older = ((name, label) for name, label in EDITION_LABELS.items() if name != TODAY.name)
    return ChoiceField(phrase("Which rules?"), [(TODAY.name, phrase("Today’s rules")), *older])


class SideForm(SeatForm):
    """A seat, and the saved deck that its player brings."""

    deck = MenuField(phrase("Saved deck"))

    def offer(self, decks: Iterable[Deck]) -> None:
        """Make these decks the choices."""
        self.decks = {str(deck.id): deck for deck in decks}
        named = (SelectChoice(value, deck.name) for value, deck in self.decks.items())
        self.deck.choices = [SelectChoice("", pgettext("no deck", "None")), *named]

    def bringing(self, person: Person) -> Person:
        """Return the person with the chosen deck."""
        deck = self.decks.get(self.deck.data)
        return replace(person, deck_id=deck.id if deck else None)


class ChoicesForm(LineUpForm):
    """Who plays, and by which rules."""

    near = FormField(SideForm)
    far = FormField(SideForm)
    edition = _edition_field()
    prizes = ChoiceField(
        phrase("Prizes: fewer make a short game"),
        [(n, str(n)) for n in range(1, MAX_PRIZES + 1)],
        int,
    )
    track_energy = BooleanField(phrase("Keep track of Energy"))

    def choices(self) -> Choices:
        return Choices(self.edition.data, self.prizes.data, self.track_energy.data)


class DeckCheckForm(FlaskForm):
    """A deck list to check, pasted or as a file."""

    edition = _edition_field()
    text = TextAreaField(phrase("Paste a deck list"))
    file = FileField(phrase("Or choose its file"))


@blueprint.route("/official", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    """Ask who plays and by which rules, and start the game."""
    with get_database().reading() as db:
        seated, chosen, decks = setup.seated(db), setup.choices(db), decks_store.every(db)
    near, far = ({"person": key_of(each), "deck": str(each.deck_id or "")} for each in seated)
    form = ChoicesForm(obj=chosen, near=near, far=far)
    if not (pair := form.pair_among(seated)):
        flash(str(PLAYERS_CHANGED))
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
    """Check a list that is sent, or else the saved deck that `deck` names."""
    asked = request.args.get("edition", "")
    with get_database().reading() as db:
        form = DeckCheckForm(edition=asked if asked in EDITIONS else setup.choices(db).edition)
        saved = {str(deck.id): deck for deck in decks_store.every(db)}
    has_list = request.files.get("file") or (form.text.data or "").strip()
    deck = verdict = None
    if "deck" in request.values and not has_list:
        deck = saved.get(request.values["deck"]) or abort(404)
    if not form.is_submitted() or form.validate():
        edition = EDITIONS[form.edition.data]
        if deck:
            verdict = deck_check.of_deck(deck, edition, get_catalogue())
        elif form.is_submitted() and (listed := _read(form)):
            verdict = deck_check.of_list(listed, edition, get_catalogue())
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


@blueprint.get("/official/rules")
def rules() -> str:
    """Show how to play by one edition, which is the last one played unless another is named."""
    with get_database().reading() as db:
        name = request.args.get("edition", setup.choices(db).edition)
    edition = next((each for each in EDITIONS.values() if each.name == name), None) or abort(404)
    return render_template("official/rules.html", layout="official/page.html", edition=edition)


def _read(form: DeckCheckForm) -> DeckList | None:
    """Read the list. Where that fails, put the reason beside its field and return None."""
    from companion.decks.decklist import reader  # slow to load

    upload = request.files.get("file")
    field, content = (form.file, upload.read()) if upload else (form.text, form.text.data or "")
    if not content.strip():
        field.errors = [_("There is no list here yet. Paste one, or choose its file.")]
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
