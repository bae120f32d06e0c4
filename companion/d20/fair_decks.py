"""The page that deals two fair decks from the boxes, and shows which cards to pull out."""

import random
from collections.abc import Sequence

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from companion.catalogue.errors import CardError
from companion.catalogue.printing import Printing
from companion.d20 import dealing, setup
from companion.decks import boxes, editing
from companion.decks.box_views import opened_box
from companion.decks.contents import Contents
from companion.decks.decklist.results import DeckEntry, merged
from companion.language import phrase
from companion.people import seats
from companion.people import store as people_store
from companion.people.forms import PLAYERS_CHANGED
from companion.people.store import NEW, Pair, Person
from companion.rules.d20.settings import CLASSIC, QUICK
from companion.web import replies
from companion.web.context import get_database

blueprint = Blueprint("fair_decks", __name__)

_SIZES = QUICK.deck_size, CLASSIC.deck_size
_BOTH = "both"
_TOO_FEW_IN_ONE = phrase("Two decks of {size} need {needed} cards, and {name}’s box has {count}.")
_TOO_FEW_IN_EACH = phrase("A deck of {size} needs {needed} cards, and {name}’s box has {count}.")
_NOT_LOOKED_UP = phrase("Its other cards can be dealt once the app has the list of all cards.")


@blueprint.get("/decks/fair")
def show() -> str:
    """Show the seated two's dealt decks, if they have them, and offer a deal."""
    with get_database().reading() as db:
        options = setup.plain_options(db, seats.current(db))
    dealt = [
        side.deck.contents for side in options.sides if side.deck and side.deck.contents.is_dealt
    ]
    percent = None
    if len(dealt) == len(options.sides) and dealt[0].size == dealt[1].size:
        decks = [each.pokemon for each in dealt]
        percent = round(100 * dealing.chance(decks, options.rules, options.first))
    return render_template(
        "d20/fair-decks.html",
        options=options,
        percent=percent,
        is_fair=percent is not None and abs(percent - 50) <= 100 * dealing.FAIR,
        sizes=_SIZES,
        source=request.args.get("source"),
    )


@blueprint.post("/decks/fair")
def deal() -> ResponseReturnValue:
    size, source = request.form.get("size", type=int), request.form.get("source", "")
    if size is None or size not in _SIZES:
        abort(400)
    with get_database().reading() as db:
        pair = seats.current(db)
        shown = request.form.get("near", ""), request.form.get("far", "")
        lenders = pair if source == _BOTH else [seats.person_called(db, source)]
    if not seats.as_shown(pair, shown):
        flash(str(PLAYERS_CHANGED))
        return replies.go_to(".show")
    try:
        _deal(pair, lenders, size)
    except CardError as error:
        flash(str(error))
    return replies.go_to(".show", source=source)


def _deal(pair: Pair, lenders: Sequence[Person], size: int) -> None:
    """Deal the two their usual decks, and set the length to suit. Raises CardError."""
    database = get_database()
    cards = [_cards_of(each, size, is_shared=len(lenders) == 1) for each in lenders]
    with database.reading() as db:
        options = setup.plain_options(db, pair)
    decks = dealing.deal(cards, size, options.rules, options.first, random.Random())
    with database.writing() as db:
        for person, lender, deck in zip(
            seats.keep(db, pair), (lenders[0], lenders[-1]), decks, strict=True
        ):
            entries = merged(DeckEntry(card, 1) for card in sorted(deck, key=_place_in_a_binder))
            contents = Contents(entries).borrowing(
                boxes.box_of(db, lender.id), map(boxes.key_of, deck)
            )
            editing.keep_dealt(database, people_store.get(db, person.id), contents)
        setup.set_length(db, size)


def _cards_of(lender: Person, size: int, *, is_shared: bool) -> list[Printing]:
    """List the copies in a person's box. Raises CardError if they are too few."""
    cards, held = list[Printing](), 0
    if lender.id != NEW:
        binder = opened_box(lender.id)
        with get_database().reading() as db:
            cards, held = boxes.playable(db, binder.box), binder.size()
    needed, too_few = (2 * size, _TOO_FEW_IN_ONE) if is_shared else (size, _TOO_FEW_IN_EACH)
    if len(cards) < needed:
        message = too_few.format(size=size, needed=needed, name=lender.name, count=len(cards))
        raise CardError(f"{message} {_NOT_LOOKED_UP}" if held > len(cards) else message)
    return cards


def _place_in_a_binder(card: Printing) -> tuple[tuple[str, ...], str]:
    return card.types, card.name
