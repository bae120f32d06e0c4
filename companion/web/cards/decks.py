"""The list of decks, and what is done to a deck as a whole."""

import re

from flask import Blueprint, Response, flash, render_template, request
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from companion.cards.conversion import to_d20
from companion.cards.deck import fingerprint
from companion.household.decks import UnknownDeck
from companion.household.people import UnknownPerson
from companion.rules.d20.settings import CLASSIC
from companion.rules.text import normalised
from companion.store.decks import MAX_NAME, Deck
from companion.store.people import Person
from companion.web import replies
from companion.web.fields import TextField
from companion.web.host import host, household
from companion.web.seats import PERSON_GONE

blueprint = Blueprint("decks", __name__, url_prefix="/decks")

STALE = "The deck had already changed. This is how it stands now."


class NameForm(FlaskForm):
    name = TextField("Name of the deck", longest=MAX_NAME, missing="Type a name.")


@blueprint.record_once
def _share_with_templates(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(
        fingerprint=fingerprint, to_d20=to_d20, FULL_DECK=CLASSIC.deck_size
    )


@blueprint.app_errorhandler(UnknownDeck)
def _unknown_deck(_error: UnknownDeck) -> Response:
    return replies.notice("There is no such deck. It may have been deleted.", 404, "Nothing here")


@blueprint.get("")
def show() -> str:
    return render_template(
        "cards/decks.html",
        decks=household().decks.every(),
        has_catalogue=host().catalogue.exists(),
    )


@blueprint.post("")
def new() -> ResponseReturnValue:
    return replies.go_to("builder.show", deck_id=household().decks.begin())


@blueprint.post("/<int:deck_id>/copy")
def copy(deck_id: int) -> ResponseReturnValue:
    deck = household().decks.get(deck_id)
    copied = household().decks.add(deck.name, deck.contents)
    flash(f"This is your copy of “{deck.name}”.")
    return replies.go_to("builder.show", deck_id=copied.id)


@blueprint.app_template_global()
def possible_owners() -> list[tuple[Person, Deck | None]]:
    """Those who are seated come first. Each is with the usual deck that they have now."""
    decks = {deck.id: deck for deck in household().decks.every()}
    return [(each, decks.get(each.deck_id or 0)) for each in household().seats.candidates(0)]


@blueprint.app_template_global()
def sitter_to_spare() -> Person | None:
    return household().seats.to_spare()


@blueprint.route("/<int:deck_id>/owner", methods=["GET", "POST"])
def give(deck_id: int) -> ResponseReturnValue:
    deck = household().decks.get(deck_id)
    if not household().decks.is_saved(deck_id):
        return replies.go_to("builder.show", deck_id=deck_id)
    if request.method != "POST":
        return render_template("cards/owner.html", deck=deck)
    try:
        owner = household().seats.give_deck(request.form.get("person", ""), deck.id)
    except UnknownPerson:
        flash(PERSON_GONE)
        return replies.go_to(".give", deck_id=deck_id)
    household().decks.name_after(deck_id, owner.name)
    return replies.go_to("home.show")


@blueprint.route("/<int:deck_id>/name", methods=["GET", "POST"])
def rename(deck_id: int) -> ResponseReturnValue:
    deck = household().decks.get(deck_id)
    form = NameForm(name=deck.name)
    if form.validate_on_submit():
        if household().decks.rename(deck_id, form.name.data or ""):
            return replies.go_to("builder.show", deck_id=deck_id)
        form.name.errors = ["Another deck has that name."]
    return replies.form_page("cards/rename.html", form, deck=deck)


@blueprint.route("/<int:deck_id>/delete", methods=["GET", "POST"])
def delete(deck_id: int) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("cards/delete.html", deck=household().decks.get(deck_id))
    household().decks.delete(deck_id)
    return replies.go_to(".show")


@blueprint.get("/<int:deck_id>/export")
def export(deck_id: int) -> Response:
    deck = household().decks.get(deck_id)
    text = household().deck_lists.export(deck)
    return replies.download(text, "text/plain", _file_name(deck.name))


def _file_name(name: str) -> str:
    plain = normalised("NFKD", name).encode("ascii", "ignore").decode()
    words = re.findall(r"[a-z\d]+", plain.lower().replace("'", ""))
    return "-".join(["deck", *words]) + ".txt"
