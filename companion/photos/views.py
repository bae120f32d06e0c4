"""From photos to a deck: uploading them, saying what each card is, and keeping the cards."""

from typing import cast

from flask import Blueprint, Response, abort, current_app, flash, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from companion import limits
from companion.catalogue.errors import BadPhoto, CardError
from companion.catalogue.printing import Printing
from companion.decks import finder
from companion.decks.editing import DeckChanged
from companion.photos import batches, reader
from companion.photos.batches import BatchItem, Photo, Photos, UnknownPhoto, new_key
from companion.photos.own_card import OwnCardForm
from companion.web import errors, repeats, replies
from companion.web.context import get_catalogue, get_database, needed

blueprint = Blueprint("photos", __name__, url_prefix="/photos/<string(maxlength=32):key>")

_CHANGED = "These cards had already changed. This is how they stand now."
_GONE = "That photo has been discarded, and its cards were not kept. Take it again."


class _NotAsShown(Exception):
    """Its message says why the tap changed nothing."""


@blueprint.record_once
def _share_with_templates(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(PHOTOS=reader, photos=photos, new_batch_key=new_key)


@blueprint.url_value_preprocessor
def _make_room_for_a_photo(endpoint: str | None, _values: object) -> None:
    if endpoint == "photos.upload":
        allow_a_photo()


@blueprint.app_errorhandler(UnknownPhoto)
def _unknown_photo(_error: UnknownPhoto) -> Response:
    flash(_GONE)
    return replies.go_to("decks.show")


@blueprint.errorhandler(_NotAsShown)
def _not_as_shown(error: _NotAsShown) -> Response:
    flash(str(error))
    return replies.go_to("photos.show", key=(request.view_args or {})["key"])


@blueprint.route("/upload", methods=["GET", "POST"])
def upload(key: str) -> ResponseReturnValue:
    """Add a photo to a batch. A GET says that one is being taken."""
    if request.method != "POST":
        return expect_one()
    deck_id, instead_of = request.form.get("deck", type=int), request.form.get("instead_of", "")
    try:
        if not photos().add(key, deck_id, uploaded_photo(), instead_of):
            flash("That photo is here already, so its cards count once.")
    except CardError as error:
        return replies.notice(str(error), 422)
    if replies.is_fetch():
        return replies.json(address=url_for(".show", key=key))
    return replies.go_to(".show", key=key)


@blueprint.get("")
def show(key: str) -> ResponseReturnValue:
    batch = photos().batch(key)
    if not (batch.photos or batch.searched):
        if batch.deck_id is None:
            return replies.go_to("decks.show")
        return replies.go_to("builder.show", deck_id=batch.deck_id)
    page = "reading" if batch.being_read else "batch"
    return render_template(f"photos/{page}.html", key=key, batch=batch)


@blueprint.get("/progress")
def progress(key: str) -> Response:
    try:
        return progress_reply(photos().batch(key).being_read)
    except UnknownPhoto:
        return progress_reply(None)


@blueprint.get("/pictures/<name>")
def picture(key: str, name: str) -> Response:
    return picture_reply(photos().batch(key).picture(name))


@blueprint.post("")
def keep(key: str) -> ResponseReturnValue:
    batch = photos().batch(key)
    is_new = batch.deck_id is None
    try:
        deck_id = batches.keep(get_database(), batch, request.form.get("fingerprint", ""))
    except DeckChanged:
        flash(_CHANGED)
    except CardError as error:
        flash(str(error))
    else:
        return replies.go_to("builder.show", deck_id=deck_id, new=1 if is_new else None)
    return replies.go_to(".show", key=key)


@blueprint.post("/remove")
def remove(key: str) -> ResponseReturnValue:
    photos().remove(photos().batch(key), request.form.get("photo", ""))
    return replies.go_to(".show", key=key)


@blueprint.route("/cards", methods=["GET", "POST"])
def add_card(key: str) -> ResponseReturnValue:
    """Add a card that the photos missed."""
    batch = photos().batch(key)
    if request.method != "POST":
        return render_template("photos/item.html", key=key, item=None, found=finder.results())
    item = BatchItem(chosen=_picked())
    batch.searched.append(item)
    repeats.count_this_one()
    return _back_to(key, item)


@blueprint.route("/cards/<item_key>", methods=["GET", "POST"])
def choose_card(key: str, item_key: str) -> ResponseReturnValue:
    """Say which card an item is, or leave it out."""
    item = _get_item(key, item_key)
    if request.method != "POST":
        return render_template("photos/item.html", key=key, item=item, found=finder.results())
    if "left_out" in request.form:
        item.is_left_out = request.form["left_out"] == "yes"
    else:
        item.choose(_picked())
    return _back_to(key, item)


@blueprint.route("/cards/<item_key>/own", methods=["GET", "POST"])
def own_card(key: str, item_key: str) -> ResponseReturnValue:
    """Make a family's own card of an item."""
    item = _get_item(key, item_key)
    if not item.crop:
        raise _NotAsShown("Take a photo of that card first.")
    form = OwnCardForm.of(item)
    if request.method == "POST" and form.validate():
        item.choose(form.card(item))
        return _back_to(key, item)
    return replies.form_page("photos/own.html", form, key=key, item=item)


def photos() -> Photos:
    """Return the waiting photos, on a host that can read any."""
    return needed(cast(Photos | None, current_app.extensions["photos"]))


def allow_a_photo() -> None:
    """Let this request be as large as a photo. Call it before the form is read."""
    errors.allow_upload(limits.PHOTO_BYTES, reader.TOO_LARGE)


def uploaded_photo() -> bytes:
    """Return the photo from the camera's field or the library's. Raises BadPhoto."""
    for upload in request.files.getlist("photo"):
        if upload.filename:
            return upload.stream.read()
    raise BadPhoto("Take a photo, or choose one, first.")


def expect_one() -> Response:
    """Wake the reader. The script asks for this as the camera opens."""
    photos().expect_one()
    return replies.json()


def progress_reply(photo: Photo | None) -> Response:
    """Say how far a photo has been read."""
    if photo and photo.is_being_read:
        return replies.json(running=True, progress=photo.progress)
    return replies.json(running=False)


def picture_reply(jpeg: bytes | None) -> Response:
    """Send a picture, or 404. No browser stores it, as the photo is to be discarded."""
    return Response(jpeg, mimetype="image/jpeg") if jpeg else abort(404)


def _get_item(key: str, item_key: str) -> BatchItem:
    if item := photos().batch(key).item(item_key):
        return item
    raise _NotAsShown(_CHANGED)


def _picked() -> Printing:
    if card := get_catalogue().get(request.form.get("card_id", "")):
        return card
    raise _NotAsShown(finder.NOT_FOUND)


def _back_to(key: str, item: BatchItem) -> Response:
    return replies.go_to("photos.show", key=key, _anchor=f"item-{item.key}")
