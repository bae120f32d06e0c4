"""Plays a game on a host that has nothing of a laptop's. Run by test_bare_host.py."""

import sys
import threading
from pathlib import Path

from tests.crawler import crawl
from tests.d20_records import FINISH
from tests.visitor import Visitor, text_of

FORBIDDEN_EVENTS = (
    "socket.",
    "subprocess.",
    "os.fork",
    "os.posix_spawn",
    "fcntl.",
    "_thread.start",
)
LAPTOP_LIBRARIES = ("a2wsgi", "filelock", "flask_compress", "ifaddr", "uvicorn", "wakepy")


def forbid(event, _arguments):
    if event.startswith(FORBIDDEN_EVENTS):
        raise SystemExit(f"used {event}")


def main(folder):
    sys.modules.update(dict.fromkeys(LAPTOP_LIBRARIES))  # importing one now fails
    sys.addaudithook(forbid)
    from companion.app import create_app
    from companion.catalogue.catalogue import Catalogue
    from companion.db.database import Database
    from companion.db.keys import Keys
    from companion.games.play import Games

    keys = Keys(folder)
    app = create_app(Games(Database(folder)), keys, Catalogue(folder))
    parent = Visitor.of_app(app).sign_in(keys.household)
    deck = parent.submit("/decks").headers["location"]
    parent.submit(f"{deck}/cards/new", {"name": "Sparky", "hp": 60})
    game = parent.start("quick")
    parent.play(game, "throw", {"do": "undo"})
    assert "Red wins" in text_of(parent.play(game, *[20, 1] * 5, 20))
    parent.play(parent.submit(f"{game}/rematch").headers["location"], FINISH)
    parent.start()
    pages = crawl(parent)
    assert threading.active_count() == 1
    print(*pages)
    print(*(text_of(page) for page in pages.values() if "html" in page.headers["content-type"]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
