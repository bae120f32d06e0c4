"""What the pages are served from."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self, cast

from flask import current_app

from companion.cards.catalogue import Catalogue
from companion.cards.downloader import Downloader
from companion.cards.estimator import Estimator
from companion.cards.pictures import Pictures
from companion.games import Games
from companion.network import Reach
from companion.store.database import Database
from companion.store.keys import Keys


@dataclass(frozen=True)
class Services:
    database: Database
    games: Games
    keys: Keys
    reach: Reach
    catalogue: Catalogue
    pictures: Pictures
    downloader: Downloader
    estimator: Estimator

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
        )

    def close(self) -> None:
        for part in (self.downloader, self.estimator, self.pictures, self.database):
            part.close()


def services() -> Services:
    return cast(Services, current_app.extensions["services"])
