"""One line-up for every game, and who a typed name means."""

import pytest

from companion.cards.decklist import Entry
from companion.cards.printing import Printing
from companion.store import decks
from tests.visitor import text_of
from tests.web.people import add, form_on, look_of, looks, names, next_game, page_of, save_options

MIA, DAD, GRAN = ("Mia", "pink", "cat"), ("Dad", "green", "moon"), ("Gran", "orange", "star")


@pytest.fixture
def deck(services):
    def save(name, size):
        contents = decks.Contents((Entry(Printing(name=name, hp=60), size),))
        return str(services.household.decks.add(name, contents).id)

    return save


def piles(written):
    return [(each["deck_size"], len(each["deck"])) for each in written["players"]]


def official_game(parent, changes=None):
    return parent.record(form_on(parent, "/official").send(changes).headers["location"])


def test_save_keeps_the_names_and_the_options_and_starts_nothing(parent):
    for _ in range(2):
        save_options(parent, MIA, DAD, first=1, retreat_limit=3)
    home = text_of(parent.get("/"))
    assert all(words in home for words in ("Saved.", "Mia v Dad", "3 retreats"))
    assert "/g/" not in parent.get("/games?unfinished").text
    assert names(parent) == ["Mia", "Dad"]
    assert (looks(written := next_game(parent)), written["first"]) == ([MIA, DAD], 1)


def test_the_first_official_game_seats_the_same_people_and_changes_neither(parent):
    save_options(parent, MIA, DAD)
    assert looks(official_game(parent)) == [MIA, DAD]
    assert looks(next_game(parent)) == [MIA, DAD]


def test_someone_seated_for_an_official_game_plays_the_next_d20_game_too(parent):
    save_options(parent, MIA, DAD)
    add(parent, *GRAN)
    assert looks(official_game(parent, {"far-name": "gran"})) == [MIA, GRAN]
    assert looks(next_game(parent)) == [MIA, GRAN]


def test_the_youngest_and_a_handicap_follow_their_people_to_other_seats(parent):
    save_options(parent, MIA, DAD, first=0, **{"far-deck_size": 18})
    official_game(parent, {"near-name": "Dad", "far-name": "Mia"})
    written = next_game(parent)
    assert (looks(written), written["first"], piles(written)) == ([DAD, MIA], 1, [(18, 0), (20, 0)])


@pytest.mark.parametrize("seated", [MIA, GRAN], ids=["in her seat", "over someone else"])
def test_a_name_typed_in_any_case_brings_that_person_as_they_are(parent, seated):
    add(parent, *MIA)
    save_options(parent, seated, DAD)
    save_options(parent, near=["mIA"])
    assert looks(next_game(parent)) == [MIA, DAD]
    assert look_of(parent, seated[0]) == seated[1:]


def test_a_colour_picked_on_purpose_is_kept(parent):
    add(parent, *MIA)
    save_options(parent, GRAN, DAD)
    save_options(parent, near=("mia", "purple"))
    assert look_of(parent, "Mia") == ("purple", "cat")


def test_a_new_player_does_not_inherit_the_last_one_s_deck_and_it_comes_back_with_her(parent, deck):
    save_options(parent, (*MIA, deck("Sparks", 8)), DAD)
    assert piles(next_game(parent)) == [(8, 8), (20, 0)]
    save_options(parent, near=["Leo"])
    assert piles(next_game(parent)) == [(20, 0), (20, 0)]
    assert official_game(parent)["players"][0]["deck"] == []
    save_options(parent, far=["Mia", "red"])
    assert piles(next_game(parent)) == [(20, 0), (8, 8)]


def test_a_new_player_does_not_inherit_an_official_deck_either(parent, deck):
    official_game(parent, {"near-name": "Mia", "near-deck": deck("Sixty", 12)})
    assert official_game(parent, {"near-name": "Leo"})["players"][0]["deck"] == []


def test_a_usual_deck_given_on_a_person_s_page_sets_the_pile_in_both_games(parent, deck):
    save_options(parent, MIA, DAD)
    sparks = deck("Sparks", 8)
    form_on(parent, page_of(parent, "Mia")).send(deck=sparks)
    assert piles(next_game(parent)) == [(8, 8), (20, 0)]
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


def test_one_person_cannot_take_both_seats_under_an_old_name_and_a_new(parent):
    save_options(parent, MIA, DAD)
    left_open = form_on(parent, "/options")
    form_on(parent, page_of(parent, "Mia")).send(name="Amelia")
    assert "different names" in text_of(left_open.send({"far-name": "Amelia"}))


def test_two_people_of_one_colour_can_play_and_are_told_apart(parent):
    add(parent, "Mia", "pink", "cat"), add(parent, "Leo", "pink", "dragon")
    game = form_on(parent, "/options").send().headers["location"]
    assert all(f'class="side {colour}' in parent.get(game).text for colour in ("pink", "red"))
    assert look_of(parent, "Leo") == ("pink", "dragon")


@pytest.mark.parametrize("path", ["/options", "/official"])
def test_an_address_names_the_players_without_a_script(parent, path):
    save_options(parent, MIA, DAD)
    add(parent, *GRAN)
    link = f"{path}?near-name=Mia&far-name=Gran"
    assert 'href="/options?near-name=Mia&amp;far-name=Gran"' in parent.get("/options").text
    assert looks(parent.record(form_on(parent, link).send().headers["location"])) == [MIA, GRAN]


def test_starting_a_game_folds_no_other_again_unless_someone_has_changed(parent, services):
    save_options(parent, MIA, DAD)
    game_id = parent.start().removeprefix("/g/")
    folded = services.games.get(game_id)
    official_game(parent), save_options(parent, far=GRAN)
    assert services.games.get(game_id) is folded
    save_options(parent, near=("Mia", "purple"))
    assert services.games.get(game_id).players[0].colour == "purple"


def test_a_name_that_is_too_long_is_not_repeated_in_every_face_s_link(parent):
    save_options(parent, MIA, DAD)
    add(parent, *GRAN)
    refusal = form_on(parent, "/options").send({"near-name": "x" * 500})
    assert refusal.status_code == 422
    assert "-name=xxx" not in refusal.text
