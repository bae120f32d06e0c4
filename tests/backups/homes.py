"""Households with nothing of a laptop's, as the pocket app is, that pass backups around."""

import html
import re
import sqlite3
import time
from contextlib import closing

from msgspec.structs import replace

from companion.app import create_app
from companion.backups import news
from companion.catalogue import own
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.picture_cache import PictureCache
from companion.catalogue.printing import Printing
from companion.db.database import Database
from companion.db.keys import Keys
from companion.decks import editing as decks_editing
from companion.decks import pictures as deck_pictures
from companion.decks import store as decks_store
from companion.decks.contents import Contents
from companion.games.play import Games
from companion.language import Phrase
from companion.people import editing as people_editing
from companion.people import seats
from companion.people import store as people_store
from companion.trophies import store as trophies_store
from tests import routes
from tests.calls import change, read
from tests.catalogue.service import PICTURE
from tests.db import new_database
from tests.official import playing
from tests.people.pages import form_on
from tests.visitor import Visitor

NOTHING = {}
TIE = playing.record(playing.START, {"do": "attack", "damage": 30, "recoil": 40}, prizes=1)


def rename(database, person_id, name):
    """As on the person's page."""
    shown = read(database, people_store.get, person_id)
    change(database, people_editing.edit, shown, replace(shown, name=name), {})


class Home(Visitor):
    @classmethod
    def open(cls, folder, templates):
        new_database.put_in(folder)
        games, keys = Games(Database(folder)), Keys(folder)
        with routes.shared_with("homes"):
            app = create_app(games, keys, Catalogue(folder))
        app.jinja_env.bytecode_cache = templates
        home = cls.of_app(app)
        home.app, home.games, home.database, home.folder = app, games, games.database, folder
        return home.sign_in(keys.household)

    def close(self):
        super().close()
        self.database.close()

    def backup(self, *statements):
        """With statements, after something else has been at it."""
        content = self.get("/household/backup").content
        if not statements:
            return content
        (path := self.folder / f"changed-{time.monotonic_ns()}.db").write_bytes(content)
        with closing(sqlite3.connect(path)) as db:
            db.executescript(";".join(statements))
        return path.read_bytes()

    def add_from(self, source, same="yes"):
        """Gives what the page named beforehand. `asked` and `told` are the rest of what it said."""
        self.get("/")  # which shows any earlier notices
        content = source if isinstance(source, bytes) else source.backup()
        question = self.submit("/household", files={"record": content}, follow_redirects=True)
        assert question.status_code == 200, question.text
        self.asked = re.findall(r"Is the file’s <bdi>([^<]*)", question.text)
        answers = dict.fromkeys(re.findall(r'name="(same-[^"]*)', question.text), same)
        page = self.submit(question.url.path, {"add": "yes", **answers}, follow_redirects=True)
        assert page.status_code == 200, page.text
        assert self.rows("PRAGMA foreign_key_check") == []
        self.told = text_of_notice(page)
        return news_on(question)

    def undo_adding(self):
        """Gives what the page named beforehand."""
        named = news_on(self.get("/household/undo-adding"))
        assert form_on(self, "/household/undo-adding").send().status_code == 303
        assert self.rows("PRAGMA foreign_key_check") == []
        return named

    def import_from(self, source, game, same="yes"):
        """Gives the page that it ends on."""
        content = source.get(f"{game}/record.json").content
        page = self.submit("/household", files={"record": content}, follow_redirects=True)
        self.asked = re.findall(r"Is the file’s <bdi>([^<]*)", page.text)
        if answers := dict.fromkeys(re.findall(r'name="(same-[^"]*)', page.text), same):
            page = self.submit(page.url.path, {"add": "yes", **answers}, follow_redirects=True)
        assert page.status_code == 200, page.text
        return page

    def rows(self, query, *values):
        with self.database.reading() as db:
            return [tuple(row) for row in db.execute(query, values)]

    def run(self, statement, *values):
        with self.database.writing() as db:
            db.execute(statement, values)
        self.database.announce_change()

    def game_paths(self):
        return [f"/g/{each}" for (each,) in self.rows("SELECT id FROM games ORDER BY number")]

    def logs(self):
        return sorted(
            tuple(move for (move,) in self.rows("SELECT move FROM moves WHERE game = ?", number))
            for (number,) in self.rows("SELECT number FROM games")
        )

    def scores(self):
        ranking = read(self.database, trophies_store.ranking, most=50)
        return {each.person.name: (each.wins, each.games) for each in ranking}

    def person(self, name):
        return next(each for each in read(self.database, people_store.every) if each.name == name)

    def names(self):
        return sorted(each.name for each in read(self.database, people_store.every))

    def rename(self, name, new_name):
        rename(self.database, self.person(name).id, new_name)

    def add_deck(self, name, *cards):
        contents = Contents()
        for card in cards:
            contents = contents.adding(printing(card))
        with self.app.app_context():
            return decks_editing.add(self.database, name, contents).id

    def deck_id(self, name):
        (deck,) = (each for each in read(self.database, decks_store.every) if each.name == name)
        return deck.id

    def put_in(self, name, card):
        with self.app.app_context():
            decks_editing.add_copy(self.database, self.deck_id(name), printing(card))

    def give(self, name, deck):
        change(self.database, seats.give_deck, self.person(name), self.deck_id(deck))

    def usual_deck(self, name):
        deck_id = self.person(name).deck_id
        return deck_id and read(self.database, decks_store.get, deck_id).name

    def decks(self):
        return {
            deck.name: "".join(card.name for card in deck.contents.pokemon)
            for deck in read(self.database, decks_store.every)
        }

    def cache(self, card_id, content=PICTURE):
        PictureCache(self.folder / "pictures", 10**9).add(card_id, content)

    def photograph(self, jpeg):
        change(self.database, deck_pictures.keep_photos, {own.id_for(jpeg): (jpeg, b"")})
        return own.id_for(jpeg)


def printing(card_id):
    return Printing(id=card_id, name=card_id, hp=50, stage="Basic", has_picture=True)


def text_of_notice(page):
    return html.unescape(re.search(r'id="notice"[^>]*>([^<]*)', page.text)[1])


def news_on(page):
    """Each heading's lines."""
    lists = re.findall(r"<h3>(.*?)</h3>(.*?)</ul>", html.unescape(page.text), re.S)
    known = {str(each): each for each in vars(news).values() if isinstance(each, Phrase)}
    return {
        known.get(heading, heading): re.findall(r"<bdi>(.*?)</bdi>", lines)
        for heading, lines in lists
    }


def send_back(visitor, content, **fields):
    question = visitor.submit("/household", files={"record": content}, follow_redirects=True)
    assert question.status_code == 200, question.text
    page = visitor.submit(question.url.path, fields, follow_redirects=True)
    assert page.status_code == 200, page.text
    return page


def exchange(one, another):
    """Until both have everything. After that, no further adding may change anything."""
    one.add_from(another)
    another.add_from(one)
    for taker, giver in [(one, another), (another, one)] * 2:
        assert taker.add_from(giver).keys() <= {news.DELETED_HERE}
        assert taker.told == "Nothing was missing."
