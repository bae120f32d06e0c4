"""Making a deck from a pasted or uploaded list, table or collection."""

import re
from pathlib import PurePath

from flask import Blueprint, Response, flash, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from wtforms import TextAreaField

from companion.cards import decklist
from companion.cards.deck import Contents
from companion.cards.decklist import Column, DeckList, UnclearColumns
from companion.cards.errors import BadDeckList, CardError
from companion.household.decks import NEW_NAME
from companion.rules.text import tidy
from companion.store.decks import MAX_NAME, Deck
from companion.web import replies
from companion.web.fields import TextField
from companion.web.host import host, household
from companion.web.words import counted

blueprint = Blueprint("lists", __name__, url_prefix="/decks")

_COLUMNS: dict[Column, str] = {
    "name": "Name",
    "count": "How many",
    "set": "Set",
    "number": "Card number",
    "hp": "HP",
    "id": "Card id",
    "kind": "Kind of card",
    "owned": "We have it",
    "missing": "We lack it",
    "other": "Not needed",
}


class ListForm(FlaskForm):
    text = TextAreaField("The list")
    file = FileField("Or a file")
    name = TextField("Name of the deck", longest=MAX_NAME)

    def read(self) -> DeckList:
        """A file's text moves into the box, where it can be mended if the deck is refused."""
        typed, lists = self.text.data or "", household().deck_lists
        if not self.file.data:
            return lists.read(typed, _answered_columns())
        if typed.strip():
            raise BadDeckList("There is both a list and a file. Send one of them.")
        text = decklist.as_text(self.file.data.read(decklist.MAX_TABLE_BYTES + 1))
        try:
            listed = lists.read(text)
        except UnclearColumns:
            self._hold(text)
            self.name.data = self.deck_name(DeckList())[:MAX_NAME]
            raise
        self._hold(text)
        return listed

    def deck_name(self, listed: DeckList) -> str:
        stem = PurePath(self.file.data.filename).stem if self.file.data else ""
        return self.name.data or listed.title or tidy(re.sub("[-_]", " ", stem)) or NEW_NAME

    def _hold(self, text: str) -> None:
        self.text.raw_data, self.text.data = None, text


@blueprint.route("/import", methods=["GET", "POST"])
def import_list() -> ResponseReturnValue:
    form, listed = ListForm(), DeckList()
    if form.validate_on_submit():
        try:
            listed = form.read()
            return _go_on_to(household().deck_lists.add(form.deck_name(listed), listed), listed)
        except UnclearColumns as question:
            return _ask_about_columns(form, question)
        except CardError as error:
            is_about_file = form.file.data and not form.text.data
            (form.file if is_about_file else form.text).errors = [str(error)]
    return replies.form_page(
        "cards/import.html",
        form,
        unknown=listed.unknown,
        most_bytes=decklist.MAX_TABLE_BYTES,
        too_large=decklist.TABLE_TOO_LARGE,
        has_catalogue=host().catalogue.exists(),
    )


@blueprint.app_template_global()
def set_aside_note(contents: Contents) -> str:
    trainers, energy = contents.count_set_aside("Trainer"), contents.count_set_aside("Energy")
    parts = counted(trainers, "Trainer") if trainers else "", f"{energy} Energy" if energy else ""
    return "Set aside: " + " and ".join(filter(None, parts))


def _go_on_to(deck: Deck, listed: DeckList) -> Response:
    for note in listed.notes:
        flash(note)
    if deck.contents.collection and not deck.contents.size_when_settled:
        if listed.set_aside:
            flash("Trainers and Energy are left out. Choose your Pokémon.")
        return replies.go_to("collection.choose", deck_id=deck.id)
    if listed.set_aside:
        flash(set_aside_note(deck.contents))
    page = "open_lines.settle" if deck.contents.open_lines else "builder.show"
    return replies.go_to(page, deck_id=deck.id)


def _answered_columns() -> list[Column]:
    """None at all unless each has its answer."""
    answers = request.form.getlist("column")
    known = [column for answer in answers for column in _COLUMNS if column == answer]
    return known if len(known) == len(answers) else []


def _ask_about_columns(form: ListForm, question: UnclearColumns) -> Response:
    answers = request.form.getlist("column")
    if answers:
        form.form_errors.append(question.cause)
    chosen = answers if len(answers) == len(question.likely) else question.likely
    columns = zip(question.samples, chosen, strict=True)
    return replies.form_page("cards/columns.html", form, columns=columns, labels=_COLUMNS)
