"""The pages that read and export lists, and settle their open lines one at a time."""

import re
from pathlib import PurePath

from flask import Blueprint, Response, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from wtforms import HiddenField, TextAreaField
from wtforms.form import BaseForm

from companion.catalogue.errors import BadDeckList, CardError, CountNeeded
from companion.decks import decklist, finder, lists, store
from companion.decks.binders import Binder, BoxBinder, get_binder
from companion.decks.builder_views import PrintingForm
from companion.decks.contents import Contents, OpenLine, fingerprint
from companion.decks.decklist.counts import card_line
from companion.decks.decklist.results import Column, DeckList, UnclearColumns
from companion.decks.editing import DeckChanged
from companion.decks.lists import NeedsABox
from companion.decks.store import NEW_NAME
from companion.decks.views import get_deck
from companion.language import Phrase, Words, _, ngettext, phrase, pphrase
from companion.limits import DECK_NAME_LETTERS
from companion.people import seats
from companion.people.store import UnknownPerson
from companion.people.views import PERSON_GONE, PERSON_ID
from companion.rules.core import MAX_CARD_NAME
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.rules.text import normalised, tidy
from companion.web import replies, words
from companion.web.context import get_catalogue, get_database
from companion.web.fields import NumberField, TextField

blueprint = Blueprint("lists", __name__)

_COLUMNS: dict[Column, Phrase] = {
    "name": phrase("Name"),
    "count": phrase("How many"),
    "set": pphrase("of cards", "Set"),
    "number": phrase("Card number"),
    "hp": phrase("HP"),
    "id": phrase("Card id"),
    "kind": phrase("Kind of card"),
    "owned": phrase("We have it"),
    "missing": phrase("We lack it"),
    "other": phrase("Not needed"),
}

_COUNT = NumberField(phrase("How many"), low=1, high=MAX_DECK_SIZE, optional=True)


class ListForm(FlaskForm):
    """A list to import, pasted or as a file."""

    text = TextAreaField(phrase("The list"))
    file = FileField(phrase("Or a file"))
    box = HiddenField()  # whose it goes into, or nothing for a new deck
    name = TextField(phrase("Name of the deck"), longest=DECK_NAME_LETTERS)

    def read(self) -> DeckList:
        """Read the list. Raises CardError.

        A file's text moves into the text field, where it can be mended if the deck is refused.
        """
        from companion.decks.decklist import reader  # slow to load

        typed = self.text.data or ""
        if not self.file.data:
            return reader.read(typed, get_catalogue(), columns=_answered_columns())
        if typed.strip():
            raise BadDeckList(_("There is both a list and a file. Send one of them."))
        text = reader.as_text(self.file.data.read(decklist.MAX_TABLE_BYTES + 1))
        try:
            listed = reader.read(text, get_catalogue())
        except UnclearColumns:
            self._hold(text)
            self.name.data = (self.name.data or self._name_of_file())[:DECK_NAME_LETTERS]
            raise
        self._hold(text)
        return listed

    def deck_name(self, listed: DeckList) -> Words:
        """Return the typed name, or else the list's title or the file's name."""
        return self.name.data or listed.title or self._name_of_file() or NEW_NAME

    def _name_of_file(self) -> str:
        stem = PurePath(self.file.data.filename).stem if self.file.data else ""
        return tidy(re.sub("[-_]", " ", stem))

    def _hold(self, text: str) -> None:
        self.text.raw_data, self.text.data = None, text


class LineForm(FlaskForm):
    """The answer about the first open line."""

    fingerprint = HiddenField()
    do = HiddenField()
    card_id = HiddenField()
    line = TextField(phrase("The line"), longest=decklist.MAX_LINE)
    count = _COUNT


class LineCardForm(PrintingForm):
    """A card that is typed in place of the first open line."""

    fingerprint = HiddenField()
    count = _COUNT


@blueprint.route("/decks/import", methods=["GET", "POST"])
def import_list() -> ResponseReturnValue:
    """Read a list into a new deck, or into somebody's box."""
    form, listed = ListForm(), DeckList()
    if form.validate_on_submit():
        try:
            listed = form.read()
            return _keep(form, listed)
        except UnclearColumns as question:
            return _ask_about_columns(form, question)
        except UnknownPerson:
            form.box.errors = [str(PERSON_GONE)]
        except NeedsABox as error:
            form.box.errors = [str(error)]
        except CardError as error:
            is_about_file = form.file.data and not form.text.data
            (form.file if is_about_file else form.text).errors = [str(error)]
    return replies.form_page(
        "decks/import.html",
        form,
        unknown=() if form.box.errors else listed.unknown,
        most_bytes=decklist.MAX_TABLE_BYTES,
        too_large=str(decklist.TABLE_TOO_LARGE),
        has_catalogue=get_catalogue().exists(),
    )


@blueprint.get("/decks/export")
def exports() -> str:
    """List the boxes and decks that can be exported."""
    with get_database().reading() as db:
        decks = [deck for deck in store.every(db) if not deck.contents.is_empty]
    return render_template("decks/exports.html", decks=decks)


@blueprint.get("/decks/<int:deck_id>/export")
def export(deck_id: int) -> Response:
    deck = get_deck(deck_id)
    text = lists.export(get_catalogue(), deck)
    return replies.download(text, "text/plain", _file_name("deck", deck.name))


@blueprint.get(f"/boxes/{PERSON_ID}/export")
def export_box(person_id: int) -> Response:
    binder = BoxBinder(get_database(), person_id)
    text = lists.export_box(get_database(), get_catalogue(), binder)
    return replies.download(text, "text/plain", _file_name("box", binder.person.name))


@blueprint.app_template_global()
def set_aside_note(contents: Contents) -> str:
    """Say how many Trainers and Energy a deck has set aside. It must have some."""
    trainers, energy = contents.count_set_aside("Trainer"), contents.count_set_aside("Energy")
    kinds = []
    if trainers:
        kinds.append(ngettext("{count} Trainer", "{count} Trainers", trainers))
    if energy:
        kinds.append(ngettext("{count} Energy", "{count} Energy", energy))
    return _("Set aside: {cards}", cards=words.listed(kinds))


@blueprint.route("/decks/<int:deck_id>/lines", methods=["GET", "POST"])
@blueprint.route(f"/boxes/{PERSON_ID}/lines", methods=["GET", "POST"])
def settle(**address: int) -> ResponseReturnValue:
    """Ask about the first open line of a deck or a box."""
    binder = get_binder(**address)
    held = binder.with_open_lines()
    if not held.open_lines:
        return redirect(binder.url(), 303)
    first = held.open_lines[0]
    line, seen = first.line[: decklist.MAX_LINE], fingerprint(held)
    form = LineForm(line=line, fingerprint=seen, count=first.copies)
    if form.validate_on_submit():
        try:
            _settle(binder, form)
        except DeckChanged:
            flash(str(binder.stale_notice))
        except CardError as error:
            (form.count if isinstance(error, CountNeeded) else form.line).errors = [str(error)]
        if not form.errors:
            return replies.go_to(".settle", **address)
    candidates = lists.candidates(get_catalogue(), first)
    context = {
        "binder": binder,
        "lines": held.open_lines,
        "candidates": candidates,
        "found": finder.results(),
    }
    return replies.form_page("decks/lines.html", form, most_copies=MAX_DECK_SIZE, **context)


@blueprint.route("/decks/<int:deck_id>/lines/card", methods=["GET", "POST"])
@blueprint.route(f"/boxes/{PERSON_ID}/lines/card", methods=["GET", "POST"])
def type_card(**address: int) -> ResponseReturnValue:
    binder = get_binder(**address)
    held = binder.with_open_lines()
    if not held.open_lines:
        flash(str(binder.stale_notice))
        return redirect(binder.url(), 303)
    first, form = held.open_lines[0], LineCardForm.of(None)
    if not form.is_submitted():
        _begin_with(form, first)
        form.fingerprint.data = fingerprint(held)
    elif form.validate():
        try:
            lists.settle_first(binder, form.fingerprint.data, form.printing(), form["count"].data)
            return replies.go_to(".settle", **address)
        except DeckChanged:  # what was typed stays, beside the line that is first now
            form.fingerprint.data = fingerprint(held)
            form.form_errors.append(
                _("The lines have changed. If this is still the line, tap again.")
            )
        except CardError as error:
            form.form_errors.append(str(error))
    context = {"binder": binder, "line": first, "most_copies": MAX_DECK_SIZE}
    return replies.form_page("decks/line-card.html", form, **context)


def _keep(form: ListForm, listed: DeckList) -> ResponseReturnValue:
    """Save a list where the form says, and go on to its open lines or its cards."""
    database, name = get_database(), form.deck_name(listed)
    if form.box.data:
        with database.writing() as db:
            owner = seats.stored(db, seats.person_called(db, form.box.data))
            deck = lists.add_to_box(database, owner.id, name, listed)
        binder = get_binder(person_id=owner.id)
        if deck:
            flash(
                _(
                    "The list also held the deck “{name}”, which is now under Our cards.",
                    name=deck.name,
                )
            )
        elif listed.set_aside:
            flash(_("Trainers and Energy are left out, since a box holds only Pokémon."))
    else:
        deck = lists.add_deck(database, name, listed)
        binder = get_binder(deck.id)
        if listed.set_aside:
            flash(set_aside_note(deck.contents))
    parts = listed, listed.box or listed
    for note in dict.fromkeys(note for each in parts for note in each.notes):
        flash(note)
    has_new_lines = any(each.ambiguous or each.unknown for each in parts)
    return redirect(binder.url("lists.settle" if has_new_lines else None), 303)


def _file_name(kind: str, name: str) -> str:
    plain = normalised("NFKD", name).encode("ascii", "ignore").decode()
    parts = re.findall(r"[a-z\d]+", plain.lower().replace("'", ""))
    return "-".join([kind, *parts]) + ".txt"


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
    if hp := re.search(r"\b(\d{1,4}) ?(?:hp|pv|kp|ps)\b", card, re.I):
        form["hp"].data = int(hp[1])


def _settle(binder: Binder, form: LineForm) -> None:
    seen, count = form.fingerprint.data, form.count.data
    if form.card_id.raw_data:
        if (card := get_catalogue().get(form.card_id.data or "")) is None:
            raise CardError(finder.NOT_FOUND)
        lists.settle_first(binder, seen, card, count)
    elif form.do.data == "leave out":
        lists.settle_first(binder, seen, None)
    elif form.do.data == "guess":
        lists.guess_all(binder, get_catalogue(), seen, count)
    else:
        lists.mend_first(binder, get_catalogue(), seen, form.line.data or "", count)
