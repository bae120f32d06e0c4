"""Someone with no name is called by their colour and face."""

from tests.d20_records import FINISH
from tests.people.pages import add, form_on, look_of, names, page_of, save_options
from tests.visitor import text_of


def add_nameless(parent, colour="red", emblem="fire"):
    form_on(parent, "/people/new").send(colour=colour, emblem=emblem)


def test_two_who_look_alike_are_told_apart_and_keep_their_numbers(parent):
    for _ in range(3):
        add_nameless(parent)
    parent.submit(f"{page_of(parent, 'Red Fox')}/remove")
    form_on(parent, page_of(parent, "Red Fox 3")).send(wants_sums="y")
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
