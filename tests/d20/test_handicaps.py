"""Shields and a head start between two people, and piles that are otherwise equal."""

import re

import pytest

from companion.catalogue.printing import Printing
from companion.d20 import sayings
from companion.decks import store as decks_store
from companion.decks.contents import Contents
from companion.decks.decklist.results import DeckEntry
from tests.backups.deleting import put_back
from tests.calls import change
from tests.d20.boards import says
from tests.games.evening import each, family, go_on, id_of, win
from tests.people.pages import form_on, merge, page_of, save_options, seat
from tests.visitor import text_of

HANDICAP = {"near-shields": 2, "far-left_out": 2}


@pytest.fixture(autouse=True)
def ids(parent):
    return family(parent, "Mia", "Dad", "Leo")


@pytest.fixture
def deck(laptop):
    def save(name, size):
        contents = Contents((DeckEntry(Printing(name=name, hp=60), size),))
        return f"/decks/{change(laptop.database, decks_store.add, name, contents)}"

    return save


def give(parent, deck, name):
    return parent.submit(f"{deck}/owner", {"person": id_of(parent, name)})


def terms(parent, offer="usual"):
    game = parent.start(offer)
    return each(parent, game, "deck_size"), each(parent, game, "shields")


def test_a_handicap_is_between_two_people_in_either_seat(parent):
    save_options(parent, **HANDICAP)
    save_options(parent, far=("Leo",))
    assert terms(parent) == ([20, 20], [0, 0])
    save_options(parent, **{"far-shields": 1})
    save_options(parent, near=("Dad",), far=("Mia",))
    assert terms(parent) == ([18, 20], [0, 2])
    seat(parent, 0, "Leo")
    assert terms(parent) == ([20, 20], [1, 0])


def test_another_length_keeps_the_share_and_does_not_wear_it_away(parent):
    save_options(parent, **HANDICAP)
    assert re.findall(r"Dad leaves out (\d)", text_of(parent.get("/"))) == ["2", "1"]
    assert (terms(parent, "quick")[0], terms(parent, "bedtime")[0]) == ([6, 5], [20, 18])
    save_options(parent, far=("Leo",), cards=6)
    save_options(parent, far=("Dad",))
    save_options(parent, far=("Leo",), cards=20)
    seat(parent, 1, "Dad")
    assert terms(parent)[0] == [20, 18]


@pytest.mark.parametrize("how", ["a new length", "a new deck"])
def test_a_head_start_that_is_left_alone_keeps_its_share(parent, deck, how):
    save_options(parent, **{"far-left_out": 4})
    form = form_on(parent, "/options")
    if how == "a new deck":
        give(parent, deck("Tiny", 6), "Mia")
    else:
        form.fields["cards"] = 6
    told = parent.get("/options/minutes", params=form.fields).json()["left_out"]
    form.send(save="yes")
    assert (told, terms(parent)[0]) == ({"near": 0, "far": 1}, [6, 5])
    save_options(parent, cards=20, fills_up="y")
    assert terms(parent)[0] == [20, 16]


def test_options_left_open_undo_no_handicap(parent):
    left_open = form_on(parent, "/options")
    save_options(parent, **HANDICAP)
    left_open.send({"far-shields": 1}, save="yes")
    assert terms(parent) == ([20, 18], [2, 1])


@pytest.mark.parametrize(("offer", "shields"), [("usual", [2, 0]), ("score", [0, 0])])
def test_a_rematch_has_the_handicap_of_today(parent, offer, shields):
    game = win(parent, parent.start(offer), 0)
    save_options(parent, **HANDICAP)
    game = win(parent, go_on(parent, game, "rematch"), 0)
    assert (each(parent, game, "deck_size"), each(parent, game, "shields")) == ([20, 18], shields)
    save_options(parent, **dict.fromkeys(HANDICAP, 0))
    game = go_on(parent, game, "rematch")
    assert (each(parent, game, "deck_size"), each(parent, game, "shields")) == ([20, 20], [0, 0])


@pytest.mark.parametrize(("offer", "cards"), [("usual", 20), ("quick", 6)])
def test_a_small_deck_s_length_leaves_with_its_owner(parent, deck, ids, offer, cards):
    give(parent, deck("Tiny", 4), "Mia")
    game = go_on(parent, win(parent, parent.start(offer), 1), "next", person=ids[2])
    assert each(parent, game, "deck_size") == [cards, cards]


def test_a_new_face_and_the_cup_bring_each_pair_s_own(parent, ids):
    save_options(parent, far=("Leo",), **HANDICAP)
    seat(parent, 1, "Dad")
    game = go_on(parent, win(parent, parent.start("quick"), 0), "next", person=ids[2])
    assert (each(parent, game, "deck_size"), each(parent, game, "shields")) == ([6, 5], [2, 0])
    parent.submit("/cup/new", {"person": ids, "length": "usual"})
    games = [win(parent, parent.submit("/cup/1/next").headers["location"], 0) for _ in range(3)]
    assert sorted(sum(each(parent, it, "deck_size")) for it in games) == [38, 40, 40]


@pytest.mark.parametrize("double", ["Mia", "Dad"])
def test_a_merge_keeps_it(parent, double):
    save_options(parent, **HANDICAP)
    merge(parent, double, "Leo")
    assert terms(parent) == ([20, 18], [2, 0])
    save_options(parent, **dict.fromkeys(HANDICAP, 0))
    assert terms(parent) == ([20, 20], [0, 0])


def test_it_comes_back_with_someone_who_was_removed(parent):
    save_options(parent, **HANDICAP)
    parent.submit(f"{page_of(parent, 'Mia')}/remove")
    save_options(parent)
    put_back(parent, 0)
    seat(parent, 0, "Mia")
    assert terms(parent) == ([20, 18], [2, 0])


def test_the_counts_suggest_no_head_start(parent):
    for _ in range(3):
        win(parent, parent.start(), 1)
    assert "/options" not in parent.get("/scoreboard").text


@pytest.mark.parametrize(
    ("near", "far", "cards"), [(6, None, 6), (18, 51, 18), (None, 51, 20), (30, 30, 20)]
)
def test_saved_decks_never_make_the_piles_differ(parent, deck, near, far, cards):
    for name, size in (("Mia", near), ("Dad", far)):
        if size:
            give(parent, deck(name, size), name)
    assert f"Start game {cards} cards each" in text_of(parent.get("/"))
    assert all(terms(parent, offer)[0] == [cards] * 2 for offer in ("usual", "bedtime", "score"))
    assert says(parent, parent.start(), sayings.COUNT_OUT, cards=cards) == bool(far)


def test_a_small_deck_shortens_only_its_own_games_and_can_be_filled_up(parent, deck):
    give(parent, deck("Tiny", 4), "Mia")
    save_options(parent)
    assert "at most 4 cards, as many as “Tiny” has" in text_of(parent.get("/options"))
    assert terms(parent, "quick")[0] == [4, 4]
    seat(parent, 0, "Leo")
    assert terms(parent)[0] == [20, 20]
    save_options(parent, near=("Mia",), fills_up="y")
    save_options(parent, near=("Leo",))
    seat(parent, 0, "Mia")
    assert terms(parent)[0] == [20, 20]


def test_play_with_this_deck_changes_nothing_until_a_face_is_tapped(parent, deck):
    sparks, splash = deck("Sparks", 20), deck("Splash", 6)
    give(parent, sparks, "Mia")
    assert f'href="{splash}/owner">Play with this deck' in parent.get(splash).text
    question = text_of(parent.get(f"{splash}/owner"))
    assert "Dad Leo takes Dad’s seat Mia instead of “Sparks” It has 6 cards" in question
    give(parent, splash, "Dad")
    assert "Sparks v Splash" in text_of(parent.get("/"))
    assert form_on(parent, page_of(parent, "Mia"))["deck"] == sparks.rpartition("/")[2]


def test_whoever_is_to_play_with_it_takes_the_elder_s_seat(parent, deck, ids):
    form_on(parent, page_of(parent, "Mia")).send({f"age-{ids[1]}": "older"})
    splash = deck("Splash", 6)
    for _ in range(2):
        give(parent, splash, "Leo")
    assert each(parent, parent.start(), "name") == ["Leo", "Dad"]
