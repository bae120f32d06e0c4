"""From photos to a deck or a box: sending them, saying what each card is, and keeping them."""

import zlib
from contextlib import suppress
from typing import cast

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    flash,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from companion import limits
from companion.catalogue.errors import BadPhoto, CardError, DeckFull
from companion.catalogue.printing import Printing
from companion.decks import finder
from companion.decks.binders import get_binder
from companion.decks.editing import DeckChanged
from companion.language import _, phrase
from companion.people import seats
from companion.people.store import UnknownPerson
from companion.photos import held, jpeg, keeping, reader, reading, store
from companion.photos.drafts import Draft, Item, Photo, Place, Tally, new_key
from companion.photos.own_card import OwnCardForm
from companion.photos.reading import Job, Reader, Upload
from companion.photos.store import UnknownDraft
from companion.web import errors, replies
from companion.web.context import get_catalogue, get_database, needed
from companion.web.fields import read_number

blueprint = Blueprint("photos", __name__, url_prefix="/photos/<string(maxlength=32):key>")

TOO_LARGE = phrase("That photo is over 30 MB. Take it again as an ordinary photo, not RAW.")
_CHANGED = phrase("These cards had already changed. This is how they stand now.")
_BOXED = phrase(
    "That box has some of these cards already. Check the question below, and tap again."
)
_MOST_MIDDLE_BYTES = 80_000


class _NotAsShown(Exception):
    """Its message says why the tap changed nothing."""


@blueprint.record_once
def _share_with_templates(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(
        PHOTOS=reader,
        PHOTO_LIMIT=(limits.PHOTO_BYTES, TOO_LARGE),
        photo_reader=get_reader,
        new_draft_key=new_key,
    )


@blueprint.url_value_preprocessor
def _make_room_for_a_photo(endpoint: str | None, _values: object) -> None:
    if endpoint == "photos.upload":
        allow_a_photo()


@blueprint.app_errorhandler(UnknownDraft)
def _unknown_draft(_error: UnknownDraft) -> Response:
    if request.method == "POST":  # the back arrow leads here too, after the cards were kept
        flash(_("Those cards have been kept or discarded already."))
    return replies.go_to("decks.show")


@blueprint.errorhandler(_NotAsShown)
def _not_as_shown(error: _NotAsShown) -> Response:
    flash(str(error))
    return replies.go_to("photos.show", key=(request.view_args or {})["key"])


@blueprint.app_template_global()
def waiting_drafts(place: dict[str, int | None]) -> list[tuple[Draft, Tally]]:
    """Return the drafts for a deck or a box, or all of them where `place` names neither."""
    with get_database().reading() as db:
        drafts = store.waiting(db)
    wanted = (x for x in drafts if all(getattr(x.place, name) == place[name] for name in place))
    return [(each, Tally(each)) for each in wanted]


@blueprint.route("/upload", methods=["GET", "POST"])
def upload(key: str) -> ResponseReturnValue:
    """Add a photo to a draft. A GET says that one is being taken."""
    if request.method != "POST":
        return expect_one()
    try:
        if not reading.add(get_database(), get_reader(), key, _posted_place(), uploaded_photo()):
            flash(_("That photo is here already, so its cards count once."))
    except CardError as error:
        return replies.notice(str(error), 422)
    if replies.is_fetch():
        return replies.json(address=url_for(".show", key=key))
    return replies.go_to(".show", key=key)


@blueprint.get("")
def show(key: str) -> ResponseReturnValue:
    under_way = get_reader().under_way.copy()  # first, as a photo leaves it once it is in its draft
    draft = get_draft(key)
    if not (draft.photos or draft.searched):
        return redirect(address_of(draft.place), 303)
    if reading_now := [under_way[each.key] for each in draft.photos if each.key in under_way]:
        return _page("reading", draft, progress=reading_now[-1])
    if draft.place.card_key:
        return _page("picture", draft)
    tally, boxed = Tally(draft), None
    with get_database().reading() as db, suppress(UnknownPerson):  # keeping asks for another box
        boxed = held.already_held(db, draft.place.person_id, tally)
    return _page("draft", draft, tally=tally, boxed=boxed)


@blueprint.get("/progress")
def progress(key: str) -> Response:
    with get_database().reading() as db:
        draft = store.find(db, key)
    return progress_reply(draft.photos if draft else [], key)


@blueprint.get("/pictures/<name>")
def picture(key: str, name: str) -> Response:
    """Send a photo's preview, an item's crop, or that of a card which has only just been found."""
    found = (crop for each in list(get_reader().under_way.values()) for crop in each.crops or ())
    return picture_reply(key, name, next((x for x in found if _name_of(x) == name), None))


@blueprint.post("")
def keep(key: str) -> ResponseReturnValue:
    was_for, seen = get_draft(key).place, request.form.get("fingerprint", "")
    asked_about = read_number(request.form.get("boxed", "")) or 0
    answer = keeping.Answer(asked_about, are_the_same=request.form.get("same") == "yes")
    try:
        place = keeping.keep(get_database(), key, seen, answer, _chosen_person())
    except keeping.NotAsked as unasked:
        with store.changing(get_database(), key) as draft:
            draft.place = Place(person_id=unasked.person_id)
        flash(str(_BOXED))
        return replies.go_to(".show", key=key)
    except DeckChanged:
        raise _NotAsShown(_CHANGED) from None
    except (DeckFull, UnknownPerson) as error:
        gone = _("That person is no longer here. Choose another box.")
        flash(str(error) if isinstance(error, DeckFull) else gone)
        return replies.go_to(".choose_box", key=key)
    except CardError as error:
        raise _NotAsShown(str(error)) from None
    if place.deck_id and place != was_for:
        return replies.go_to("builder.show", deck_id=place.deck_id, new=1)
    return redirect(address_of(place), 303)


@blueprint.post("/picture")
def keep_picture(key: str) -> ResponseReturnValue:
    """Give one card of a deck or a box its picture."""
    place, seen = get_draft(key).place, request.form.get("fingerprint", "")
    binder = get_binder(place.deck_id, place.person_id)
    try:
        card = keeping.keep_picture(get_database(), key, seen, binder)
    except DeckChanged:
        raise _NotAsShown(
            _("That card or its photo has changed meanwhile, so nothing was kept.")
        ) from None
    except CardError as error:
        raise _NotAsShown(str(error)) from None
    return redirect(binder.url(_anchor=f"card-{binder.key_of(card)}"), 303)


@blueprint.get("/box")
def choose_box(key: str) -> str:
    """Ask whose box takes the cards that their deck cannot."""
    draft = get_draft(key)
    with get_database().reading() as db:
        return _page("whose-box", draft, people=seats.candidates(db, 0))


@blueprint.post("/photos")
def change_photo(key: str) -> ResponseReturnValue:
    """Discard a photo, or read it again."""
    if again := request.form.get("again"):
        try:
            reading.try_again(get_database(), get_reader(), Job(key, again))
        except BadPhoto as error:
            flash(str(error))
        return replies.go_to(".show", key=key)
    with store.changing(get_database(), key) as draft:
        draft.photos = [each for each in draft.photos if each.key != request.form.get("discard")]
    return replies.go_to(".show", key=key)


@blueprint.post("/twice")
def seen_twice(key: str) -> ResponseReturnValue:
    """Say whether some cards are the very ones that an earlier photo showed."""
    keys = request.form.getlist("item")
    with store.changing(get_database(), key) as draft:
        for item in filter(None, map(draft.item, keys)):
            item.is_the_same = request.form.get("same") == "yes"
    return replies.go_to(".show", key=key, _anchor=request.form.get("anchor"))


@blueprint.route("/cards", methods=["GET", "POST"])
def add_card(key: str) -> ResponseReturnValue:
    """Add a card that the photos missed."""
    if request.method != "POST":
        return _page("item", get_draft(key), item=None, found=finder.results())
    item = Item(chosen=_picked())
    with store.changing(get_database(), key) as draft:
        draft.searched.append(item)
    return _back_to(key, item)


@blueprint.route("/cards/<item_key>", methods=["GET", "POST"])
def choose_card(key: str, item_key: str) -> ResponseReturnValue:
    """Say which card an item is, or leave it out."""
    if request.method != "POST":
        draft = get_draft(key)
        item = _item_of(draft, item_key)
        return _page("item", draft, item=item, tally=Tally(draft), found=finder.results())
    with store.changing(get_database(), key) as draft:
        item = _item_of(draft, item_key)
        if "left_out" in request.form:
            item.is_left_out = request.form["left_out"] == "yes"
        elif request.form.get("card_id") == item.own_id and item.as_read:
            item.choose(item.as_read)
        else:
            item.choose(_picked())
    return _back_to(key, item)


@blueprint.route("/cards/<item_key>/own", methods=["GET", "POST"])
def own_card(key: str, item_key: str) -> ResponseReturnValue:
    """Make a family's own card of an item."""
    item = _item_of(get_draft(key), item_key)
    if not item.has_crop:
        raise _NotAsShown(_("Take a photo of that card first."))
    form = OwnCardForm.of(item)
    if request.method == "POST" and form.validate():
        with store.changing(get_database(), key) as draft:
            _item_of(draft, item_key).choose(form.card(item))
        return _back_to(key, item)
    return replies.form_page("photos/own.html", form, key=key, item=item)


def get_reader() -> Reader:
    """Return the photo reader, on a host that has one."""
    return needed(cast(Reader | None, current_app.extensions["photo_reader"]))


def get_draft(key: str) -> Draft:
    """Return the draft that an address names. Raises UnknownDraft."""
    with get_database().reading() as db:
        return store.get(db, key)


def address_of(place: Place) -> str:
    """Return the page of the deck or box that photos are for."""
    if place.person_id:
        return url_for("boxes.show", person_id=place.person_id)
    return (
        url_for("builder.show", deck_id=place.deck_id) if place.deck_id else url_for("decks.show")
    )


def allow_a_photo() -> None:
    """Let this request be as large as a photo. Call it before the form is read."""
    errors.allow_upload(limits.PHOTO_BYTES, TOO_LARGE)


def uploaded_photo() -> Upload:
    """Return the photo from the camera's field or the library's. Raises BadPhoto."""
    for photo in request.files.getlist("photo"):
        if photo.filename:
            return Upload(photo.stream.read(), _middle(), request.form.get("instead_of", ""))
    raise BadPhoto(_("Take a photo, or choose one, first."))


def expect_one() -> Response:
    """Wake the reader. The script asks for this as the camera opens."""
    if not get_reader().why_off():
        get_reader().wake()
    return replies.json()


def progress_reply(photos: list[Photo], key: str | None = None) -> Response:
    """Say how far the oldest unread photo is and, given its draft's key, what has been found."""
    for photo in reversed(photos):
        if progress := get_reader().under_way.get(photo.key):
            names = map(_name_of, progress.crops or ()) if key else ()
            found = [url_for("photos.picture", key=key, name=name) for name in names]
            return replies.json(running=True, progress=progress.share, found=found)
    return replies.json(running=False)


def picture_reply(key: str, name: str, at_hand: bytes | None = None) -> Response:
    """Send a draft's picture. No browser stores it, as it may yet be discarded."""
    with get_database().reading() as db:
        content = at_hand or store.picture(db, key, name)
    return Response(content, mimetype="image/jpeg") if content else abort(404)


def _page(name: str, draft: Draft, **more: object) -> str:
    place = address_of(draft.place)
    return render_template(f"photos/{name}.html", key=draft.key, draft=draft, place=place, **more)


def _chosen_person() -> int | None:
    """Whose box was tapped, if any. Raises UnknownPerson."""
    if "person" not in request.form:
        return None
    with get_database().writing() as db:
        return seats.stored(db, seats.person_called(db, request.form["person"])).id


def _posted_place() -> Place:
    deck_id, person_id = (read_number(request.form.get(x, "")) for x in ("deck_id", "person_id"))
    return Place(deck_id, person_id, card_key=request.form.get("card_key", "")[:32])


def _middle() -> bytes | None:
    if not (file := request.files.get("middle")):
        return None
    content = file.stream.read(_MOST_MIDDLE_BYTES + 1)
    middle, size = jpeg.bare(content)
    return middle if size == reader.CROP_SIZE and len(content) <= _MOST_MIDDLE_BYTES else None


def _name_of(crop: bytes) -> str:
    return f"found-{zlib.crc32(crop)}"


def _item_of(draft: Draft, item_key: str) -> Item:
    if item := draft.item(item_key):
        return item
    raise _NotAsShown(_CHANGED)


def _picked() -> Printing:
    if card := get_catalogue().get(request.form.get("card_id", "")):
        return card
    raise _NotAsShown(finder.NOT_FOUND)


def _back_to(key: str, item: Item) -> Response:
    return replies.go_to("photos.show", key=key, _anchor=f"item-{item.key}")
