"""Households with nothing of a laptop's, as the pocket app is, that pass backups around."""

import html
import re
import sqlite3
import time
from contextlib import closing

from msgspec.structs import replace

from companion.cards import own
from companion.cards.catalogue import Catalogue
from companion.cards.deck import Contents
from companion.cards.picture_cache import PictureCache
from companion.cards.printing import Printing
from companion.games import Games
from companion.household.adding import news
from companion.store.database import Database
from companion.store.keys import Keys
from companion.web.app import create_app
from companion.web.host import Host
from tests.cards.service import PICTURE
from tests.visitor import Visitor
from tests.web import official
from tests.web.people import form_on

NOTHING = {}
TIE = official.record(official.START, {"do": "attack", "damage": 30, "recoil": 40}, prizes=1)


def rename(household, person_id, name):
    """As on the person's page."""
    shown = household.people.get(person_id)
    household.people.edit(person_id, shown, replace(shown, name=name), {})


class Home(Visitor):
    @classmethod
    def open(cls, folder, templates):
        host = Host(games=Games(Database(folder)), keys=Keys(folder), catalogue=Catalogue(folder))
        app = create_app(host)
        app.jinja_env.bytecode_cache = templates
        home = cls.of_app(app)
        home.app, home.host, home.folder, home.household = app, host, folder, host.household
        return home.sign_in(host.keys.household)

    def close(self):
        super().close()
        self.host.games.database.close()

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
        with self.host.games.database.reading() as db:
            return [tuple(row) for row in db.execute(query, values)]

    def run(self, statement, *values):
        with self.host.games.database.writing() as db:
            db.execute(statement, values)
        self.host.games.refresh()

    def game_paths(self):
        return [f"/g/{each}" for (each,) in self.rows("SELECT id FROM games ORDER BY number")]

    def logs(self):
        return sorted(
            tuple(move for (move,) in self.rows("SELECT move FROM moves WHERE game = ?", number))
            for (number,) in self.rows("SELECT number FROM games")
        )

    def scores(self):
        ranking = self.household.scoreboard.ranking(50).rows
        return {each.person.name: (each.wins, each.games) for each in ranking}

    def person(self, name):
        return next(each for each in self.household.people.every() if each.name == name)

    def names(self):
        return sorted(each.name for each in self.household.people.every())

    def rename(self, name, new_name):
        rename(self.household, self.person(name).id, new_name)

    def add_deck(self, name, *cards):
        contents = Contents()
        for card in cards:
            contents = contents.adding(printing(card))
        return self.household.decks.add(name, contents).id

    def deck_id(self, name):
        (deck,) = (each for each in self.household.decks.every() if each.name == name)
        return deck.id

    def put_in(self, name, card):
        self.household.decks.add_copy(self.deck_id(name), printing(card))

    def give(self, name, deck):
        self.household.seats.give_deck(str(self.person(name).id), self.deck_id(deck))

    def usual_deck(self, name):
        deck_id = self.person(name).deck_id
        return deck_id and self.household.decks.get(deck_id).name

    def decks(self):
        return {
            deck.name: "".join(card.name for card in deck.contents.pokemon)
            for deck in self.household.decks.every()
        }

    def cache(self, card_id, content=PICTURE):
        PictureCache(self.folder / "pictures", 10**9).add(card_id, content)

    def photograph(self, jpeg):
        self.household.own_pictures.keep(jpeg)
        return own.id_for(jpeg)


def printing(card_id):
    return Printing(id=card_id, name=card_id, hp=50, stage="Basic", has_picture=True)


def text_of_notice(page):
    return html.unescape(re.search(r'id="notice"[^>]*>([^<]*)', page.text)[1])


def news_on(page):
    """Each heading's lines."""
    lists = re.findall(r"<h3>(.*?)</h3>(.*?)</ul>", html.unescape(page.text), re.S)
    return {heading: re.findall(r"<bdi>(.*?)</bdi>", lines) for heading, lines in lists}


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
