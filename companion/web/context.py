"""What `create_app` was given, for the request that is being answered."""

from typing import TypeVar, cast

from flask import abort, current_app

from companion.catalogue.catalogue import Catalogue
from companion.db.database import Database
from companion.db.keys import Keys

T = TypeVar("T")


def get_database() -> Database:
    return cast(Database, current_app.extensions["database"])


def get_keys() -> Keys:
    return cast(Keys, current_app.extensions["keys"])


def get_catalogue() -> Catalogue:
    return cast(Catalogue, current_app.extensions["catalogue"])


def is_laptop() -> bool:
    """Say whether there is a terminal, a folder or a QR code to send a parent to."""
    return bool(current_app.config.get("IS_LAPTOP"))


def needed(part: T | None) -> T:
    """Return something that only some hosts have, or else answer 404."""
    return abort(404) if part is None else part
