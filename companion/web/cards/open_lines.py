"""Settling, one at a time, the lines of a list that were ambiguous or not understood."""

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import HiddenField

from companion.cards import decklist
from companion.cards.deck import Contents, OpenLine, fingerprint
from companion.cards.decklist.lines import MAX_LINE
from companion.cards.errors import BadDeckList, CardError
from companion.cards.printing import Printing
from companion.rules.core import IllegalMove
from companion.web.cards import finder, shelf
from companion.web.fields import TextField
from companion.web.services import services

blueprint = Blueprint("open_lines", __name__, url_prefix="/decks/<int:deck_id>")


class LineForm(FlaskForm):
    stamp = HiddenField()
    line = TextField("The line", longest=MAX_LINE)


@blueprint.route("/lines", methods=["GET", "POST"])
def settle(deck_id: int) -> ResponseReturnValue:
    deck = shelf.get(deck_id)
    if not deck.contents.open_lines:
        return redirect(shelf.url(deck), 303)
    first = deck.contents.open_lines[0]
    form = LineForm(line=first.line[:MAX_LINE], stamp=fingerprint(deck.contents))
    if form.validate_on_submit():
        try:
            shelf.change(deck_id, lambda held: _settled(held, form))
            return redirect(f"{shelf.url(deck)}/lines", 303)
        except (CardError, IllegalMove) as error:
            form.line.errors = [str(error)]
    page = render_template("cards/lines.html", deck=deck, form=form, candidates=_candidates(first))
    return page, 422 if form.errors else 200


def _settled(held: Contents, form: LineForm) -> Contents:
    if form.stamp.data != fingerprint(held):
        flash(shelf.STALE)
        return held
    first = held.open_lines[0]
    if finder.is_pick():
        return held.closing(first).adding(finder.picked(), first.count or 1)
    match request.form.get("do"):
        case "leave out":
            return held.closing(first)
        case "guess":
            return _with_likeliest(held)
    return held.closing(first).adding_list(_read(form.line.data or ""))


def _with_likeliest(held: Contents) -> Contents:
    for line in held.open_lines:
        if likeliest := _candidates(line, most=1):
            held = held.closing(line).adding(likeliest[0], line.count)
    return held


def _read(line: str) -> decklist.DeckList:
    listed = decklist.read(line, services().catalogue)
    if listed.unknown:
        raise BadDeckList(listed.unknown[0].reason)
    if listed == decklist.DeckList():
        raise BadDeckList("Type a card, or leave the line out.")
    return listed


def _candidates(line: OpenLine, most: int | None = None) -> list[Printing]:
    return list(filter(None, map(services().catalogue.get, line.candidates[:most])))
