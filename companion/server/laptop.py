"""The host that has everything: an address, downloads, pictures, estimates and photo reading."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from flask import Flask, Response, request
from flask_compress import Compress

from companion.cards.catalogue import Catalogue
from companion.cards.downloader import Downloader
from companion.cards.estimator import Estimator
from companion.cards.photos.reader import PhotoReader
from companion.cards.pictures import Pictures
from companion.games import Games
from companion.network import Reach
from companion.server.mount import mount
from companion.server.template_cache import TemplateCache
from companion.store.database import Database
from companion.store.keys import Keys
from companion.web.host import Host


@dataclass(frozen=True, kw_only=True)
class Laptop(Host):
    database: Database
    games: Games
    keys: Keys
    reach: Reach
    catalogue: Catalogue
    pictures: Pictures
    downloader: Downloader
    estimator: Estimator
    photo_reader: PhotoReader

    @classmethod
    def open(cls, folder: Path, reach: Reach) -> Self:
        keys = Keys(folder)
        database = Database(folder)
        catalogue = Catalogue(folder)
        return cls(
            database=database,
            games=Games(database),
            keys=keys,
            reach=reach,
            catalogue=catalogue,
            pictures=Pictures(folder, catalogue),
            downloader=Downloader(folder),
            estimator=Estimator(),
            photo_reader=PhotoReader(folder),
        )

    def close(self) -> None:
        parts = self.downloader, self.estimator, self.photo_reader, self.pictures, self.database
        for part in parts:
            part.close()

    def equip(self, app: Flask) -> None:
        app.config.update(
            SESSION_COOKIE_SECURE=(self.reach.public_url or "").startswith("https:"),
            COMPRESS_ALGORITHM="gzip",  # all that browsers accept over plain http
            COMPRESS_LEVEL=9,
            COMPRESS_MIN_SIZE=0,
            COMPRESS_REGISTER=False,
        )
        compress = Compress(app)

        @app.after_request
        def compress_pages(response: Response) -> Response:
            # The reply to a tap is small, and sent sooner as it is.
            if request.method == "GET":
                response = compress.after_request(response)
                del response.headers["Date"]  # uvicorn adds its own
            return response

        app.jinja_env.bytecode_cache = TemplateCache(self.database.folder)
        app.add_url_rule("/g/<game_id>/live", "live", build_only=True)  # run.py answers it
        if self.reach.path:
            mount(app, self.reach.path)
