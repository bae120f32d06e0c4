"""Settling, one at a time, the lines of a list that were ambiguous or not understood."""

import re

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import HiddenField
from wtforms.form import BaseForm

from companion.cards import decklist
from companion.cards.deck import OpenLine, fingerprint
from companion.cards.errors import CardError, CountNeeded
from companion.household.decks import DeckChanged
from companion.rules.core import MAX_CARD_NAME
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.web import replies
from companion.web.cards import finder
from companion.web.cards.builder import PrintingForm
from companion.web.cards.decks import STALE
from companion.web.fields import NumberField, TextField
from companion.web.host import host, household

blueprint = Blueprint("open_lines", __name__, url_prefix="/decks/<int:deck_id>")

_COUNT = NumberField("How many", low=1, high=MAX_DECK_SIZE, optional=True)


class LineForm(FlaskForm):
    stamp = HiddenField()
    do = HiddenField()
    card_id = HiddenField()
    line = TextField("The line", longest=decklist.MAX_LINE)
    count = _COUNT


class LineCardForm(PrintingForm):
    stamp = HiddenField()
    count = _COUNT


@blueprint.route("/lines", methods=["GET", "POST"])
def settle(deck_id: int) -> ResponseReturnValue:
    deck = household().decks.get(deck_id)
    if not deck.contents.open_lines:
        return replies.go_to("builder.show", deck_id=deck_id)
    first = deck.contents.open_lines[0]
    line, stamp = first.line[: decklist.MAX_LINE], fingerprint(deck.contents)
    form = LineForm(line=line, stamp=stamp, count=first.copies)
    if form.validate_on_submit():
        try:
            _settle(deck_id, form)
        except DeckChanged:
            flash(STALE)
        except CardError as error:
            (form.count if isinstance(error, CountNeeded) else form.line).errors = [str(error)]
        if not form.errors:
            return replies.go_to(".settle", deck_id=deck_id)
    candidates = household().deck_lists.candidates(first)
    context = {"deck": deck, "candidates": candidates, "found": finder.results()}
    return replies.form_page("cards/lines.html", form, most_copies=MAX_DECK_SIZE, **context)


@blueprint.route("/lines/card", methods=["GET", "POST"])
def type_card(deck_id: int) -> ResponseReturnValue:
    deck = household().decks.get(deck_id)
    if not deck.contents.open_lines:
        flash(STALE)
        return replies.go_to("builder.show", deck_id=deck_id)
    first, form = deck.contents.open_lines[0], LineCardForm.of(None)
    if not form.is_submitted():
        _begin_with(form, first)
        form.stamp.data = fingerprint(deck.contents)
    elif form.validate():
        try:
            lists = household().deck_lists
            lists.settle_first(deck_id, form.stamp.data, form.printing(), form["count"].data)
            return replies.go_to(".settle", deck_id=deck_id)
        except DeckChanged:  # what was typed stays, beside the line that is first now
            form.stamp.data = fingerprint(deck.contents)
            form.form_errors.append("The deck has changed. If this is still the line, tap again.")
        except CardError as error:
            form.form_errors.append(str(error))
    context = {"deck": deck, "line": first, "most_copies": MAX_DECK_SIZE}
    return replies.form_page("cards/line-card.html", form, **context)


def _begin_with(form: BaseForm, line: OpenLine) -> None:
    card = decklist.card_line(line.line[: decklist.MAX_LINE]).card
    form["name"].data = re.split(r" [\[#\d]", card)[0][:MAX_CARD_NAME]
    form["count"].data = line.copies
    if hp := re.search(r"\b(\d{1,4}) ?hp\b", card, re.I):
        form["hp"].data = int(hp[1])


def _settle(deck_id: int, form: LineForm) -> None:
    lists, stamp, count = household().deck_lists, form.stamp.data, form.count.data
    if form.card_id.raw_data:
        if (card := host().catalogue.get(form.card_id.data or "")) is None:
            raise CardError(finder.NOT_FOUND)
        lists.settle_first(deck_id, stamp, card, count)
    elif form.do.data == "leave out":
        lists.settle_first(deck_id, stamp, None)
    elif form.do.data == "guess":
        lists.guess_all(deck_id, stamp, count)
    else:
        lists.mend_first(deck_id, stamp, form.line.data or "", count)
