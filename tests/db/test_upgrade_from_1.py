"""Upgrading the oldest databases: the released fixture, and what release 1.0 could do to it."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.d20 import store as d20_store
from companion.db.database import Database
from companion.db.files import FILE_NAME
from companion.db.things import Help
from companion.people import editing as people_editing
from companion.people import store as people_store
from companion.server.laptop import Laptop
from companion.server.network import ServerLocation
from tests.calls import change, read
from tests.people.pages import add, everyone, form_on, look_of, looks, names, next_game
from tests.visitor import Visitor, text_of

FIXTURES = Path(__file__).parent.parent / "fixtures"
FORMAT_1 = FIXTURES / "format-1"
ZOE, DAD, MIA = 1, 2, 3  # Mia has won games 2 and 3 against Dad, and lost game 4


@pytest.fixture
def upgraded(tmp_path):
    @contextmanager
    def after(*statements):
        shutil.copy(FORMAT_1 / FILE_NAME, tmp_path)
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
            for statement, *values in statements:
                db.execute(statement, values)
        with closing(Laptop.open(tmp_path, ServerLocation("127.0.0.1", 2020))) as laptop:
            with laptop.database.reading() as db:
                assert db.execute("PRAGMA foreign_key_check").fetchall() == []
            yield Visitor.of_app(laptop.create_app()).sign_in(laptop.keys.household)

    return after


def called(player, name):
    return (
        "UPDATE players SET name = ?, folded_name = ? WHERE id = ?",
        name,
        name.casefold(),
        player,
    )


def remembered(name, value):
    return "INSERT OR REPLACE INTO preferences VALUES (?, ?)", name, json.dumps(value)


def forgotten(name):
    return "DELETE FROM preferences WHERE name = ?", name


def test_every_player_is_carried_over_with_their_id_look_and_deck(upgraded, tmp_path):
    with upgraded() as parent:
        assert everyone(parent) == {"Zoë 🦊": "/people/1", "Dad": "/people/2", "Mia": "/people/3"}
        forms = [form_on(parent, f"/people/{person}") for person in (ZOE, DAD, MIA)]
        assert [(form["colour"], form["emblem"], form["deck"]) for form in forms] == [
            ("red", "star", "1"),
            ("blue", "star", "2"),
            ("red", "fire", ""),  # as her seat had always shown her
        ]
        written = next_game(parent)
        assert (written["retreat_limit"], written["players"][0]["deck_size"]) == (2, 3)
        assert form_on(parent, "/official")["near-person"] == str(ZOE)
    (kept,) = (tmp_path / "backups").iterdir()
    with closing(sqlite3.connect(kept)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)


def test_two_spellings_become_one_person_with_the_games_of_both(upgraded):
    with upgraded(called(MIA, "Zoe\u0308 🦊 ")) as parent:
        assert sorted(names(parent)) == ["Dad", "Zoë 🦊"]
        assert "2 won of 3" in text_of(parent.get("/scoreboard"))
        assert "against Zoë 🦊 1–2" in text_of(parent.get("/scoreboard"))
        assert add(parent, "Gran") != f"/people/{MIA}"


@pytest.mark.parametrize(("name", "becomes"), [("Dad ", "Dad 2"), ("\u200b", "Player")])
def test_a_namesake_who_is_an_opponent_and_an_invisible_name_stay_people(upgraded, name, becomes):
    with upgraded(called(MIA, name)) as parent:
        assert f"against {becomes} 1–2" in text_of(parent.get("/scoreboard"))


def test_what_the_home_page_showed_wins_over_what_a_later_game_overwrote(upgraded):
    overwritten = "UPDATE players SET name = 'dAD', colour = 'red', emblem = 'fire' WHERE id = 2"
    with upgraded([overwritten]) as parent:
        assert look_of(parent, "Dad") == ("blue", "star")


def test_the_official_choices_are_kept_and_so_is_a_player_known_only_to_them(upgraded):
    players = [{"name": "Mia", "deck": "2"}, {"name": "Gran", "colour": "green", "deck": ""}]
    official = {"players": players, "edition": "2003", "prizes": 4, "track_energy": False}
    with upgraded(remembered("official", official), forgotten("d20")) as parent:
        form = form_on(parent, "/official")
        chosen = [form[name] for name in ("edition", "prizes", "near-person", "near-deck")]
        assert (chosen, "track_energy" in form.fields) == (["2003", "4", str(MIA), "2"], False)
        assert looks(next_game(parent))[1] == ("Gran", "green", "water")


def test_one_name_in_both_seats_becomes_one_person_and_an_empty_seat(upgraded):
    with upgraded(remembered("d20", {"players": [{"name": "Mia"}, {"name": "mia"}]})) as parent:
        assert [name for name, *_ in looks(next_game(parent))] == ["Mia", "Blue"]


@pytest.mark.parametrize("options", [forgotten("d20"), remembered("d20", ["damaged"])], ids=len)
def test_a_family_without_options_keeps_red_and_blue_through_a_rename(upgraded, options):
    with upgraded(options, called(MIA, "Red"), called(DAD, "Blue")) as parent:
        form_on(parent, f"/people/{MIA}").send(name="Mia")
        assert [name for name, *_ in looks(next_game(parent))] == ["Mia", "Blue"]


@pytest.mark.parametrize("version", ["format-1", "database-2", "database-3"])
def test_old_games_are_untimed_and_nobody_has_been_asked_about_help(tmp_path, version):
    shutil.copy(FIXTURES / version / FILE_NAME, tmp_path)
    with closing(Database(tmp_path)) as database:
        first, *others = read(database, people_store.every)
        assert {each.help for each in (first, *others)} == {Help.NOT_ASKED}
        change(database, people_editing.edit, first, replace(first, help=Help.JUST_ROLL), {})
        assert read(database, people_store.get, first.id).help is Help.JUST_ROLL
        with database.reading() as db:
            assert d20_store.timings(db, "d20", most=10) == []
