"""What the two routes that take a photo share."""

from typing import cast

from flask import Blueprint, Response, abort, current_app, request

from companion import limits
from companion.catalogue.errors import BadPhoto
from companion.photos import reader
from companion.photos.tray import Photo
from companion.photos.trays import Photos
from companion.web import errors, replies
from companion.web.context import needed

ENDPOINTS = ("photos.upload", "table_photos.upload")


def make_room(blueprint: Blueprint) -> None:
    @blueprint.url_value_preprocessor
    def for_a_photo(endpoint: str | None, _values: object) -> None:
        if endpoint in ENDPOINTS:
            errors.allow_upload(limits.PHOTO_BYTES, reader.TOO_LARGE)


def photos() -> Photos:
    return needed(cast(Photos | None, current_app.extensions["photos"]))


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
