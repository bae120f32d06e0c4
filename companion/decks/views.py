"""The list of decks, and what is done to a deck as a whole."""

from contextlib import suppress

from flask import Blueprint, Response, flash, render_template, request
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from companion.catalogue import own
from companion.catalogue.conversion import to_d20
from companion.catalogue.picture_cache import MEDIA_TYPES
from companion.decks import default_names, editing, owners, picture_store, pictures, store
from companion.decks.binders import box_name
from companion.decks.contents import fingerprint
from companion.decks.store import Deck, UnknownDeck
from companion.games.play import get_games
from companion.language import _, phrase
from companion.limits import DECK_NAME_LETTERS
from companion.people import seats
from companion.people.store import Pair, Person, UnknownPerson
from companion.people.views import PERSON_GONE
from companion.rules.d20.settings import CLASSIC
from companion.rules.text import name_key
from companion.web import replies
from companion.web.context import get_catalogue, get_database
from companion.web.fields import TextField

blueprint = Blueprint("decks", __name__)

_KEPT = {"Cache-Control": "private, max-age=604800"}


class NameForm(FlaskForm):
    """A deck's new name."""

    name = TextField(
        phrase("Name of the deck"), longest=DECK_NAME_LETTERS, missing=phrase("Type a name.")
    )


@blueprint.record_once
def _share_with_templates(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(
        box_name=box_name, fingerprint=fingerprint, to_d20=to_d20, FULL_DECK=CLASSIC.deck_size
    )


@blueprint.record_once
def _follow_the_language(state: BlueprintSetupState) -> None:
    """Decks are named after people, whose blueprint must come first."""
    state.app.extensions["language"].followers.append(default_names.follow_language)


@blueprint.app_errorhandler(UnknownDeck)
def _unknown_deck(_error: UnknownDeck) -> Response:
    return replies.notice(
        _("There is no such deck. It may have been deleted."), 404, _("Nothing here")
    )


def get_deck(deck_id: int) -> Deck:
    """Return the deck that an address names, or else answer that there is none."""
    with get_database().reading() as db:
        return store.get(db, deck_id)


@blueprint.get("/decks")
def show() -> str:
    with get_database().reading() as db:
        decks = store.every(db)
    return render_template(
        "decks/decks.html",
        decks=decks,
        has_catalogue=get_catalogue().exists(),
    )


@blueprint.post("/decks")
def new() -> ResponseReturnValue:
    """Begin a deck. It is saved with its first change, so leaving strands nothing."""
    with get_database().writing() as db:
        deck_id = store.reserve(db)
    return replies.go_to("builder.show", deck_id=deck_id)


@blueprint.post("/decks/<int:deck_id>/copy")
def copy(deck_id: int) -> ResponseReturnValue:
    with get_database().reading() as db:
        deck = store.get(db, deck_id)
        name = store.NEW_NAME if deck.default_name == store.UNNAMED else deck.name
    copied = editing.add(get_database(), name, deck.contents)
    flash(_("This is your copy of “{name}”.", name=deck.name))
    return replies.go_to("builder.show", deck_id=copied.id)


@blueprint.app_template_global()
def possible_owners() -> list[tuple[Person, Deck | None]]:
    """Return everybody with their usual deck, by name, so that no face moves after a tap."""
    with get_database().reading() as db:
        decks = {deck.id: deck for deck in store.every(db)}
        people = sorted(seats.candidates(db, 0), key=lambda each: name_key(each.name))
        return [(each, decks.get(each.deck_id or 0)) for each in people]


@blueprint.app_template_global()
def seated_people() -> Pair:
    """Return the two who play next."""
    with get_database().reading() as db:
        return seats.with_robot(db)


@blueprint.app_template_global()
def who_makes_room() -> Person | None:
    """Return whose seat a deck's new owner would take."""
    with get_database().reading() as db:
        return seats.who_makes_room(db)


@blueprint.route("/decks/<int:deck_id>/owner", methods=["GET", "POST"])
def give(deck_id: int) -> ResponseReturnValue:
    """Make a deck somebody's usual one, and seat them. The page then shows whose it is."""
    with get_database().reading() as db:
        deck, is_saved = store.get(db, deck_id), deck_id not in store.reserved(db)
    if not is_saved:
        return replies.go_to("builder.show", deck_id=deck_id)
    if request.method != "POST":
        return render_template("decks/owner.html", deck=deck)
    try:
        with get_database().writing() as db:
            owners.give(db, deck_id, request.form.get("person", ""))
    except UnknownPerson:
        flash(str(PERSON_GONE))
    return replies.go_to(".give", deck_id=deck_id)


@blueprint.route("/decks/<int:deck_id>/name", methods=["GET", "POST"])
def rename(deck_id: int) -> ResponseReturnValue:
    deck = get_deck(deck_id)
    form = NameForm(name=deck.name)
    if form.validate_on_submit():
        with get_database().writing() as db:
            is_renamed = editing.rename(db, deck_id, form.name.data or "")
        if is_renamed:
            return replies.go_to("builder.show", deck_id=deck_id)
        form.name.errors = [_("Another deck has that name.")]
    return replies.form_page("decks/rename.html", form, deck=deck)


@blueprint.route("/decks/<int:deck_id>/delete", methods=["GET", "POST"])
def delete(deck_id: int) -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("decks/delete.html", deck=get_deck(deck_id))
    with get_database().writing() as db:
        is_offered_again = store.is_saved_from_a_game(db, deck_id)
        store.delete(db, deck_id)
    if is_offered_again:  # on that game's winner screen
        get_database().announce_change()
    return replies.go_to(".show")


@blueprint.app_template_global()
def picture_taken(card_id: str | None) -> int | None:
    """Return when a card's stored picture was taken. It goes in the address, which is cached."""
    if not card_id:
        return None
    with get_database().reading() as db:
        return picture_store.taken(db, card_id)


@blueprint.get("/pictures/<path:card_id>")
def picture(card_id: str) -> Response:
    """Send a card's picture. It never waits for one, since a move must find a connection free."""
    with get_database().reading() as db:
        kept = pictures.find(db, card_id)
    if kept:
        return Response(kept.content, mimetype=kept.media_type, headers=_KEPT)
    if own.is_own(card_id) or not (begin_fetching := pictures.fetcher()):
        return Response(status=204)
    fetch = begin_fetching(card_id)
    if not fetch.done():
        return Response(status=202, headers={"Retry-After": "1"})
    if path := fetch.result():
        with suppress(FileNotFoundError):  # the cache has just made room
            return Response(path.read_bytes(), mimetype=MEDIA_TYPES[path.suffix], headers=_KEPT)
    return Response(status=204)


@blueprint.get("/g/<game_id>/pictures/<path:card_id>")
def picture_for_game(game_id: str, card_id: str) -> Response:
    """Send a card's picture at an address that a game's guest may open."""
    get_games().get(game_id)
    return picture(card_id)
