"""The deck check: is this list, or this saved deck, fit for an official game?"""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from wtforms import TextAreaField

from companion.cards.errors import CardError, NoCatalogue
from companion.household import deck_check
from companion.rules.official.editions import EDITION_LABELS, EDITIONS
from companion.web import replies
from companion.web.fields import ChoiceField
from companion.web.host import host, household

blueprint = Blueprint("check", __name__)


class ListForm(FlaskForm):
    edition = ChoiceField("Which rules?", EDITION_LABELS.items())
    text = TextAreaField("Paste a deck list")
    file = FileField("Or choose its file")


@blueprint.route("/official/check", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    asked = request.args.get("edition", "")
    form = ListForm(edition=asked if asked in EDITIONS else household().official.choices().edition)
    saved = {str(deck.id): deck for deck in household().decks.every()}
    verdict = None
    if form.validate_on_submit():
        verdict = _of_list(form)
    elif "deck" in request.args and not form.is_submitted():
        deck = saved.get(request.args["deck"]) or abort(404)
        verdict = deck_check.of_deck(deck, EDITIONS[form.edition.data])
    no_catalogue = None if host().catalogue.count() else str(NoCatalogue())
    context = {"verdict": verdict, "decks": saved.values(), "no_catalogue": no_catalogue}
    return replies.form_page("official/check.html", form, **context)


def _of_list(form: ListForm) -> deck_check.Verdict | None:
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
    return deck_check.of_list(listed, EDITIONS[form.edition.data])
