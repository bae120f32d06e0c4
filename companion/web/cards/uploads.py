"""What the two routes that take a photo share."""

from flask import Blueprint, Response, abort, request

from companion import limits
from companion.cards.errors import BadPhoto
from companion.household.photos import Photos
from companion.household.tray import Photo
from companion.web import replies
from companion.web.host import household, needed

ENDPOINTS = ("photos.upload", "table_photos.upload")


def make_room(blueprint: Blueprint) -> None:
    @blueprint.url_value_preprocessor
    def for_a_photo(endpoint: str | None, _values: object) -> None:
        if endpoint in ENDPOINTS:
            request.max_content_length = limits.PHOTO_BYTES + limits.FORM_BYTES


def photos() -> Photos:
    return needed(household().photos)


def content() -> bytes:
    """From the camera's field or the library's. Raises BadPhoto."""
    for upload in request.files.getlist("photo"):
        if upload.filename:
            return upload.stream.read()
    raise BadPhoto("Take a photo, or choose one, first.")


def expect_one() -> Response:
    """The script says so as the camera opens."""
    photos().expect_one()
    return replies.json()


def progress_of(photo: Photo | None) -> Response:
    if photo and photo.is_being_read:
        return replies.json(running=True, progress=photo.progress)
    return replies.json(running=False)


def picture(jpeg: bytes | None) -> Response:
    """No browser stores it, as the photo is to be discarded."""
    return Response(jpeg, mimetype="image/jpeg") if jpeg else abort(404)
