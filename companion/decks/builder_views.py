"""The pages on which a deck is built, and on which a deck's or a box's cards are typed."""

from collections import Counter
from typing import Self

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from msgspec.structs import replace

from companion.catalogue.conversion import corrected, to_d20
from companion.catalogue.errors import DeckFull
from companion.catalogue.printing import Printing
from companion.decks import finder
from companion.decks.binders import Binder, get_binder
from companion.decks.card_form import D20CardForm
from companion.decks.choosing import View
from companion.decks.contents import fingerprint
from companion.decks.views import get_deck
from companion.language import Words, phrase, pphrase
from companion.people.views import PERSON_ID
from companion.web import replies
from companion.web.context import get_catalogue
from companion.web.fields import MenuField, choice, read_number

blueprint = Blueprint("builder", __name__)

_STAGES: dict[str, Words] = {
    "": phrase("Not given"),
    "Basic": pphrase("stage", "Basic"),
    "Baby": pphrase("stage", "Baby"),
    "Stage1": phrase("Stage 1"),
    "Stage2": phrase("Stage 2"),
}


class PrintingForm(FlaskForm, D20CardForm):
    """The form for typing or correcting a card in a deck or a box, which also has a stage."""

    stage = MenuField(phrase("Stage"))

    @classmethod
    def of(cls, card: Printing | None) -> Self:
        """Return the form, filled in with a card if there is one."""
        stage = (card and card.stage) or ""
        data = cls.data_of(to_d20(card, with_weakness=True)) if card else {}
        form = cls(data=data, stage=stage)
        stages = _STAGES if stage in _STAGES else _STAGES | {stage: stage}
        form.stage.choices = [choice(key, label) for key, label in stages.items()]
        return form

    def printing(self, wrong: Printing | None = None) -> Printing:
        """Return the typed card. A correction of `wrong` keeps what the form does not show."""
        card = self.card(to_d20(wrong) if wrong else None)
        right = corrected(wrong, card) if wrong else Printing.from_card(card)
        return replace(right, types=card.all_types, stage=self.stage.data or None)


@blueprint.get("/decks/<int:deck_id>")
def show(deck_id: int) -> str:
    deck = get_deck(deck_id)
    in_place = request.args.getlist("out")
    every_row = deck.contents.rows
    rows = [row for row in every_row if row.count or fingerprint(row.printing) in in_place]
    return render_template(
        "decks/deck.html",
        deck=deck,
        binder=get_binder(deck_id),
        rows=rows,
        taken_out=[row.printing for row in every_row if row not in rows],
        found=finder.results(),
        copies=Counter(card.id for card in deck.contents.pokemon),
        search=_search(),
        asks_whose="new" in request.args,
    )


@blueprint.post("/decks/<int:deck_id>")
def change(deck_id: int) -> ResponseReturnValue:
    place = change_cards(get_binder(deck_id))
    # A row whose last copy is gone stays, so that no other slides under the finger.
    gone = (fingerprint(each.printing) for each in get_deck(deck_id).contents.taken_out)
    out = [each for each in gone if f"shown-{each}" in request.form]
    # The search and the place on the page come back, also without JavaScript.
    return replies.go_to(".show", deck_id=deck_id, _anchor=place, out=out, **_search())


def change_cards(binder: Binder) -> str:
    """Carry out a tap that adds a card, changes its count or puts it back. Return its anchor."""
    card_id = request.form.get("card_id")
    key, _, wanted = request.form.get("copies", "").partition(":")
    try:
        if "put_back" in request.form:
            key = request.form["put_back"]
            binder.put_back(key)
        elif card_id is None:
            binder.change_copies(key, _difference(key, wanted))
        elif card := get_catalogue().get(card_id):
            binder.add_copy(card)
        else:
            flash(str(finder.NOT_FOUND))
    except DeckFull as error:
        flash(str(error))
    return f"card-{key}" if card_id is None else f"found-{card_id}"


@blueprint.route("/decks/<int:deck_id>/cards/new", methods=["GET", "POST"])
@blueprint.route(f"/boxes/{PERSON_ID}/cards/new", methods=["GET", "POST"])
def type_card(**address: int) -> ResponseReturnValue:
    binder, form = get_binder(**address), PrintingForm.of(None)
    if form.validate_on_submit():
        try:
            binder.add_copy(form.printing())
            return _back_to(binder, form.printing())
        except DeckFull as error:
            form.form_errors.append(str(error))
    return replies.form_page("decks/card.html", form, binder=binder, card=None)


@blueprint.route("/decks/<int:deck_id>/cards/<key>", methods=["GET", "POST"])
@blueprint.route(f"/boxes/{PERSON_ID}/cards/<key>", methods=["GET", "POST"])
def correct(key: str, **address: int) -> ResponseReturnValue:
    """Correct the card that a deck or a box calls `key`."""
    binder = get_binder(**address)
    if (wrong := binder.card(key)) is None:
        flash(str(binder.stale_notice))
        return redirect(binder.url(), 303)
    form = PrintingForm.of(wrong)
    if form.validate_on_submit():
        right = form.printing(wrong)
        try:
            binder.replace_card(wrong, right)
            return _back_to(binder, right)
        except DeckFull as error:
            form.form_errors.append(str(error))
    return replies.form_page("decks/card.html", form, binder=binder, card=wrong)


def _difference(key: str, wanted: str) -> int:
    """How many copies a button adds to those that its page showed. Fewer is negative."""
    after, before = read_number(wanted), read_number(request.form.get(f"shown-{key}", ""))
    if after is None or before is None:
        abort(400)
    return after - before


def _search() -> dict[str, str]:
    return {name: request.args[name] for name in ("q", "shown") if request.args.get(name)}


def _back_to(binder: Binder, card: Printing) -> ResponseReturnValue:
    """In a box, the card's link says which page it was on."""
    view = {name: request.args[name] for name in View._fields if name in request.args}
    return redirect(binder.url(_anchor=f"card-{binder.key_of(card)}", **view), 303)
