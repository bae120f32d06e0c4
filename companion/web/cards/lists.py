"""Making a deck from a pasted or uploaded list."""

import re
from pathlib import PurePath

from flask import Blueprint, flash, redirect, render_template
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from wtforms import TextAreaField

from companion.cards import decklist
from companion.cards.deck import Contents
from companion.cards.decklist import DeckList
from companion.cards.errors import BadDeckList, CardError
from companion.rules.text import decode, tidy
from companion.store.decks import MAX_NAME
from companion.web.cards import shelf
from companion.web.cards.decks import NEW_NAME
from companion.web.fields import TextField
from companion.web.services import services
from companion.web.words import counted

blueprint = Blueprint("lists", __name__, url_prefix="/decks")

_MOST_OTHER_LINES = 120  # a deck keeps these, and two decks' worth is surely a mistake


class ListForm(FlaskForm):
    text = TextAreaField("The list, one card to a line")
    file = FileField("Or a file")
    name = TextField("Name of the deck", longest=MAX_NAME)

    def read(self) -> DeckList:
        """A file's text moves into the box, where it can be mended if the deck is refused."""
        typed, catalogue = self.text.data or "", services().catalogue
        if not self.file.data:
            return decklist.read(typed, catalogue)
        if typed.strip():
            raise BadDeckList("There is both a list and a file. Send one of them.")
        content = self.file.data.read(decklist.MAX_BYTES + 1)
        listed = decklist.read(content, catalogue)
        self.text.raw_data = None
        self.text.data = decode(content)
        return listed

    def deck_name(self, listed: DeckList) -> str:
        stem = PurePath(self.file.data.filename).stem if self.file.data else ""
        return self.name.data or listed.title or tidy(re.sub("[-_]", " ", stem)) or NEW_NAME


@blueprint.route("/import", methods=["GET", "POST"])
def import_list() -> ResponseReturnValue:
    form, listed = ListForm(), DeckList()
    if form.validate_on_submit():
        try:
            listed = form.read()
            deck = shelf.add(form.deck_name(listed), _contents(listed))
            if listed.set_aside:
                flash(set_aside_note(deck.contents))
            return redirect(shelf.url(deck) + ("/lines" if deck.contents.open_lines else ""), 303)
        except CardError as error:
            is_about_file = form.file.data and not form.text.data
            (form.file if is_about_file else form.text).errors = [str(error)]
    page = render_template(
        "cards/import.html",
        form=form,
        unknown=listed.unknown,
        most_bytes=decklist.MAX_BYTES,
        has_catalogue=services().catalogue.exists(),
    )
    return page, 422 if form.errors else 200


@blueprint.app_template_global()
def set_aside_note(contents: Contents) -> str:
    trainers, energy = contents.count_set_aside("Trainer"), contents.count_set_aside("Energy")
    parts = counted(trainers, "Trainer") if trainers else "", f"{energy} Energy" if energy else ""
    return "Set aside: " + " and ".join(filter(None, parts))


def _contents(listed: DeckList) -> Contents:
    if not (listed.cards or listed.ambiguous or listed.set_aside):
        raise BadDeckList("No card was found in that. Write each like this: 2 Pikachu 58/102")
    if len(listed.set_aside) + len(listed.unknown) > _MOST_OTHER_LINES:
        raise BadDeckList(f"Over {_MOST_OTHER_LINES} lines are not Pokémon. Is this one deck?")
    return Contents().adding_list(listed)
