"""The host that has everything: an address, downloads, pictures, estimates and photo reading."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, request
from flask_compress import Compress
from jinja2.bccache import Bucket, FileSystemBytecodeCache

from companion.app import create_app
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.pictures import Pictures
from companion.db.database import Database
from companion.db.keys import Keys
from companion.decks import store as decks_store
from companion.games.play import Games
from companion.server import connect, downloader
from companion.server.downloader import Downloader
from companion.server.estimator import Estimator
from companion.server.network import ServerLocation
from companion.server.photo_reader import LaptopReader


@dataclass(frozen=True, kw_only=True)
class Laptop:
    """What a server holds open while it runs."""

    database: Database
    games: Games
    keys: Keys
    location: ServerLocation
    catalogue: Catalogue
    pictures: Pictures
    downloader: Downloader
    estimator: Estimator
    photo_reader: LaptopReader

    @classmethod
    def open(cls, folder: Path, location: ServerLocation) -> Self:
        """Open a data folder. No child process is started until it has a job."""
        keys = Keys(folder)
        database = Database(folder)
        catalogue = Catalogue(folder)
        return cls(
            database=database,
            games=Games(database),
            keys=keys,
            location=location,
            catalogue=catalogue,
            pictures=Pictures(folder, catalogue, in_use=partial(_cards_in_decks, database)),
            downloader=Downloader(folder),
            estimator=Estimator(),
            photo_reader=LaptopReader(database, catalogue),
        )

    def close(self) -> None:
        """End the child processes, and close the database."""
        parts = self.downloader, self.estimator, self.photo_reader, self.pictures, self.database
        for part in parts:
            part.close()

    def create_app(self) -> Flask:
        """Make the app, with all that only a laptop can do."""
        app = create_app(
            self.games,
            self.keys,
            self.catalogue,
            is_laptop=True,
            pages=(connect.blueprint, downloader.blueprint),
            fetch_picture=self.pictures.fetch,
            estimator=self.estimator.estimate,
            photo_reader=self.photo_reader,
        )
        app.extensions.update(location=self.location, downloader=self.downloader)
        app.config["SESSION_COOKIE_SECURE"] = (self.location.public_url or "").startswith("https:")
        app.jinja_env.bytecode_cache = TemplateCache(self.database.folder)
        app.add_url_rule("/g/<game_id>/live", "live", build_only=True)  # run.py answers it
        _compress_pages(app)
        if self.location.path:
            _mount(app, self.location.path)
        return app


class TemplateCache(FileSystemBytecodeCache):
    """Keeps compiled templates between runs. A full disk or a damaged entry only costs time."""

    def __init__(self, data_dir: Path) -> None:
        super().__init__(str(data_dir / "compiled"))

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


def _cards_in_decks(database: Database) -> list[str]:
    with database.reading() as db:
        return decks_store.card_ids(db)


def _compress_pages(app: Flask) -> None:
    app.config.update(
        COMPRESS_ALGORITHM="gzip",  # all that browsers accept over plain http
        COMPRESS_LEVEL=9,
        COMPRESS_MIN_SIZE=0,
        COMPRESS_REGISTER=False,
    )
    compress = Compress(app)

    @app.after_request
    def compress_page(response: Response) -> Response:
        # The reply to a tap is small, and sent sooner as it is.
        if request.method == "GET":
            response = compress.after_request(response)
            del response.headers["Date"]  # uvicorn adds its own
        return response


def _mount(app: Flask, path: str) -> None:
    """Serve the app under a path, such as /family. The proxy may pass it on, or strip it."""
    app.config["APPLICATION_ROOT"] = path
    inner = app.wsgi_app

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        place = {"SCRIPT_NAME": path, "PATH_INFO": within(path, environ["PATH_INFO"])}
        return inner(environ | place, start_response)

    app.wsgi_app = mounted  # type: ignore[method-assign]


def within(path: str, asked: str) -> str:
    """Return the path that is asked for, as the routes of an app under `path` name it."""
    is_under = f"{asked}/".startswith(f"{path}/")
    return (asked.removeprefix(path) or "/") if is_under else asked
