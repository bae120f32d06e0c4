"""Making a deck from a pasted or uploaded list."""

import re
from pathlib import PurePath

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from wtforms import TextAreaField

from companion.cards import decklist
from companion.cards.deck import Contents
from companion.cards.decklist import DeckList
from companion.cards.errors import BadDeckList, CardError
from companion.household.decks import MAX_NAME, NEW_NAME
from companion.rules.text import decode, tidy
from companion.web import replies
from companion.web.fields import TextField
from companion.web.host import host, household
from companion.web.words import counted

blueprint = Blueprint("lists", __name__, url_prefix="/decks")


class ListForm(FlaskForm):
    text = TextAreaField("The list, one card to a line")
    file = FileField("Or a file")
    name = TextField("Name of the deck", longest=MAX_NAME)

    def read(self) -> DeckList:
        """A file's text moves into the box, where it can be mended if the deck is refused."""
        typed, lists = self.text.data or "", household().deck_lists
        if not self.file.data:
            return lists.read(typed)
        if typed.strip():
            raise BadDeckList("There is both a list and a file. Send one of them.")
        content = self.file.data.read(decklist.MAX_BYTES + 1)
        listed = lists.read(content)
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
            deck = household().deck_lists.add(form.deck_name(listed), listed)
            if listed.set_aside:
                flash(set_aside_note(deck.contents))
            page = "open_lines.settle" if deck.contents.open_lines else "builder.show"
            return replies.go_to(page, deck_id=deck.id)
        except CardError as error:
            is_about_file = form.file.data and not form.text.data
            (form.file if is_about_file else form.text).errors = [str(error)]
    return replies.form_page(
        "cards/import.html",
        form,
        unknown=listed.unknown,
        most_bytes=decklist.MAX_BYTES,
        too_large=decklist.TOO_LARGE,
        has_catalogue=host().catalogue.exists(),
    )


@blueprint.app_template_global()
def set_aside_note(contents: Contents) -> str:
    trainers, energy = contents.count_set_aside("Trainer"), contents.count_set_aside("Energy")
    parts = counted(trainers, "Trainer") if trainers else "", f"{energy} Energy" if energy else ""
    return "Set aside: " + " and ".join(filter(None, parts))
