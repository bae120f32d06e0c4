"""Finding a card in the catalogue, for any page or sheet that shows decks/finder.html."""

from typing import Any, NamedTuple

from flask import request
from wtforms import HiddenField

from companion.catalogue.catalogue import PAGE_SIZE
from companion.catalogue.errors import NoCatalogue
from companion.catalogue.printing import Printing
from companion.catalogue.search import MAX_TEXT
from companion.games.table import SheetForm
from companion.language import phrase
from companion.web.context import get_catalogue

NOT_FOUND = phrase("That card is not in the catalogue. Search for it again, or type it in.")
_MOST_SHOWN = 10 * PAGE_SIZE


class Results(NamedTuple):
    """What a search found."""

    text: str
    cards: tuple[Printing, ...]
    total: int
    shown_next: int | None  # what "More" asks for
    problem: str = ""


def results() -> Results | None:
    """Return the matches for the request's `q`, or None while there is no catalogue."""
    text = request.values.get("q", "")[:MAX_TEXT]
    shown = min(max(request.args.get("shown", 0, type=int), PAGE_SIZE), _MOST_SHOWN)
    if not get_catalogue().exists():
        return None
    if not text.strip():  # a phone fetches the cards only once they are wanted
        return Results(text, (), 0, None)
    try:
        found = get_catalogue().search(text, limit=shown, each_language=True)
    except NoCatalogue as error:
        return Results(text, (), 0, None, str(error))
    has_more = shown < min(found.total, _MOST_SHOWN)
    return Results(text, tuple(found.cards), found.total, shown + PAGE_SIZE if has_more else None)


class PickForm(SheetForm):
    """A sheet's form, on which a tapped result stands in for typing the card."""

    card_id = HiddenField()
    picked: Printing | None = None

    @property
    def is_skipped(self) -> bool:
        return bool(self.card_id.raw_data) or super().is_skipped

    def validate(self, extra_validators: Any = None) -> bool:
        """Check the form, and look up the tapped card as `picked`."""
        is_valid = super().validate(extra_validators)
        if self.card_id.raw_data:
            self.picked = get_catalogue().get(self.card_id.data or "")
            if self.picked is None:
                self.form_errors.append(str(NOT_FOUND))
        return is_valid and not self.form_errors
