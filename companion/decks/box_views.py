"""The pages of a box: leafing through it, adding to it, and choosing a deck from it."""

from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple, get_args

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.catalogue.errors import CardError
from companion.catalogue.printing import Printing
from companion.catalogue.search import MAX_TEXT
from companion.decks import box_store, boxes, choosing, finder, owners, store
from companion.decks.binders import BoxBinder
from companion.decks.box_store import Order, Size
from companion.decks.builder_views import change_cards
from companion.decks.choosing import View
from companion.decks.views import get_deck
from companion.language import _
from companion.people import seats
from companion.people import store as people_store
from companion.people.store import NEW, Person, UnknownPerson
from companion.people.views import PERSON_GONE, PERSON_ID
from companion.web import replies
from companion.web.context import get_catalogue, get_database

blueprint = Blueprint("boxes", __name__)

_BOX = f"/boxes/{PERSON_ID}"
_METHODS = ("GET", "POST")
_ON_A_COVER = 3
_MOST_TAKEN_OUT = 12


class Cover(NamedTuple):
    """A box, as it stands on the shelf."""

    person: Person
    size: Size
    cards: list[Printing]


@blueprint.app_template_global()
def box_covers() -> list[Cover]:
    """List everybody's box. Those who are seated come first, and a stand-in's is empty."""
    covers = []
    with get_database().reading() as db:
        for person in seats.candidates(db, 0):
            box = "" if person.id == NEW else boxes.box_of(db, person.id)
            best = boxes.find(db, box, box_store.strongest(db, box, _ON_A_COVER))
            covers.append(Cover(person, box_store.size(db, box), [it.printing for it in best]))
    return covers


@blueprint.app_template_global()
def unclaimed_boxes() -> list[tuple[str, str, Size]]:
    """List the id, name and size of each old collection that is in nobody's box yet."""
    with get_database().reading() as db:
        names = box_store.unclaimed(db)
        return [(box, name, box_store.size(db, box)) for box, name in names.items()]


def opened_box(person_id: int) -> BoxBinder:
    """Return a person's box, with its cards looked up. Raises UnknownPerson."""
    binder = BoxBinder(get_database(), person_id)
    boxes.look_up(get_database(), get_catalogue(), binder.box)
    return binder


@blueprint.post("/boxes")
def begin() -> ResponseReturnValue:
    """Open the box of a stand-in, who must be stored to have one."""
    with get_database().writing() as db:
        person = seats.stored(db, seats.person_called(db, request.form.get("person", "")))
    return replies.go_to(".show", person_id=person.id)


@blueprint.route(_BOX, methods=_METHODS)
def show(person_id: int) -> ResponseReturnValue:
    """Show a page of a box. A post changes a card's count."""
    if request.method == "POST":
        binder = BoxBinder(get_database(), person_id)
        place = change_cards(binder)
        # A card whose last copy is gone stays, so that no other slides under the finger.
        shown = [name.removeprefix("shown-") for name in request.form if name.startswith("shown-")]
        with get_database().reading() as db:
            out = [each.key for each in boxes.find(db, binder.box, shown) if not each.copies]
        return replies.go_to(".show", person_id=person_id, out=out, _anchor=place, **_asked())
    binder, in_place = opened_box(person_id), request.args.getlist("out")
    with get_database().reading() as db:
        gone = box_store.emptied(db, binder.box, _MOST_TAKEN_OUT)
        taken_out = boxes.find(db, binder.box, (key for key in gone if key not in in_place))
    return _page("decks/box.html", binder, in_place, taken_out=[it.printing for it in taken_out])


@blueprint.route(f"{_BOX}/add", methods=_METHODS)
def add(person_id: int) -> ResponseReturnValue:
    """Search the catalogue for cards to add to a box."""
    binder = BoxBinder(get_database(), person_id)
    if request.method == "POST":
        place = change_cards(binder)
        search = {name: request.values.get(name) or None for name in ("q", "shown")}
        added = request.form.get("card_id")
        return replies.go_to(".add", person_id=person_id, added=added, _anchor=place, **search)
    found, added = finder.results(), request.args.get("added", "")
    card_ids = [added, *(card.id or "" for card in (found.cards if found else ()))]
    with get_database().reading() as db:
        held = boxes.find(db, binder.box, map(boxes.key_of_id, card_ids))
        size = box_store.size(db, binder.box)
    copies = Counter({each.printing.id: each.copies for each in held})
    context = {"binder": binder, "found": found, "copies": copies, "size": size}
    return render_template("decks/box-add.html", **context)


@blueprint.post(f"{_BOX}/deck")
def new_deck(person_id: int) -> ResponseReturnValue:
    """Begin a deck, to be chosen from a box."""
    with get_database().writing() as db:
        people_store.get(db, person_id)
        deck_id = store.reserve(db)
    return replies.go_to(".choose", deck_id=deck_id, person_id=person_id)


@blueprint.route(f"/decks/<int:deck_id>{_BOX}", methods=_METHODS)
def choose(deck_id: int, person_id: int) -> ResponseReturnValue:
    """Show a page of a box, on which a tap puts a card in a deck."""
    deck, binder = get_deck(deck_id), opened_box(person_id)
    if request.method != "POST":
        with get_database().reading() as db:
            asks_whose = deck.contents.cards and not owners.of(db, deck_id)
        chosen = boxes.copies_in(deck.contents.cards)
        return _page("decks/choose.html", binder, deck=deck, chosen=chosen, asks_whose=asks_whose)
    button, change = ("fewer", -1) if "fewer" in request.form else ("more", 1)
    key = request.form.get(button)
    try:
        if key:
            choosing.choose(get_database(), deck_id, binder.box, key, change)
        elif "fill" in request.form:
            choosing.fill(get_database(), deck_id, binder.box)
    except CardError as error:
        flash(str(error))
    place = key and f"card-{key}"
    return replies.go_to(".choose", deck_id=deck_id, person_id=person_id, _anchor=place, **_asked())


@blueprint.route("/boxes/unclaimed/<box>", methods=_METHODS)
def claim(box: str) -> ResponseReturnValue:
    """Ask whose an old collection is, and put it in their box."""
    database = get_database()
    with database.reading() as db:
        name = box_store.unclaimed(db).get(box)
    if name is None:
        flash(_("Those cards have been put away already."))
        return replies.go_to("decks.show")
    if request.method != "POST":
        boxes.look_up(database, get_catalogue(), box)
        with database.reading() as db:
            size, page = box_store.size(db, box), choosing.page(db, box, View(order="hp"))
        return render_template("decks/claim.html", name=name, size=size, page=page)
    if "throw_away" in request.form:
        with database.writing() as db:
            boxes.claim(db, box, None)
        return replies.go_to("decks.show")
    try:
        with database.writing() as db:
            owner = seats.stored(db, seats.person_called(db, request.form.get("person", "")))
            boxes.claim(db, box, boxes.box_of(db, owner.id))
    except UnknownPerson:
        flash(str(PERSON_GONE))
        return replies.go_to(".claim", box=box)
    return replies.go_to(".show", person_id=owner.id)


def _view() -> View:
    values = request.values
    orders: dict[str, Order] = {each: each for each in get_args(Order)}
    return View(
        q=values.get("q", "")[:MAX_TEXT],
        order=orders.get(values.get("order", ""), "new"),
        type=values.get("type", "")[:MAX_TEXT],
        page=values.get("page", 1, type=int),
    )


def _asked() -> dict[str, Any]:
    """The search, the order and the page, which outlast a tap, also without JavaScript."""
    usual = View()._asdict()
    return {name: value for name, value in _view()._asdict().items() if value != usual[name]}


def _page(template: str, binder: BoxBinder, in_place: Collection[str] = (), **context: Any) -> str:
    with get_database().reading() as db:
        page, size = (
            choosing.page(db, binder.box, _view(), in_place),
            box_store.size(db, binder.box),
        )
    here = url_for(request.endpoint or "", **request.view_args or {})
    return render_template(
        template,
        binder=binder,
        page=page,
        size=size,
        view=_view(),
        asked=_asked(),
        here=here,
        **context,
    )
