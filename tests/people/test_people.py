"""Adding, changing, merging and removing people, and the nicknames of those with no name."""

import json

import pytest

from companion.commands import backups
from tests.d20_records import FINISH, record
from tests.people.pages import (
    add,
    form_on,
    look_of,
    looks,
    merge,
    names,
    next_game,
    page_of,
    save_options,
)
from tests.visitor import text_of

CAT = 'href="#face-cat"'
INVISIBLE = ["\u200b", "\u200d", "\ufeff \u2060", "\u3164", "\u2800", "\ufe0f", "\xad"]


def win(parent, winner, loser, size=1):
    return parent.load(record(20, sizes=(size, 1), names=(winner, loser)))


def scoreboard(parent):
    return text_of(parent.get("/scoreboard"))


def test_people_exist_before_their_first_game_and_take_the_empty_seats(parent):
    add(parent, "Mia", "pink", "cat")
    assert "Mia v Blue" in text_of(parent.get("/"))
    add(parent, "Dad", "green", "moon")
    add(parent, "Gran", "orange", "star")
    assert names(parent) == ["Mia", "Dad", "Gran"]
    assert looks(next_game(parent)) == [("Mia", "pink", "cat"), ("Dad", "green", "moon")]


def test_someone_new_is_offered_a_colour_and_a_face_that_are_free(parent):
    parent.start()
    form = form_on(parent, "/people/new")
    assert (form["colour"], form["emblem"]) == ("green", "bolt")


def test_a_second_tap_adds_nobody_and_a_namesake_is_refused(parent):
    add(parent, "Mia"), add(parent, "Mia")
    refusal = form_on(parent, "/people/new").send(name="MIA")
    assert (refusal.status_code, "Another player" in refusal.text) == (422, True)
    assert names(parent) == ["Mia"]


def test_a_change_shows_in_old_games_and_leaves_their_moves_alone(parent):
    game = win(parent, "Mia", "Dad")
    form_on(parent, page_of(parent, "Mia")).send(name="Amelia", colour="pink", emblem="cat")
    page = parent.get(game)
    assert "Amelia wins" in text_of(page)
    assert CAT in page.text
    assert 'class="ending pink"' in page.text
    assert parent.record(game)["moves"] == [{"do": "roll", "value": 20}]


def test_a_spelling_can_be_mended(parent):
    form_on(parent, add(parent, "mia")).send(name="Mia")
    assert names(parent) == ["Mia"]


def test_a_page_left_open_changes_only_what_was_changed_on_it(parent):
    left_open = form_on(parent, page := add(parent, "Mia", "red", "fire"))
    form_on(parent, page).send(name="Amelia", colour="pink")
    left_open.send(emblem="cat")
    assert look_of(parent, "Amelia") == ("pink", "cat")


def test_a_rename_that_crosses_another_asks_first_and_a_repeat_does_not(parent):
    left_open = form_on(parent, page := add(parent, "Red"))
    assert [left_open.send(name="Mia").status_code for _ in range(2)] == [303, 303]
    refusal = left_open.send(name="Leo")
    assert "This person is now Mia" in text_of(refusal)
    assert names(parent) == ["Mia"]
    left_open.feed(refusal.text)
    left_open.send()
    assert page_of(parent, "Leo") == page


@pytest.mark.parametrize("how", ["their game is deleted", "they are removed", "a restore"])
def test_a_stale_rename_form_never_renames_someone_else(parent, laptop, tmp_path, how):
    parent.start()
    (backup := tmp_path / "saved.db").write_bytes(parent.get("/household/backup").content)
    game = win(parent, "Ann", "Bo")
    stale = form_on(parent, page_of(parent, "Bo"))
    if how == "a restore":
        backups.restore_from(laptop.database.folder, backup)
    parent.submit(game.replace("/g/", "/games/") + "/delete")
    if how == "they are removed":
        parent.submit(f"{page_of(parent, 'Bo')}/remove")
    win(parent, "Cy", "Di")
    is_still_here = how == "their game is deleted"
    assert stale.send(name="Bob").status_code == (303 if is_still_here else 404)
    assert {"Cy", "Di"} <= set(names(parent))


def test_a_rename_cannot_put_one_person_in_both_seats(parent):
    parent.submit(parent.start().replace("/g/", "/games/") + "/delete")
    win(parent, "Red", "Gran")
    assert form_on(parent, "/people/1").send(name="Blue").status_code == 422
    assert [name for name, *_ in looks(next_game(parent))] == ["Red", "Blue"]


@pytest.mark.parametrize(("name", "colour"), [("Blue", "green"), ("Mia", "blue")])
def test_a_stand_in_is_unlike_the_person_opposite(parent, name, colour):
    add(parent, name, colour)
    assert looks(next_game(parent))[1] == ("Red", "red", "fire")


@pytest.mark.parametrize(
    "spellings",
    [
        ("Ann", "Ann ", " ann", "A\u200bnn", "Ａｎｎ"),
        ("Zoë", "Zoe\u0308", "ZOË"),
        ("Ann Lee", "Ann  Lee", "Ann\xa0Lee"),
        ("D’Arcy", "D'Arcy"),
        ("Bo ❤\ufe0f", "Bo ❤"),
    ],
    ids=lambda spellings: ascii(spellings[0]),
)
def test_spellings_of_one_name_are_one_person_on_import(parent, spellings):
    for size, spelling in enumerate(spellings, 1):
        win(parent, spelling, "Dad", size)
    assert names(parent) == [spellings[0], "Dad"]
    assert f"{len(spellings)} won of {len(spellings)}" in scoreboard(parent)


def test_names_that_differ_to_the_eye_are_different_people(parent):
    family = "👩\u200d👧"
    win(parent, "Zoe", "Zoë"), win(parent, family, "🦊")
    assert set(names(parent)) == {"Zoe", "Zoë", family, "🦊"}


@pytest.mark.parametrize("name", INVISIBLE, ids=ascii)
def test_a_name_that_cannot_be_seen_is_no_name_anywhere(parent, name):
    upload = {"record": json.dumps(record(names=(name, "Dad"))).encode()}
    form_on(parent, add(parent, "Mia", "pink", "cat")).send(name=name)
    form_on(parent, "/people/new").send(name=name)
    assert parent.submit("/household", files=upload).status_code == 422
    assert names(parent) == ["Pink Cat", "Red Fox"]


def test_a_decomposed_name_is_counted_by_its_letters(parent):
    win(parent, "e\u0308" * 20, "Dad")
    form_on(parent, "/seats/0").send(name="e\u0301" * 20)
    assert {"ë" * 20, "é" * 20} <= set(names(parent))


def test_an_import_changes_nobody_and_someone_new_takes_the_record_s_look(parent):
    add(parent, "Mia", "pink", "cat")
    written = record(names=("mIA", "Gran"))
    for player, colour in zip(written["players"], ("red", "orange"), strict=True):
        player |= {"colour": colour, "emblem": "moon"}
    game = parent.load(written)
    assert (look_of(parent, "Mia"), look_of(parent, "Gran")) == (
        ("pink", "cat"),
        ("orange", "moon"),
    )
    assert CAT in parent.get(game).text


def test_red_was_really_mia(parent):
    parent.play(game := parent.start(), 20, FINISH)
    add(parent, "Mia", "pink", "cat")
    win(parent, "Blue", "Mia"), win(parent, "Mia", "Blue")
    assert merge(parent, "Red", "Mia").status_code == 303
    assert sorted(names(parent)) == ["Blue", "Mia"]
    assert "2 won of 3 1 won in a row 2 killshots against Blue 2–1" in scoreboard(parent)
    assert "against Mia 1–2" in scoreboard(parent)
    assert "Mia wins" in text_of(parent.get(game))
    assert CAT in parent.get(game).text
    assert looks(next_game(parent))[0] == ("Mia", "pink", "cat")
    parent.play(game, {"do": "undo"})
    assert "against Blue 1–1" in scoreboard(parent)


def test_two_who_have_played_each_other_cannot_be_one(parent):
    win(parent, "Mia", "Dad")
    assert "have played each other" in text_of(merge(parent, "Mia", "Dad"))
    assert names(parent) == ["Mia", "Dad"]


def test_merging_the_two_who_are_seated_leaves_one_seat_empty(parent):
    add(parent, "Mia", "pink"), add(parent, "Mai")
    merge(parent, "Mai", "Mia")
    assert [name for name, *_ in looks(next_game(parent))] == ["Mia", "Blue"]


def test_a_merge_sent_twice_or_with_nobody_changes_nothing(parent):
    double, _ = add(parent, "Mai"), add(parent, "Mia")
    for really in ("", "1", "99"):
        assert parent.submit(f"{double}/merge", {"really": really}).status_code == 422
    replies = [parent.submit(f"{double}/merge", {"really": 2}) for _ in range(2)]
    assert "merged with someone" in text_of(replies[1])
    assert names(parent) == ["Mia"]


def test_removing_asks_first_frees_the_name_and_keeps_everyone_else_s_wins(parent):
    save_options(parent, near=["Mia"], far=["Dad"])
    game, page = win(parent, "Dad", "Mia"), page_of(parent, "Mia")
    assert "You keep the 1 game" in text_of(parent.get(f"{page}/remove"))
    assert [parent.submit(f"{page}/remove").status_code for _ in range(2)] == [303, 303]
    assert names(parent) == ["Dad"]
    assert "Red v Dad" in text_of(parent.get("/"))
    assert "against Mia 1–0" in scoreboard(parent)
    assert "Mia’s graveyard" in text_of(parent.get(game))
    assert add(parent, "Mia") != page
    assert "0 won of 1" not in scoreboard(parent)


def test_a_name_stays_text_on_every_page_about_people(parent):
    name = "<b>'\"{{7*7}}"
    page = add(parent, name)
    add(parent, "Mia"), add(parent, "Dad")
    for path in ("/people", page, f"{page}/remove", "/people/2/merge", "/options", "/official"):
        reply = parent.get(path)
        assert name in text_of(reply), path
        assert "<b>'" not in reply.text, path


def add_nameless(parent, colour="red", emblem="fire"):
    form_on(parent, "/people/new").send(colour=colour, emblem=emblem)


def test_two_who_look_alike_are_told_apart_and_keep_their_numbers(parent):
    for _ in range(3):
        add_nameless(parent)
    parent.submit(f"{page_of(parent, 'Red Fox')}/remove")
    form_on(parent, page_of(parent, "Red Fox 3")).send(help=1)
    assert names(parent) == ["Red Fox 2", "Red Fox 3"]


def test_a_nickname_follows_the_looks_into_old_games_and_stays_unique(parent):
    add_nameless(parent), add_nameless(parent, "green", "leaf")
    parent.play(game := parent.start(), 20, FINISH)
    form = form_on(parent, page_of(parent, "Red Fox"))
    assert form["name"] == ""
    form.send(colour="green", emblem="leaf")
    assert "Green Frog 2 wins" in text_of(parent.get(game))


def test_it_follows_a_change_in_options_too(parent):
    add_nameless(parent), add(parent, "Dad")
    save_options(parent, near=("Red Fox", "pink", "moon"), far=("Dad", "blue"))
    assert names(parent) == ["Pink Owl", "Dad"]


def test_a_name_can_be_given_and_taken_away(parent):
    add_nameless(parent)
    page = page_of(parent, "Red Fox")
    form_on(parent, page).send(name="Mia")
    form_on(parent, page).send(colour="pink")
    assert names(parent) == ["Mia"]
    form_on(parent, page).send(name="")
    assert names(parent) == ["Pink Fox"]


def test_a_page_left_open_does_not_take_away_a_name_given_meanwhile(parent):
    add_nameless(parent)
    left_open = form_on(parent, page := page_of(parent, "Red Fox"))
    form_on(parent, page).send(name="Mia")
    assert left_open.send(emblem="cat").status_code == 303
    assert look_of(parent, "Mia") == ("red", "cat")
