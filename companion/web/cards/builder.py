"""Building a deck: adding cards, counting copies, and correcting a card."""

from collections import Counter
from urllib.parse import quote, urlencode

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from msgspec.structs import replace
from wtforms import HiddenField, SelectChoice, SelectField

from companion.cards.deck import Contents, fingerprint
from companion.cards.errors import DeckFull
from companion.cards.printing import Printing
from companion.rules.core import IllegalMove
from companion.store.decks import Deck
from companion.web.cards import finder, shelf
from companion.web.d20 import card_form
from companion.web.fields import read_number

blueprint = Blueprint("builder", __name__, url_prefix="/decks/<int:deck_id>")

_STAGES = {
    "": "Not given",
    "Basic": "Basic",
    "Baby": "Baby",
    "Stage1": "Stage 1",
    "Stage2": "Stage 2",
}


class PrintingForm(FlaskForm, card_form.CardForm):
    stamp = HiddenField()
    stage = SelectField("Stage")

    @classmethod
    def of(cls, card: Printing | None, contents: Contents) -> "PrintingForm":
        stage = (card and card.stage) or ""
        data = card_form.as_form_data(card.to_card() if card else None)
        form = cls(data=data, stage=stage, stamp=fingerprint(contents))
        stages = _STAGES if stage in _STAGES else _STAGES | {stage: stage}
        form.stage.choices = [SelectChoice(*each) for each in stages.items()]
        return form

    def printing(self, wrong: Printing | None = None) -> Printing:
        card = self.card(wrong.to_card() if wrong else None)
        right = wrong.corrected(card) if wrong else Printing.from_card(card)
        return replace(right, stage=self.stage.data or None)


@blueprint.get("")
def show(deck_id: int) -> str:
    deck = shelf.get(deck_id)
    return render_template(
        "cards/deck.html",
        deck=deck,
        found=finder.results(),
        copies=Counter(card.id for card in deck.contents.pokemon),
        search=_search(),
        copy_name=shelf.unused_name(deck.name),
    )


@blueprint.post("")
def change(deck_id: int) -> ResponseReturnValue:
    key, _, wanted = request.form.get("copies", "").partition(":")
    place = f"found-{request.form['card_id']}" if finder.is_pick() else f"card-{key}"
    try:
        if finder.is_pick():
            _add(deck_id, finder.picked(), request.form.get("stamp"))
        else:
            shelf.change(deck_id, lambda held: _with_copies(held, key, read_number(wanted)))
    except (DeckFull, IllegalMove) as error:
        flash(str(error))
    # The search and the place on the page come back, also without JavaScript.
    return redirect(f"/decks/{deck_id}{_search()}#{quote(place)}", 303)


@blueprint.route("/cards/new", methods=["GET", "POST"])
def type_card(deck_id: int) -> ResponseReturnValue:
    deck = shelf.get(deck_id)
    form = PrintingForm.of(None, deck.contents)
    if form.validate_on_submit():
        try:
            return _back_to(_add(deck_id, form.printing(), form.stamp.data), form.printing())
        except DeckFull as error:
            form.form_errors.append(str(error))
    return _card_page(deck, form, None)


@blueprint.route("/cards/<key>", methods=["GET", "POST"])
def correct(deck_id: int, key: str) -> ResponseReturnValue:
    deck = shelf.get(deck_id)
    if (wrong := deck.contents.card(key)) is None:
        flash(shelf.STALE)
        return redirect(shelf.url(deck), 303)
    form = PrintingForm.of(wrong, deck.contents)
    if form.validate_on_submit():
        right = form.printing(wrong)
        return _back_to(shelf.change(deck_id, lambda held: held.correcting(wrong, right)), right)
    return _card_page(deck, form, wrong)


def _add(deck_id: int, card: Printing, stamp: str | None) -> Deck:
    def add_once(held: Contents) -> Contents:
        if held.copies(card) and stamp != fingerprint(held):  # a second tap on the same page
            flash(shelf.STALE)
            return held
        return held.adding(card)

    return shelf.change(deck_id, add_once)


def _with_copies(held: Contents, key: str, wanted: int | None) -> Contents:
    """A button names the count that it leads to, so that it can be sent twice."""
    card = held.card(key)
    if card is None or wanted is None:
        return held
    return held.adding(card, wanted - held.copies(card))


def _search() -> str:
    kept = {name: request.args[name] for name in ("q", "shown") if request.args.get(name)}
    return f"?{urlencode(kept)}" if kept else ""


def _back_to(deck: Deck, card: Printing) -> ResponseReturnValue:
    return redirect(f"{shelf.url(deck)}#card-{fingerprint(card)}", 303)


def _card_page(deck: Deck, form: PrintingForm, card: Printing | None) -> ResponseReturnValue:
    page = render_template("cards/card.html", deck=deck, form=form, card=card)
    return page, 422 if form.errors else 200
