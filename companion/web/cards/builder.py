"""Building a deck: adding cards, counting copies, and correcting a card."""

from collections import Counter
from typing import Self

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from msgspec.structs import replace
from wtforms import SelectChoice, SelectField

from companion.cards.conversion import corrected, to_d20
from companion.cards.deck import fingerprint
from companion.cards.errors import DeckFull
from companion.cards.printing import Printing
from companion.web import replies
from companion.web.cards import finder
from companion.web.cards.card_form import D20CardForm
from companion.web.cards.decks import STALE
from companion.web.fields import read_number
from companion.web.host import host, household

blueprint = Blueprint("builder", __name__, url_prefix="/decks/<int:deck_id>")

_STAGES = {
    "": "Not given",
    "Basic": "Basic",
    "Baby": "Baby",
    "Stage1": "Stage 1",
    "Stage2": "Stage 2",
}


class PrintingForm(FlaskForm, D20CardForm):
    stage = SelectField("Stage")

    @classmethod
    def of(cls, card: Printing | None) -> Self:
        stage = (card and card.stage) or ""
        data = cls.data_of(to_d20(card, with_weakness=True)) if card else {}
        form = cls(data=data, stage=stage)
        stages = _STAGES if stage in _STAGES else _STAGES | {stage: stage}
        form.stage.choices = [SelectChoice(*each) for each in stages.items()]
        return form

    def printing(self, wrong: Printing | None = None) -> Printing:
        card = self.card(to_d20(wrong) if wrong else None)
        right = corrected(wrong, card) if wrong else Printing.from_card(card)
        return replace(right, types=card.all_types, stage=self.stage.data or None)


@blueprint.get("")
def show(deck_id: int) -> str:
    deck = household().decks.get(deck_id)
    in_place = request.args.getlist("out")
    every_row = deck.contents.rows
    rows = [row for row in every_row if row.count or fingerprint(row.printing) in in_place]
    return render_template(
        "cards/deck.html",
        deck=deck,
        rows=rows,
        taken_out=[row.printing for row in every_row if row not in rows],
        found=finder.results(),
        copies=Counter(card.id for card in deck.contents.pokemon),
        search=_search(),
        asks_whose="new" in request.args,
    )


@blueprint.post("")
def change(deck_id: int) -> ResponseReturnValue:
    decks, card_id = household().decks, request.form.get("card_id")
    key, _, wanted = request.form.get("copies", "").partition(":")
    try:
        if "put_back" in request.form:
            decks.put_back(deck_id, key := request.form["put_back"])
        elif card_id is None:
            decks.change_copies(deck_id, key, _difference(key, wanted))
        elif card := host().catalogue.get(card_id):
            decks.add_copy(deck_id, card)
        else:
            flash(finder.NOT_FOUND)
    except DeckFull as error:
        flash(str(error))
    # The search and the place on the page come back, also without JavaScript.
    place = f"card-{key}" if card_id is None else f"found-{card_id}"
    # A row whose last copy is gone stays too, so that no other slides under the finger.
    gone = (fingerprint(each.printing) for each in decks.get(deck_id).contents.taken_out)
    out = [each for each in gone if f"shown-{each}" in request.form]
    return replies.go_to(".show", deck_id=deck_id, _anchor=place, out=out, **_search())


@blueprint.route("/cards/new", methods=["GET", "POST"])
def type_card(deck_id: int) -> ResponseReturnValue:
    deck = household().decks.get(deck_id)
    form = PrintingForm.of(None)
    if form.validate_on_submit():
        try:
            household().decks.add_copy(deck_id, form.printing())
        except DeckFull as error:
            form.form_errors.append(str(error))
        if not form.errors:
            return _back_to(deck_id, form.printing())
    return replies.form_page("cards/card.html", form, deck=deck, card=None)


@blueprint.route("/cards/<key>", methods=["GET", "POST"])
def correct(deck_id: int, key: str) -> ResponseReturnValue:
    deck = household().decks.get(deck_id)
    if (wrong := deck.contents.card(key)) is None:
        flash(STALE)
        return replies.go_to(".show", deck_id=deck_id)
    form = PrintingForm.of(wrong)
    if form.validate_on_submit():
        household().decks.correct(deck_id, wrong, right := form.printing(wrong))
        return _back_to(deck_id, right)
    return replies.form_page("cards/card.html", form, deck=deck, card=wrong)


def _difference(key: str, wanted: str) -> int:
    """How many copies a button adds to those that its page showed. Fewer is negative."""
    after, before = read_number(wanted), read_number(request.form.get(f"shown-{key}", ""))
    if after is None or before is None:
        abort(400)
    return after - before


def _search() -> dict[str, str]:
    return {name: request.args[name] for name in ("q", "shown") if request.args.get(name)}


def _back_to(deck_id: int, card: Printing) -> ResponseReturnValue:
    return replies.go_to(".show", deck_id=deck_id, _anchor=f"card-{fingerprint(card)}")
