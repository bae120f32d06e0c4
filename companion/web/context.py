"""What `create_app` was given, for the request that is being answered."""

from typing import NamedTuple, TypeVar, cast

from flask import abort, current_app

from companion.catalogue.catalogue import Catalogue
from companion.db.database import Database
from companion.db.keys import Keys

T = TypeVar("T")


class Abilities(NamedTuple):
    """What the host can do. Templates know it as `can`, and leave off the page what it cannot."""

    share: bool  # let other devices in, by links and QR codes
    run_commands: bool  # it has a terminal and a data folder to send a parent to
    download: bool  # the catalogue
    look_up: bool  # cards, in a catalogue that is there or can be downloaded
    show_pictures: bool
    estimate: bool
    read_photos: bool


def get_database() -> Database:
    return cast(Database, current_app.extensions["database"])


def get_keys() -> Keys:
    return cast(Keys, current_app.extensions["keys"])


def get_catalogue() -> Catalogue:
    return cast(Catalogue, current_app.extensions["catalogue"])


def get_abilities() -> Abilities:
    return cast(Abilities, current_app.extensions["abilities"])


def needed(part: T | None) -> T:
    """Return something that only some hosts have, or else answer 404."""
    return abort(404) if part is None else part
