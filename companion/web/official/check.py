"""The deck check: is this list, or this saved deck, fit for an official game?"""

from collections.abc import Sequence
from typing import NamedTuple

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from wtforms import TextAreaField

from companion.cards import decklist
from companion.cards.errors import CardError, NoCatalogue
from companion.rules.official import deck_check
from companion.rules.official.editions import EDITION_LABELS, EDITIONS, Edition
from companion.store import decks
from companion.web.cards import shelf
from companion.web.fields import ChoiceField
from companion.web.official import printings, setup
from companion.web.services import services

blueprint = Blueprint("check", __name__)


class ListForm(FlaskForm):
    edition = ChoiceField("Which rules?", EDITION_LABELS.items())
    text = TextAreaField("Paste a deck list")
    file = FileField("Or choose its file")


class Verdict(NamedTuple):
    title: str
    entries: Sequence[deck_check.Entry]
    findings: Sequence[deck_check.Finding]
    unknown: Sequence[decklist.Unknown] = ()
    guessed: Sequence[decklist.Ambiguous] = ()

    @property
    def is_legal(self) -> bool:
        return deck_check.is_legal(self.findings)


@blueprint.route("/official/check", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    asked = request.args.get("edition", "")
    form = ListForm(edition=asked if asked in EDITIONS else setup.remembered().edition)
    saved = shelf.by_form_value()
    verdict = None
    if form.validate_on_submit():
        verdict = _of_list(form)
    elif "deck" in request.args and not form.is_submitted():
        deck = saved.get(request.args["deck"]) or abort(404)
        verdict = _of_deck(deck, EDITIONS[form.edition.data])
    no_catalogue = None if services().catalogue.count() else str(NoCatalogue())
    context = {"verdict": verdict, "decks": saved.values(), "no_catalogue": no_catalogue}
    return render_template("official/check.html", form=form, **context), 422 if form.errors else 200


def _of_deck(deck: decks.Deck, edition: Edition) -> Verdict:
    entries = printings.to_entries(deck.contents.cards, deck.contents.set_aside)
    return Verdict(deck.name, entries, deck_check.check(entries, edition))


def _of_list(form: ListForm) -> Verdict | None:
    """None where the list cannot be read, with the reason beside its field."""
    upload = request.files.get("file")
    field, content = (form.file, upload.read()) if upload else (form.text, form.text.data or "")
    if not content.strip():
        field.errors = ["There is no list here yet. Paste one, or choose its file."]
        return None
    try:
        read = decklist.read(content, services().catalogue)
    except CardError as error:
        field.errors = [str(error)]
        return None
    entries = printings.to_entries(read.best_guess(), read.set_aside)
    findings = deck_check.check(entries, EDITIONS[form.edition.data])
    # Which printing is meant makes no difference here, but which name does.
    guessed = [
        each
        for each in read.ambiguous
        if each.candidates[0].name.casefold() not in each.line.casefold()
    ]
    return Verdict(read.title or "This deck", entries, findings, read.unknown, guessed)
