"""One line-up for every game, and set-up pages that only show it."""

import pytest

from companion.catalogue.printing import Printing
from companion.decks import store as decks_store
from companion.decks.contents import Contents
from companion.decks.decklist.results import DeckEntry
from tests.calls import change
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
    seat,
)
from tests.visitor import text_of

MIA, DAD, GRAN = ("Mia", "pink", "cat"), ("Dad", "green", "moon"), ("Gran", "orange", "star")


@pytest.fixture
def deck(laptop):
    def save(name, size):
        contents = Contents((DeckEntry(Printing(name=name, hp=60), size),))
        return str(change(laptop.database, decks_store.add, name, contents))

    return save


def piles(written):
    return [(each["deck_size"], len(each["deck"])) for each in written["players"]]


def official_game(parent, changes=None):
    return parent.record(form_on(parent, "/official").send(changes).headers["location"])


def test_save_keeps_the_names_and_the_options_and_starts_nothing(parent):
    for _ in range(2):
        save_options(parent, MIA, DAD, retreat_limit=3)
    home = text_of(parent.get("/"))
    assert all(words in home for words in ("Saved.", "Mia v Dad", "3 retreats"))
    assert "/g/" not in parent.get("/games?unfinished").text
    assert names(parent) == ["Mia", "Dad"]
    assert looks(next_game(parent)) == [MIA, DAD]


def test_the_first_official_game_seats_the_same_people_and_changes_neither(parent):
    save_options(parent, MIA, DAD)
    assert looks(official_game(parent)) == [MIA, DAD]
    assert looks(next_game(parent)) == [MIA, DAD]


def test_a_usual_deck_given_on_a_person_s_page_sets_the_pile_in_both_games(parent, deck):
    save_options(parent, MIA, DAD)
    sparks = deck("Sparks", 8)
    form_on(parent, page_of(parent, "Mia")).send(deck=sparks)
    assert piles(next_game(parent)) == [(8, 8), (8, 0)]
    assert form_on(parent, "/official")["near-deck"] == sparks


def test_a_deck_brought_to_an_official_game_leaves_the_usual_one_alone(parent, deck):
    sparks, sixty = deck("Sparks", 8), deck("Sixty", 12)
    save_options(parent, (*MIA, sparks), DAD)
    official_game(parent, {"near-deck": sixty})
    assert piles(next_game(parent))[0] == (8, 8)
    assert form_on(parent, "/official")["near-deck"] == sixty
    parent.submit(f"/decks/{sixty}/delete")
    assert form_on(parent, "/official")["near-deck"] == sparks


def test_options_left_open_on_another_phone_undo_no_change_to_a_person(parent):
    save_options(parent, MIA, DAD)
    left_open = form_on(parent, "/options")
    form_on(parent, page_of(parent, "Mia")).send(name="Amelia", colour="purple")
    written = parent.record(left_open.send().headers["location"])
    assert looks(written) == [("Amelia", "purple", "cat"), DAD]
    assert sorted(names(parent)) == ["Amelia", "Dad"]


def test_two_people_of_one_colour_can_play_and_are_told_apart(parent):
    add(parent, "Mia", "pink", "cat"), add(parent, "Leo", "pink", "dragon")
    game = form_on(parent, "/options").send().headers["location"]
    assert all(f'class="side {colour}' in parent.get(game).text for colour in ("pink", "red"))
    assert look_of(parent, "Leo") == ("pink", "dragon")


def test_starting_a_game_replays_no_other_again_unless_someone_has_changed(parent, laptop):
    save_options(parent, MIA, DAD)
    game_id = parent.start().removeprefix("/g/")
    replayed = laptop.games.get(game_id)
    official_game(parent), save_options(parent, far=GRAN)
    assert laptop.games.get(game_id) is replayed
    save_options(parent, near=("Mia", "purple"))
    assert laptop.games.get(game_id).players[0].colour == "purple"


@pytest.mark.parametrize("path", ["/options", "/official"])
def test_a_set_up_page_has_no_field_of_a_person_s(parent, deck, path):
    save_options(parent, (*MIA, deck("Sparks", 8)), DAD)
    parts = {name.partition("-")[2] for name in form_on(parent, path).fields}
    assert parts.isdisjoint({"name", "colour", "emblem"})
    assert f'href="/seats/1?for={path[1:]}"' in parent.get(path).text
    assert (
        parent.submit(f"/seats/1/person?for={path[1:]}", {"person": 1}).headers["location"] == path
    )


@pytest.mark.parametrize("path", ["/options", "/official"])
@pytest.mark.parametrize("has_played", [False, True])
@pytest.mark.parametrize("what", ["merged", "removed", "replaced"])
def test_a_set_up_page_left_open_starts_nothing_for_others(parent, path, has_played, what):
    if has_played:
        parent.start()
    left_open = form_on(parent, path)
    parent.start()
    add(parent, *MIA)
    if what == "merged":
        merge(parent, "Red", "Mia")
    elif what == "removed":
        parent.submit(f"{page_of(parent, 'Red')}/remove")
    seat(parent, 0, "Mia")
    before = names(parent), parent.get("/games?unfinished").text.count("/g/")
    refusal = left_open.send({"retreat_limit": 7, "prizes": 2, "near-shields": 4})
    assert "The players have changed" in refusal.text
    assert (names(parent), parent.get("/games?unfinished").text.count("/g/")) == before

    left_open.feed(refusal.text)  # it kept the rules, and dropped what was meant for Red
    written = parent.record(left_open.send().headers["location"])
    assert [name for name, *_ in looks(written)] == ["Mia", "Blue"]
    kept = written["retreat_limit"] == 7 if path == "/options" else written["prizes"] == 2
    assert (kept, written["players"][0].get("shields", 0)) == (True, 0)


def test_a_page_left_open_over_a_swap_still_means_its_own_people(parent):
    save_options(parent, MIA, DAD)
    left_open = form_on(parent, "/options")
    seat(parent, 0, "Dad")
    left_open.send({"near-shields": 2}, save="yes")
    players = next_game(parent)["players"]
    assert [(each["name"], each.get("shields", 0)) for each in players] == [("Dad", 0), ("Mia", 2)]


def test_a_merge_keeps_the_deck_that_the_double_brought_to_official_games(parent, deck):
    official_game(parent, {"near-deck": (sixty := deck("Sixty", 12))})
    add(parent, *MIA)
    merge(parent, "Red", "Mia")
    assert form_on(parent, "/official")["near-deck"] == sixty
