"""The deck check: is this list, or this saved deck, fit for an official game?"""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from wtforms import TextAreaField

from companion.cards import decklist
from companion.cards.errors import CardError, NoCatalogue
from companion.household import deck_check
from companion.rules.official.editions import EDITIONS
from companion.web import replies
from companion.web.host import host, household
from companion.web.official.forms import edition_field

blueprint = Blueprint("check", __name__)


class ListForm(FlaskForm):
    edition = edition_field()
    text = TextAreaField("Paste a deck list")
    file = FileField("Or choose its file")


@blueprint.route("/official/check", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    """With a `deck`, that deck is checked unless a list is sent."""
    asked = request.args.get("edition", "")
    form = ListForm(edition=asked if asked in EDITIONS else household().official.choices().edition)
    saved = {str(deck.id): deck for deck in household().decks.every()}
    has_list = request.files.get("file") or (form.text.data or "").strip()
    deck = verdict = None
    if "deck" in request.values and not has_list:
        deck = saved.get(request.values["deck"]) or abort(404)
    if not form.is_submitted() or form.validate():
        edition = EDITIONS[form.edition.data]
        if deck:
            verdict = deck_check.of_deck(deck, edition, host().catalogue.get)
        elif form.is_submitted() and (listed := _read(form)):
            verdict = deck_check.of_list(listed, edition)
    return replies.form_page(
        "official/check.html",
        form,
        verdict=verdict,
        edition=EDITIONS.get(form.edition.data),
        deck=deck,
        decks=saved.values(),
        no_catalogue=None if host().catalogue.count() else str(NoCatalogue()),
        rotation=deck_check.ROTATION,
    )


def _read(form: ListForm) -> decklist.DeckList | None:
    """None where the list cannot be read, with the reason beside its field."""
    upload = request.files.get("file")
    field, content = (form.file, upload.read()) if upload else (form.text, form.text.data or "")
    if not content.strip():
        field.errors = ["There is no list here yet. Paste one, or choose its file."]
        return None
    try:
        listed = household().deck_lists.read(content)
    except CardError as error:
        field.errors = [str(error)]
        return None
    # A browser forgets the file, and the list is needed again to try other rules.
    if upload and len(content) <= decklist.MAX_BYTES:
        form.text.data, form.text.raw_data = decklist.as_text(content), None
    return listed
