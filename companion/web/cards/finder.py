"""Finding a card in the catalogue, for any page or sheet that shows cards/finder.html."""

from typing import NamedTuple

from flask import request

from companion.cards.catalogue import PAGE_SIZE
from companion.cards.errors import NoCatalogue
from companion.cards.printing import Printing
from companion.cards.search import MAX_TEXT
from companion.rules.core import IllegalMove
from companion.web.services import services

_MOST_SHOWN = 10 * PAGE_SIZE


class Results(NamedTuple):
    text: str
    cards: tuple[Printing, ...]
    total: int
    shown_next: int | None  # what "More" asks for


def results() -> Results | None:
    """The matches for the request's `q`, or None while there is no catalogue."""
    text = request.values.get("q", "")[:MAX_TEXT]
    shown = min(max(request.args.get("shown", 0, type=int), PAGE_SIZE), _MOST_SHOWN)
    try:
        found = services().catalogue.search(text, limit=shown)
    except NoCatalogue:
        return None
    has_more = shown < min(found.total, _MOST_SHOWN)
    return Results(text, tuple(found.cards), found.total, shown + PAGE_SIZE if has_more else None)


def is_pick() -> bool:
    return "card_id" in request.form


def picked() -> Printing:
    """The card whose result was tapped."""
    printing = services().catalogue.get(request.form["card_id"])
    if printing is None:
        raise IllegalMove("That card is not in the catalogue. Search for it again, or type it in.")
    return printing
