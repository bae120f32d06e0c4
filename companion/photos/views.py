"""From photos to a deck: the tray of found cards, and keeping them."""

from flask import Blueprint, Response, flash, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from companion.catalogue.errors import CardError
from companion.decks.editing import DeckChanged
from companion.photos import reader, trays, uploads
from companion.photos.tray import new_key
from companion.photos.trays import UnknownPhoto
from companion.photos.uploads import photos
from companion.web import replies
from companion.web.context import get_database

blueprint = Blueprint("photos", __name__, url_prefix="/photos/<string(maxlength=32):key>")
uploads.make_room(blueprint)

CHANGED = "These cards had already changed. This is how they stand now."
_GONE = "That photo has been discarded, and its cards were not kept. Take it again."


@blueprint.record_once
def _share_with_templates(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(PHOTOS=reader, photos=photos, new_tray=new_key)


@blueprint.app_errorhandler(UnknownPhoto)
def _unknown_photo(_error: UnknownPhoto) -> Response:
    flash(_GONE)
    return replies.go_to("decks.show")


@blueprint.route("/upload", methods=["GET", "POST"])
def upload(key: str) -> ResponseReturnValue:
    if request.method != "POST":
        return uploads.expect_one()
    deck_id, instead_of = request.form.get("deck", type=int), request.form.get("instead_of", "")
    try:
        if not photos().add(key, deck_id, uploads.content(), instead_of):
            flash("That photo is here already, so its cards count once.")
    except CardError as error:
        return replies.notice(str(error), 422)
    if replies.is_fetch():
        return replies.json(address=url_for(".show", key=key))
    return replies.go_to(".show", key=key)


@blueprint.get("")
def show(key: str) -> ResponseReturnValue:
    tray = photos().tray(key)
    if not (tray.photos or tray.searched):
        if tray.deck_id is None:
            return replies.go_to("decks.show")
        return replies.go_to("builder.show", deck_id=tray.deck_id)
    page = "reading" if tray.being_read else "tray"
    return render_template(f"photos/{page}.html", key=key, tray=tray)


@blueprint.get("/progress")
def progress(key: str) -> Response:
    try:
        return uploads.progress_of(photos().tray(key).being_read)
    except UnknownPhoto:
        return uploads.progress_of(None)


@blueprint.get("/pictures/<name>")
def picture(key: str, name: str) -> Response:
    return uploads.picture(photos().tray(key).picture(name))


@blueprint.post("")
def keep(key: str) -> ResponseReturnValue:
    tray = photos().tray(key)
    is_new = tray.deck_id is None
    try:
        deck_id = trays.keep(get_database(), tray, request.form.get("stamp", ""))
    except DeckChanged:
        flash(CHANGED)
    except CardError as error:
        flash(str(error))
    else:
        return replies.go_to("builder.show", deck_id=deck_id, new=1 if is_new else None)
    return replies.go_to(".show", key=key)


@blueprint.post("/remove")
def remove(key: str) -> ResponseReturnValue:
    photos().remove(photos().tray(key), request.form.get("photo", ""))
    return replies.go_to(".show", key=key)
