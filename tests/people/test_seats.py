"""Tapping a face on Home: picking, swapping and adding people."""

import pytest

from tests.people.pages import add, form_on, looks, merge, names, next_game, page_of, say_younger
from tests.visitor import text_of

MIA, DAD, GRAN = ("Mia", "pink", "cat"), ("Dad", "green", "moon"), ("Gran", "orange", "star")
STAND_INS = ("Red", "Blue")


@pytest.fixture
def family(parent):
    for person in (MIA, DAD, GRAN):
        add(parent, *person)


def key(parent, name):
    return name if name in STAND_INS else page_of(parent, name).rpartition("/")[2]


def pick(parent, seat, name):
    return parent.submit(f"/seats/{seat}/person", {"person": key(parent, name)})


def home(parent):
    return text_of(parent.get("/"))


@pytest.mark.usefixtures("family")
def test_a_pick_seats_that_person_for_the_next_game(parent):
    assert pick(parent, 1, "Gran").headers["location"] == "/"
    assert "Mia v Gran" in home(parent)
    assert looks(next_game(parent)) == [MIA, GRAN]


@pytest.mark.usefixtures("family")
def test_picking_the_person_opposite_swaps_them_once_and_the_youngest_stays_youngest(parent):
    say_younger(parent, "Mia", "Dad")
    for _ in range(2):
        pick(parent, 0, "Dad")
    assert "Dad v Mia Mia is youngest" in home(parent)
    assert next_game(parent)["first"] == 1


def test_stand_ins_can_change_places(parent):
    for _ in range(2):
        pick(parent, 0, "Blue")
    assert "Blue v Red Blue starts." in home(parent)


@pytest.mark.parametrize(("seat", "name"), [(1, "Mia"), (0, "Blue")])
def test_a_person_can_change_places_with_a_stand_in(parent, seat, name):
    add(parent, *MIA)
    pick(parent, seat, name)
    assert "Blue v Mia Blue starts." in home(parent)


def test_the_first_evening_leaves_no_stand_ins_among_the_people(parent):
    pick(parent, 0, "Red")
    for seat, (name, colour, emblem) in ((1, MIA), (0, DAD)):
        form_on(parent, f"/seats/{seat}").send(name=name, colour=colour, emblem=emblem)
    assert names(parent) == ["Mia", "Dad"]
    assert looks(next_game(parent)) == [DAD, MIA]


@pytest.mark.usefixtures("family")
def test_someone_new_takes_a_seat_that_is_taken_and_is_offered_free_looks(parent):
    form_on(parent, "/seats/1").send()
    assert looks(next_game(parent)) == [MIA, ("Red Fox", "red", "fire")]


@pytest.mark.usefixtures("family")
@pytest.mark.parametrize(("name", "problem"), [("GRAN", "Another player"), ("x" * 21, "too long")])
def test_a_refused_name_keeps_the_looks_and_the_line_up(parent, name, problem):
    form = form_on(parent, "/seats/0")
    refusal = form.send(name=name, colour="purple", emblem="dragon")
    assert (refusal.status_code, problem in refusal.text) == (422, True)
    form.feed(refusal.text)
    assert (form["name"], form["colour"], form["emblem"]) == (name, "purple", "dragon")
    assert "Mia v Dad" in home(parent)


@pytest.mark.parametrize("person", ["7", "", "Mia", "9" * 5000, "²"], ids=lambda it: it[:5])
def test_picking_someone_who_is_not_here_says_so(parent, person):
    reply = parent.submit("/seats/0/person", {"person": person}, follow_redirects=True)
    assert "no longer here" in reply.text
    assert "Red v Blue" in home(parent)


@pytest.mark.usefixtures("family")
def test_a_person_s_page_leads_back_home_from_the_picker(parent):
    assert 'href="/people/2?back=home"' in parent.get("/seats/1").text
    fields = form_on(parent, "/people/2?back=home").fields | {"name": "Papa"}
    assert parent.submit("/people/2?back=home", fields).headers["location"] == "/"
    assert "Mia v Papa" in home(parent)


def test_a_picker_left_open_brings_no_merged_stand_in_back(parent):
    parent.start()
    add(parent, *MIA)
    merge(parent, "Red", "Mia")
    assert "no longer here" in parent.get(pick(parent, 1, "Red").headers["location"]).text
    assert sorted(names(parent)) == ["Blue", "Mia"]
