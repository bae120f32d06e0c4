"""The pages on which a deck is built: adding, counting, correcting and choosing cards."""

from collections import Counter
from typing import Self

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from msgspec.structs import replace
from wtforms import SelectChoice, SelectField

from companion.catalogue.conversion import corrected, to_d20
from companion.catalogue.errors import CardError, DeckFull
from companion.catalogue.printing import Printing
from companion.catalogue.search import MAX_TEXT
from companion.decks import collection, editing, finder
from companion.decks.card_form import D20CardForm
from companion.decks.contents import fingerprint
from companion.decks.views import STALE, get_deck
from companion.web import replies
from companion.web.context import get_catalogue, get_database
from companion.web.fields import read_number

blueprint = Blueprint("builder", __name__)

_STAGES = {
    "": "Not given",
    "Basic": "Basic",
    "Baby": "Baby",
    "Stage1": "Stage 1",
    "Stage2": "Stage 2",
}


class PrintingForm(FlaskForm, D20CardForm):
    """The form for typing or correcting a deck's card, which also has a stage."""

    stage = SelectField("Stage")

    @classmethod
    def of(cls, card: Printing | None) -> Self:
        """Return the form, filled in with a card if there is one."""
        stage = (card and card.stage) or ""
        data = cls.data_of(to_d20(card, with_weakness=True)) if card else {}
        form = cls(data=data, stage=stage)
        stages = _STAGES if stage in _STAGES else _STAGES | {stage: stage}
        form.stage.choices = [SelectChoice(*each) for each in stages.items()]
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
        rows=rows,
        taken_out=[row.printing for row in every_row if row not in rows],
        found=finder.results(),
        copies=Counter(card.id for card in deck.contents.pokemon),
        search=_search(),
        asks_whose="new" in request.args,
    )


@blueprint.post("/decks/<int:deck_id>")
def change(deck_id: int) -> ResponseReturnValue:
    """Add a card, change its number of copies, or put it back."""
    card_id = request.form.get("card_id")
    key, _, wanted = request.form.get("copies", "").partition(":")
    try:
        if "put_back" in request.form:
            key = request.form["put_back"]
            editing.put_back(get_database(), deck_id, key)
        elif card_id is None:
            editing.change_copies(get_database(), deck_id, key, _difference(key, wanted))
        elif card := get_catalogue().get(card_id):
            editing.add_copy(get_database(), deck_id, card)
        else:
            flash(finder.NOT_FOUND)
    except DeckFull as error:
        flash(str(error))
    # The search and the place on the page come back, also without JavaScript.
    place = f"card-{key}" if card_id is None else f"found-{card_id}"
    # A row whose last copy is gone stays too, so that no other slides under the finger.
    gone = (fingerprint(each.printing) for each in get_deck(deck_id).contents.taken_out)
    out = [each for each in gone if f"shown-{each}" in request.form]
    return replies.go_to(".show", deck_id=deck_id, _anchor=place, out=out, **_search())


@blueprint.route("/decks/<int:deck_id>/cards/new", methods=["GET", "POST"])
def type_card(deck_id: int) -> ResponseReturnValue:
    deck = get_deck(deck_id)
    form = PrintingForm.of(None)
    if form.validate_on_submit():
        try:
            editing.add_copy(get_database(), deck_id, form.printing())
        except DeckFull as error:
            form.form_errors.append(str(error))
        if not form.errors:
            return _back_to(deck_id, form.printing())
    return replies.form_page("decks/card.html", form, deck=deck, card=None)


@blueprint.route("/decks/<int:deck_id>/cards/<key>", methods=["GET", "POST"])
def correct(deck_id: int, key: str) -> ResponseReturnValue:
    """Correct the card whose fingerprint is `key`."""
    deck = get_deck(deck_id)
    if (wrong := deck.contents.card(key)) is None:
        flash(STALE)
        return replies.go_to(".show", deck_id=deck_id)
    form = PrintingForm.of(wrong)
    if form.validate_on_submit():
        right = form.printing(wrong)
        with editing.draft_of(get_database(), deck_id) as draft:
            draft.contents = draft.contents.correcting(wrong, right)
        return _back_to(deck_id, right)
    return replies.form_page("decks/card.html", form, deck=deck, card=wrong)


@blueprint.route("/decks/<int:deck_id>/collection", methods=["GET", "POST"])
def choose_from_collection(deck_id: int) -> ResponseReturnValue:
    deck = get_deck(deck_id)
    if not deck.contents.collection:
        return replies.go_to("builder.show", deck_id=deck_id)
    typed, number = request.values.get("q", "")[:MAX_TEXT], request.values.get("page", 1, type=int)
    if request.method == "POST":
        # The search and the place on the page come back, also without JavaScript.
        anchor = _choose(deck_id)
        return replies.go_to(
            ".choose_from_collection", deck_id=deck_id, q=typed, page=number, _anchor=anchor
        )
    page = collection.page(get_catalogue(), deck.contents, typed, number)
    return render_template(
        "decks/collection.html",
        deck=deck,
        typed=typed,
        page=page,
        has_catalogue=get_catalogue().exists(),
    )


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


def _choose(deck_id: int) -> str | None:
    """Carry out a tap in the collection, and return the anchor of the tapped card."""
    button, change = ("fewer", -1) if "fewer" in request.form else ("more", 1)
    place = read_number(request.form.get(button, ""))
    try:
        if place is not None:
            collection.choose(get_database(), get_catalogue(), deck_id, place, change)
        elif "fill" in request.form:
            collection.fill(get_database(), get_catalogue(), deck_id)
    except CardError as error:
        flash(str(error))
    return None if place is None else f"choice-{place}"
