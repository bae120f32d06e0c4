"""What the app is built from. A part that a host lacks is None, and is left off the pages."""

from concurrent.futures import Future
from functools import cached_property
from pathlib import Path
from typing import Protocol, TypeVar, cast

from flask import Flask, abort, current_app

from companion.cards.catalogue import Catalogue
from companion.games import Games
from companion.household import Household
from companion.household.decks import PictureKeeper
from companion.household.fair_game import Estimates
from companion.household.photos import ReadsPhotos

T = TypeVar("T")


class Secrets(Protocol):
    cookie_secret: str

    @property
    def household(self) -> str: ...
    @property
    def sign_in_token(self) -> str: ...
    @property
    def short_code(self) -> str: ...
    @property
    def guest_secret(self) -> str: ...
    def renew(self) -> None: ...


class Invitation(Protocol):
    @property
    def origin(self) -> str: ...


class Addresses(Protocol):
    """How other devices get here. Each answer is the start of a link, with no closing slash."""

    def invitation(self, picked: str | None) -> Invitation: ...
    def origin_for(self, visited: str) -> str: ...


class Progress(Protocol):
    @property
    def state(self) -> str: ...
    @property
    def progress(self) -> float: ...


class Downloads(Protocol):
    @property
    def status(self) -> Progress: ...
    def start(self) -> bool: ...


class CardPictures(PictureKeeper, Protocol):
    def fetch(self, card_id: str) -> Future[Path | None]: ...


class Host:
    def __init__(
        self,
        *,
        games: Games,
        keys: Secrets,
        catalogue: Catalogue,
        reach: Addresses | None = None,
        downloader: Downloads | None = None,
        pictures: CardPictures | None = None,
        estimator: Estimates | None = None,
        photo_reader: ReadsPhotos | None = None,
    ) -> None:
        self.games, self.keys, self.catalogue, self.reach = games, keys, catalogue, reach
        self.downloader, self.pictures, self.estimator = downloader, pictures, estimator
        self.photo_reader = photo_reader

    @property
    def is_laptop(self) -> bool:
        """Only then is there a terminal, a folder or a QR code to send a parent to."""
        return self.reach is not None

    @cached_property
    def household(self) -> Household:
        return Household(self.games, self.catalogue, self.pictures, self.photo_reader)

    def equip(self, app: Flask) -> None:
        """A host's chance to configure the new app, and to wrap it."""


def host() -> Host:
    return cast(Host, current_app.extensions["services"])


def household() -> Household:
    return host().household


def needed(part: T | None) -> T:
    """For a route that exists only where the host has that part."""
    return abort(404) if part is None else part
