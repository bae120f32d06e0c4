"""The switch "Do the sums for me" changes only when someone means to change it."""

import pytest

from companion.people import store as people_store
from tests.calls import read
from tests.people.pages import add, form_on, merge, save_options


@pytest.fixture
def mia(parent):
    return add(parent, "Mia", wants_sums="y")


def wants_sums(parent, page):
    return "wants_sums" in form_on(parent, page).fields


def test_the_switch_goes_on_and_off(parent, mia):
    assert wants_sums(parent, mia)
    form = form_on(parent, mia)
    del form.fields["wants_sums"]
    form.send()
    assert not wants_sums(parent, mia)
    form_on(parent, mia).send(wants_sums="y")
    assert wants_sums(parent, mia)


def test_open_tables_hear_of_it(parent, laptop, mia):
    game, heard = parent.start(), []
    laptop.database.watchers.append(lambda: heard.append("refresh"))
    switch = {"game": game.removeprefix("/g/"), "sums": "off"}
    assert parent.submit("/people/1/sums", switch).status_code == 303
    assert heard == ["refresh"]
    assert not wants_sums(parent, mia)


def test_starting_games_and_saving_options_leave_it_on(parent, mia):
    parent.start()
    save_options(parent, near=("Mia", "pink", "cat"))
    assert form_on(parent, "/official").send().status_code == 303
    assert wants_sums(parent, mia)


def test_a_new_name_typed_over_hers_does_not_take_it(parent, laptop, mia):
    save_options(parent, near=("Gran",))
    assert [each.name for each in read(laptop.database, people_store.every) if each.wants_sums] == [
        "Mia"
    ]


@pytest.mark.parametrize("shown", [{}, {"shown": ""}, {"shown": "[1]"}])
def test_a_post_that_does_not_say_what_its_page_showed_leaves_it_on(parent, mia, shown):
    fields = {"name": "Mia", "colour": "pink", "emblem": "cat"}
    assert parent.submit(mia, fields | shown).status_code == 400
    assert wants_sums(parent, mia)


def test_a_page_left_open_does_not_switch_it_back(parent):
    left_open = form_on(parent, dad := add(parent, "Dad"))
    form_on(parent, dad).send(wants_sums="y")
    left_open.send(colour="pink")
    assert wants_sums(parent, dad)


@pytest.mark.parametrize(("double", "person"), [("Mia", "Mya"), ("Mya", "Mia")])
def test_a_merge_keeps_it(parent, laptop, mia, double, person):
    add(parent, "Mya")
    merge(parent, double, person)
    assert [each.wants_sums for each in read(laptop.database, people_store.every)] == [True]
