"""The names that the app gives, when a language changes or a backup comes from another."""

import sqlite3
from contextlib import closing

import pytest

from companion.backups import adding, backup_files
from companion.db import files, migrations
from companion.language import LANGUAGES, speaking
from companion.people import default_names, robots, seats
from companion.rules.core import COLOURS, EMBLEMS, MAX_PLAYER_NAME, ROBOT_FACES
from companion.web import household_language
from tests.backups.homes import NOTHING, send_back, text_of_notice
from tests.calls import change, read
from tests.people.pages import form_on, page_of


def speak(home, code):
    assert home.submit("/language", {"language": code}).status_code == 303


def add(home, name="", colour="green", emblem="leaf"):
    sent = form_on(home, "/people/new").send(name=name, colour=colour, emblem=emblem)
    assert sent.status_code == 303, sent.text


def names_in(home, game):
    return [each["name"] for each in home.record(game)["players"]]


def test_names_that_the_app_gave_follow_the_language_and_typed_ones_stay(home):
    game = home.start()  # before any browser has named a language
    add(home, "", "pink", "cat")
    add(home, "", "pink", "cat")
    add(home, "Green Frog", "green", "leaf")
    home.get("/", headers={"Accept-Language": "fr"})
    assert home.names() == ["Bleu", "Chat rose", "Chat rose 2", "Green Frog", "Rouge"]
    assert "Rouge" in home.get(game).text
    assert names_in(home, home.start()) == ["Rouge", "Bleu"]
    speak(home, "en")
    assert home.names() == ["Blue", "Green Frog", "Pink Cat", "Pink Cat 2", "Red"]


def test_a_deck_s_default_name_follows_that_of_its_owner(home):
    deck = home.submit("/decks").headers["location"]
    home.submit(f"{deck}/cards/new", {"name": "Sparky", "hp": 60})
    home.submit(f"{deck}/owner", {"person": "Red"})
    speak(home, "de")
    assert list(home.decks()) == ["Deck von Rot"]


def test_a_typed_name_keeps_its_place_when_a_stand_in_would_take_it(home):
    home.start()
    add(home, "Azul")
    azul = home.person("Azul").id
    speak(home, "es")
    assert (home.names(), home.person("Azul").id) == (["Azul", "Azul 2", "Rojo"], azul)
    speak(home, "en")
    assert home.names() == ["Azul", "Blue", "Red"]


def test_a_stand_in_who_is_given_a_name_keeps_it_even_from_a_page_in_the_old_language(home):
    home.start()
    red, blue = (form_on(home, page_of(home, name)) for name in ("Red", "Blue"))
    speak(home, "de")
    assert red.send(name="Mia").status_code == blue.send(colour="pink").status_code == 303
    speak(home, "fr")
    assert home.names() == ["Bleu", "Mia"]


def test_a_stored_robot_and_a_removed_stand_in_follow_too(home):
    home.start()
    change(home.database, robots.stored, read(home.database, robots.every)[0])
    home.submit(f"{page_of(home, 'Red')}/remove", {})
    speak(home, "fr")
    query = "SELECT name FROM players WHERE name_key IS NULL ORDER BY name"
    assert home.rows(query) == [("Petit Robot",), ("Rouge",)]
    assert "<bdi>Rouge</bdi>" in home.get("/recently-deleted").text


def test_adding_keeps_our_language_and_doubles_nobody(home, away):
    speak(away, "de")
    for each in (home, away):
        each.start()
        add(each)
    home.add_from(away)
    assert home.asked == ["Red", "Blue", "Green Frog"]
    assert home.names() == ["Blue", "Green Frog", "Red"]
    assert home.told.startswith("The backup is added.")
    away.add_from(home)
    assert away.names() == ["Blau", "Grünfrosch", "Rot"]
    assert home.add_from(away) == away.add_from(home) == NOTHING


def test_a_name_typed_elsewhere_stays_typed_and_undoing_brings_today_s_default_back(home, away):
    home.start()
    away.add_from(home)
    away.rename("Red", "Mia")
    home.add_from(away)
    speak(home, "fr")
    assert home.names() == ["Bleu", "Mia"]
    home.undo_adding()
    assert home.names() == ["Bleu", "Rouge"]
    speak(home, "de")
    assert home.names() == ["Blau", "Rot"]


def test_a_command_adds_people_under_the_household_s_words(home, away, tmp_path):
    speak(home, "es")
    away.start()
    (file := tmp_path / "away.db").write_bytes(away.backup())
    with backup_files.opened(file) as backup:
        added = adding.add(home.database, backup, {})
    assert home.names() == ["Azul", "Rojo"]
    assert [str(heading) for heading in added.news] == ["New here"]


def test_a_household_that_has_only_chosen_a_language_is_still_fresh(home, away):
    speak(home, "fr")
    with speaking(household_language.load("fr")):
        change(home.database, seats.keep, read(home.database, seats.current))
    for name in ("Mia", "Dad"):
        add(away, name)
    home.add_from(away)
    assert home.names() == ["Dad", "Mia"]


def test_restoring_brings_the_backup_s_language_and_answers_in_it(home, away):
    speak(away, "de")
    away.start()
    page = send_back(home, away.backup())
    assert '<html lang="de"' in page.text
    assert text_of_notice(page).startswith("Die Sicherung ist wiederhergestellt.")
    assert home.names() == ["Blau", "Rot"]


def test_the_upgrade_notes_which_names_the_app_gave(monkeypatch):
    people = {
        ("Red", "pink", "cat"): "",
        ("Blue", "blue", "water"): "Blue",
        ("Red Fox 2", "red", "fire"): "nickname",
        ("Red Fox", "blue", "fire"): "",
        ("Big Robot", "green", "robot-2"): "nickname",
        ("Mia", "red", "fire"): "",
    }
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        with monkeypatch.context() as old:
            old.setattr(migrations, "MIGRATIONS", migrations.MIGRATIONS[:13])
            files.migrate(db)
        db.executemany("INSERT INTO players (name, colour, emblem) VALUES (?, ?, ?)", people)
        files.migrate(db)
        found = db.execute("SELECT name, colour, emblem, default_name FROM players").fetchall()
    assert {row[:3]: row[3] for row in found} == people


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_nickname_is_its_own_and_leaves_room_for_a_number(code):
    looks = [(c, face) for c in COLOURS for face in EMBLEMS] + [("green", f) for f in ROBOT_FACES]
    with speaking(household_language.load(code)):
        names = {default_names.nickname(*each) for each in looks}
    assert len(names) == len(looks)
    assert max(map(len, names)) <= MAX_PLAYER_NAME - len(" 2")
