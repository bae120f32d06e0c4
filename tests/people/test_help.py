"""A person's level of help, which is changed on their page only."""

import pytest

from companion.db.things import Help
from tests.backups.deleting import put_back
from tests.people.pages import add, form_on, help_of, merge, save_options, set_help
from tests.visitor import text_of

LEVELS = Help.JUST_ROLL, Help.FIND_NUMBERS, Help.COMPARE


@pytest.fixture
def mia(parent):
    return add(parent, "Mia", help=Help.FIND_NUMBERS.value)


def test_the_page_offers_three_levels_and_none_is_chosen_at_first(parent):
    page = text_of(parent.get(add(parent, "Leo")))
    assert all(name in page for name in ("Just roll", "Find numbers", "I can compare"))
    assert help_of(parent, "Leo") == Help.NOT_ASKED
    for level in LEVELS:
        set_help(parent, "Leo", level)
        assert help_of(parent, "Leo") == level


@pytest.mark.parametrize("posted", ["0", "4", "lots"])
def test_any_other_level_is_refused(parent, mia, posted):
    assert "Choose one of these" in text_of(form_on(parent, mia).send(help=posted))
    assert help_of(parent, "Mia") == Help.FIND_NUMBERS


def test_open_tables_hear_of_it(parent, laptop, mia):
    heard = []
    laptop.database.watchers.append(lambda: heard.append("refresh"))
    set_help(parent, "Mia", Help.COMPARE)
    assert heard == ["refresh"]


def test_starting_games_and_saving_options_leave_it_alone(parent, mia):
    parent.submit(f"{parent.start()}/guide/end")
    save_options(parent, near=("Mia", "pink", "cat"))
    assert form_on(parent, "/official").send().status_code == 303
    assert help_of(parent, "Mia") == Help.FIND_NUMBERS


def test_a_new_name_typed_over_hers_does_not_take_it(parent, mia):
    save_options(parent, near=("Gran",))
    assert [help_of(parent, name) for name in ("Mia", "Gran")] == [
        Help.FIND_NUMBERS,
        Help.NOT_ASKED,
    ]


@pytest.mark.parametrize("shown", [{}, {"shown": ""}, {"shown": "[1]"}])
def test_a_post_that_does_not_say_what_its_page_showed_leaves_it_alone(parent, mia, shown):
    fields = {"name": "Mia", "colour": "pink", "emblem": "cat"}
    assert parent.submit(mia, fields | shown).status_code == 400
    assert help_of(parent, "Mia") == Help.FIND_NUMBERS


def test_a_page_left_open_does_not_change_it_back(parent):
    left_open = form_on(parent, add(parent, "Dad"))
    set_help(parent, "Dad", Help.JUST_ROLL)
    left_open.send(colour="pink")
    assert help_of(parent, "Dad") == Help.JUST_ROLL


@pytest.mark.parametrize(("double", "person"), [("Mia", "Mya"), ("Mya", "Mia")])
def test_a_merge_keeps_it(parent, mia, double, person):
    add(parent, "Mya")
    merge(parent, double, person)
    assert help_of(parent, person) == Help.FIND_NUMBERS


def test_in_a_merge_a_person_s_own_comes_before_their_double_s(parent, mia):
    add(parent, "Mya", help=Help.JUST_ROLL.value)
    merge(parent, "Mya", "Mia")
    assert help_of(parent, "Mia") == Help.FIND_NUMBERS


def test_it_comes_back_with_someone_who_was_removed(parent, mia):
    parent.submit(f"{mia}/remove")
    put_back(parent)
    assert help_of(parent, "Mia") == Help.FIND_NUMBERS
