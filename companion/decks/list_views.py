"""The pages that make a deck from a list, and settle its open lines one at a time."""

import re
from pathlib import PurePath

from flask import Blueprint, Response, flash, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from wtforms import HiddenField, TextAreaField
from wtforms.form import BaseForm

from companion.catalogue.errors import BadDeckList, CardError, CountNeeded
from companion.decks import decklist, finder, lists
from companion.decks.builder_views import PrintingForm
from companion.decks.contents import Contents, OpenLine, fingerprint
from companion.decks.decklist.counts import card_line
from companion.decks.decklist.results import Column, DeckList, UnclearColumns
from companion.decks.editing import DeckChanged
from companion.decks.store import NEW_NAME, Deck
from companion.decks.views import STALE, get_deck
from companion.limits import DECK_NAME_LETTERS
from companion.rules.core import MAX_CARD_NAME
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.rules.text import tidy
from companion.web import replies
from companion.web.context import get_catalogue, get_database
from companion.web.fields import NumberField, TextField
from companion.web.words import counted

blueprint = Blueprint("lists", __name__)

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

_COUNT = NumberField("How many", low=1, high=MAX_DECK_SIZE, optional=True)


class ListForm(FlaskForm):
    """A list to import, pasted or as a file."""

    text = TextAreaField("The list")
    file = FileField("Or a file")
    name = TextField("Name of the deck", longest=DECK_NAME_LETTERS)

    def read(self) -> DeckList:
        """Read the list. Raises CardError.

        A file's text moves into the box, where it can be mended if the deck is refused.
        """
        from companion.decks.decklist import reader  # slow to load

        typed = self.text.data or ""
        if not self.file.data:
            return reader.read(typed, get_catalogue(), columns=_answered_columns())
        if typed.strip():
            raise BadDeckList("There is both a list and a file. Send one of them.")
        text = reader.as_text(self.file.data.read(decklist.MAX_TABLE_BYTES + 1))
        try:
            listed = reader.read(text, get_catalogue())
        except UnclearColumns:
            self._hold(text)
            self.name.data = self.deck_name(DeckList())[:DECK_NAME_LETTERS]
            raise
        self._hold(text)
        return listed

    def deck_name(self, listed: DeckList) -> str:
        """Return the typed name, or else the list's title or the file's name."""
        stem = PurePath(self.file.data.filename).stem if self.file.data else ""
        return self.name.data or listed.title or tidy(re.sub("[-_]", " ", stem)) or NEW_NAME

    def _hold(self, text: str) -> None:
        self.text.raw_data, self.text.data = None, text


class LineForm(FlaskForm):
    """The answer about the first open line."""

    fingerprint = HiddenField()
    do = HiddenField()
    card_id = HiddenField()
    line = TextField("The line", longest=decklist.MAX_LINE)
    count = _COUNT


class LineCardForm(PrintingForm):
    """A card that is typed in place of the first open line."""

    fingerprint = HiddenField()
    count = _COUNT


@blueprint.route("/decks/import", methods=["GET", "POST"])
def import_list() -> ResponseReturnValue:
    form, listed = ListForm(), DeckList()
    if form.validate_on_submit():
        try:
            listed = form.read()
            deck = lists.add(get_database(), form.deck_name(listed), listed)
            return _go_on_to(deck, listed)
        except UnclearColumns as question:
            return _ask_about_columns(form, question)
        except CardError as error:
            is_about_file = form.file.data and not form.text.data
            (form.file if is_about_file else form.text).errors = [str(error)]
    return replies.form_page(
        "decks/import.html",
        form,
        unknown=listed.unknown,
        most_bytes=decklist.MAX_TABLE_BYTES,
        too_large=decklist.TABLE_TOO_LARGE,
        has_catalogue=get_catalogue().exists(),
    )


@blueprint.app_template_global()
def set_aside_note(contents: Contents) -> str:
    """Say how many Trainers and Energy a deck has set aside. It must have some."""
    trainers, energy = contents.count_set_aside("Trainer"), contents.count_set_aside("Energy")
    if not trainers:
        return f"Set aside: {energy} Energy"
    if not energy:
        return f"Set aside: {counted(trainers, 'Trainer')}"
    return f"Set aside: {counted(trainers, 'Trainer')} and {energy} Energy"


@blueprint.route("/decks/<int:deck_id>/lines", methods=["GET", "POST"])
def settle(deck_id: int) -> ResponseReturnValue:
    """Ask about the deck's first open line."""
    deck = get_deck(deck_id)
    if not deck.contents.open_lines:
        return replies.go_to("builder.show", deck_id=deck_id)
    first = deck.contents.open_lines[0]
    line, seen = first.line[: decklist.MAX_LINE], fingerprint(deck.contents)
    form = LineForm(line=line, fingerprint=seen, count=first.copies)
    if form.validate_on_submit():
        try:
            _settle(deck_id, form)
        except DeckChanged:
            flash(STALE)
        except CardError as error:
            (form.count if isinstance(error, CountNeeded) else form.line).errors = [str(error)]
        if not form.errors:
            return replies.go_to(".settle", deck_id=deck_id)
    candidates = lists.candidates(get_catalogue(), first)
    context = {"deck": deck, "candidates": candidates, "found": finder.results()}
    return replies.form_page("decks/lines.html", form, most_copies=MAX_DECK_SIZE, **context)


@blueprint.route("/decks/<int:deck_id>/lines/card", methods=["GET", "POST"])
def type_card(deck_id: int) -> ResponseReturnValue:
    deck = get_deck(deck_id)
    if not deck.contents.open_lines:
        flash(STALE)
        return replies.go_to("builder.show", deck_id=deck_id)
    first, form = deck.contents.open_lines[0], LineCardForm.of(None)
    if not form.is_submitted():
        _begin_with(form, first)
        form.fingerprint.data = fingerprint(deck.contents)
    elif form.validate():
        try:
            lists.settle_first(
                get_database(), deck_id, form.fingerprint.data, form.printing(), form["count"].data
            )
            return replies.go_to(".settle", deck_id=deck_id)
        except DeckChanged:  # what was typed stays, beside the line that is first now
            form.fingerprint.data = fingerprint(deck.contents)
            form.form_errors.append("The deck has changed. If this is still the line, tap again.")
        except CardError as error:
            form.form_errors.append(str(error))
    context = {"deck": deck, "line": first, "most_copies": MAX_DECK_SIZE}
    return replies.form_page("decks/line-card.html", form, **context)


def _go_on_to(deck: Deck, listed: DeckList) -> Response:
    for note in listed.notes:
        flash(note)
    if deck.contents.collection and not deck.contents.size_when_settled:
        if listed.set_aside:
            flash("Trainers and Energy are left out. Choose your Pokémon.")
        return replies.go_to("builder.choose_from_collection", deck_id=deck.id)
    if listed.set_aside:
        flash(set_aside_note(deck.contents))
    page = "lists.settle" if deck.contents.open_lines else "builder.show"
    return replies.go_to(page, deck_id=deck.id)


def _answered_columns() -> list[Column]:
    """Return what each column was said to hold, or nothing unless each has its answer."""
    answers = request.form.getlist("column")
    known = [column for answer in answers for column in _COLUMNS if column == answer]
    return known if len(known) == len(answers) else []


def _ask_about_columns(form: ListForm, question: UnclearColumns) -> Response:
    answers = request.form.getlist("column")
    if answers:
        form.form_errors.append(question.cause)
    chosen = answers if len(answers) == len(question.likely) else question.likely
    columns = zip(question.samples, chosen, strict=True)
    return replies.form_page("decks/columns.html", form, columns=columns, labels=_COLUMNS)


def _begin_with(form: BaseForm, line: OpenLine) -> None:
    card = card_line(line.line[: decklist.MAX_LINE]).card
    form["name"].data = re.split(r" [\[#\d]", card)[0][:MAX_CARD_NAME]
    form["count"].data = line.copies
    if hp := re.search(r"\b(\d{1,4}) ?hp\b", card, re.I):
        form["hp"].data = int(hp[1])


def _settle(deck_id: int, form: LineForm) -> None:
    database, seen, count = get_database(), form.fingerprint.data, form.count.data
    if form.card_id.raw_data:
        if (card := get_catalogue().get(form.card_id.data or "")) is None:
            raise CardError(finder.NOT_FOUND)
        lists.settle_first(database, deck_id, seen, card, count)
    elif form.do.data == "leave out":
        lists.settle_first(database, deck_id, seen, None)
    elif form.do.data == "guess":
        lists.guess_all(database, get_catalogue(), deck_id, seen, count)
    else:
        lists.mend_first(database, get_catalogue(), deck_id, seen, form.line.data or "", count)
