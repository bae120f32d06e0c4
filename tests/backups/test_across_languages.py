"""The names that the app gives, when a language changes or a backup comes from another."""

import sqlite3
from contextlib import closing

import pytest

from companion.backups import adding, backup_files
from companion.commands import backups
from companion.db import files, migrations, preferences
from companion.language import LANGUAGES, speaking
from companion.people import default_names, robots, seats
from companion.rules.core import COLOURS, EMBLEMS, MAX_PLAYER_NAME, ROBOT_FACES
from companion.web import household_language
from tests.backups.homes import NOTHING, send_back, text_of_notice
from tests.calls import change, read
from tests.catalogue.household import value_of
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


def deck_of(home, owner=None):
    deck = home.submit("/decks").headers["location"]
    home.submit(f"{deck}/cards/new", {"name": "Sparky", "hp": 60})
    if owner:
        home.submit(f"{deck}/owner", {"person": owner})
    return deck


def test_a_deck_s_default_name_follows_that_of_its_owner(home):
    deck_of(home, "Red")
    speak(home, "de")
    assert list(home.decks()) == ["Deck von Rot"]


def test_decks_default_names_travel_and_stay_in_each_device_s_language(home, away):
    for owner in (None, None, "Red"):
        deck_of(home, owner)
    away.add_from(home)
    speak(home, "de")
    assert away.add_from(home) == home.add_from(away) == NOTHING
    assert sorted(home.decks()) == ["Deck von Rot", "Mein Deck", "Mein Deck 2"]
    speak(away, "es")
    assert sorted(away.decks()) == ["Baraja de Rojo", "Mi baraja", "Mi baraja 2"]


def test_a_deck_comes_in_our_language_and_an_undoing_takes_it_away_in_another(home, away):
    speak(away, "de")
    deck_of(away)
    home.add_from(away)
    assert list(home.decks()) == ["My deck"]
    speak(home, "fr")
    home.undo_adding()
    assert not home.decks()


def test_a_deck_s_name_that_was_typed_elsewhere_stays_typed_until_that_is_undone(home, away):
    deck_of(home)
    away.add_from(home)
    away.submit(f"/decks/{away.deck_id('My deck')}/name", {"name": "Zaps"})
    home.add_from(away)
    speak(home, "fr")
    assert list(home.decks()) == ["Zaps"]
    home.undo_adding()
    assert list(home.decks()) == ["Mon deck"]
    speak(home, "de")
    assert list(home.decks()) == ["Mein Deck"]


def test_a_deck_that_is_put_back_is_still_unnamed(home):
    home.submit(f"{deck_of(home)}/delete", {})
    speak(home, "de")
    home.submit("/recently-deleted", {"entry": value_of(home.get("/recently-deleted"), "entry")})
    home.submit(f"/decks/{home.deck_id('Mein Deck')}/owner", {"person": "Red"})
    assert list(home.decks()) == ["Deck von Rot"]


@pytest.mark.parametrize("is_typed_first", [True, False])
def test_a_clash_in_one_language_renames_nobody_in_another(home, away, is_typed_first):
    steps = [home.start, lambda: add(home, "Azul")]
    for step in steps[::-1] if is_typed_first else steps:
        step()
    speak(away, "es")
    away.add_from(home)
    assert (away.person("Azul").emblem, away.person("Azul 2").emblem) == ("leaf", "water")
    assert home.add_from(away) == NOTHING
    assert home.names()[:2] == ["Azul", "Blue"]


@pytest.mark.parametrize("has_played", [True, False])
def test_a_record_s_red_and_blue_are_the_household_s_own(home, away, has_played):
    speak(home, "fr")
    if has_played:
        home.start()
    home.import_from(away, away.start())
    assert (home.asked, home.names()) == ([], ["Bleu", "Rouge"])
    speak(home, "de")
    assert home.names() == ["Blau", "Rot"]


def test_a_record_s_nickname_is_one_only_with_its_own_looks(home, away):
    add(away, "", "pink", "cat")
    add(away, "Red Fox", "green", "leaf")
    for seat, name in enumerate(away.names()):
        change(away.database, seats.give, seat, away.person(name))
    home.import_from(away, away.start())
    speak(home, "fr")
    assert home.names() == ["Chat rose", "Red Fox"]


def test_a_command_s_restore_changes_the_language_of_a_running_app(home, away, tmp_path):
    speak(home, "en")
    assert '<html lang="en"' in home.get("/").text
    speak(away, "de")
    (file := tmp_path / "away.db").write_bytes(away.backup())
    backups.restore_from(home.folder, file)
    assert '<html lang="de"' in home.get("/").text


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


@pytest.mark.parametrize(
    ("version", "noted"),
    [(13, ["new", "usual:mia", "dealt:mia", "", ""]), (14, ["", "", "dealt:mia", "", "new"])],
)
def test_the_upgrade_notes_which_decks_the_app_named(monkeypatch, version, noted):
    names = "My deck 2", "Mia’s deck", "Mia’s fair deck 3", "Leo’s deck", "Mon deck"
    notes = {
        "unnamed decks": {"5": "Mon deck", "4": "My deck"},
        "decks named after people": {"by_deck": {"3": [names[2], "dealt", 1]}},
    }
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.row_factory = sqlite3.Row
        with monkeypatch.context() as old:
            old.setattr(migrations, "MIGRATIONS", migrations.MIGRATIONS[:version])
            files.migrate(db)
        db.execute(
            "INSERT INTO players (id, uid, name, name_key, colour, emblem)"
            " VALUES (1, 'mia', 'Mia', 'mia', 'red', 'cat')"
        )
        db.executemany("INSERT INTO decks (name, cards) VALUES (?, '{}')", zip(names))
        for name, value in notes.items() if version == 14 else ():
            preferences.remember(db, name, value)
        files.migrate(db)
        assert [each for (each,) in db.execute("SELECT default_name FROM decks")] == noted


def test_what_comes_back_from_before_the_upgrade_follows_the_language(home, away):
    home.start()
    home.submit(f"{deck_of(home)}/delete", {})
    away.add_from(home)
    away.rename("Blue", "Leo")
    home.add_from(away)
    as_version_14_left_them = home.backup(
        "ALTER TABLE decks DROP COLUMN default_name",
        "UPDATE recently_deleted SET thing = json_remove(thing, '$.thing.default_name')",
        "UPDATE last_adding SET changes = replace(changes, '\"default_name\":', '\"gone\":')",
        "PRAGMA user_version = 14",
    )
    send_back(home, as_version_14_left_them)
    home.undo_adding()
    home.submit("/recently-deleted", {"entry": value_of(home.get("/recently-deleted"), "entry")})
    speak(home, "fr")
    assert (home.names(), list(home.decks())) == (["Bleu", "Rouge"], ["Mon deck"])
