"""Settling, one at a time, the lines of a list that were ambiguous or not understood."""

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import HiddenField

from companion.cards.deck import fingerprint
from companion.cards.decklist import MAX_LINE
from companion.cards.errors import CardError
from companion.household.decks import DeckChanged
from companion.web import replies
from companion.web.cards import finder
from companion.web.cards.decks import STALE
from companion.web.fields import TextField
from companion.web.host import host, household

blueprint = Blueprint("open_lines", __name__, url_prefix="/decks/<int:deck_id>")


class LineForm(FlaskForm):
    stamp = HiddenField()
    do = HiddenField()
    card_id = HiddenField()
    line = TextField("The line", longest=MAX_LINE)


@blueprint.route("/lines", methods=["GET", "POST"])
def settle(deck_id: int) -> ResponseReturnValue:
    deck = household().decks.get(deck_id)
    if not deck.contents.open_lines:
        return replies.go_to("builder.show", deck_id=deck_id)
    first = deck.contents.open_lines[0]
    form = LineForm(line=first.line[:MAX_LINE], stamp=fingerprint(deck.contents))
    if form.validate_on_submit():
        try:
            _settle(deck_id, form)
        except DeckChanged:
            flash(STALE)
        except CardError as error:
            form.line.errors = [str(error)]
        if not form.errors:
            return replies.go_to(".settle", deck_id=deck_id)
    candidates = household().deck_lists.candidates(first)
    return replies.form_page("cards/lines.html", form, deck=deck, candidates=candidates)


def _settle(deck_id: int, form: LineForm) -> None:
    lists, stamp = household().deck_lists, form.stamp.data
    if form.card_id.raw_data:
        if (card := host().catalogue.get(form.card_id.data or "")) is None:
            raise CardError(finder.NOT_FOUND)
        lists.settle_first(deck_id, stamp, card)
    elif form.do.data == "leave out":
        lists.settle_first(deck_id, stamp, None)
    elif form.do.data == "guess":
        lists.guess_all(deck_id, stamp)
    else:
        lists.mend_first(deck_id, stamp, form.line.data or "")
