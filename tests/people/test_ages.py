"""Who starts: the household's order of age, which is said on a person's page."""

import pytest

from tests.backups.deleting import put_back
from tests.d20_records import FINISH
from tests.games.evening import family, go_on, id_of, win
from tests.people.pages import form_on, merge, page_of, say_younger, seat
from tests.visitor import text_of


@pytest.fixture(autouse=True)
def ids(parent):
    return family(parent, "Mia", "Leo", "Dad", "Gran")


def youngest(parent, near, far):
    """Whom Home calls so, if anyone. They start."""
    seat(parent, 0, near), seat(parent, 1, far)
    home = text_of(parent.get("/"))
    called = next((name for name in (near, far) if f"{name} is youngest" in home), None)
    assert ("Who is younger?" in home) == (called is None)
    assert (near, far)[parent.record(parent.start())["first"]] == (called or near)
    return called


def test_nobody_is_called_youngest_on_a_guess(parent):
    assert youngest(parent, "Mia", "Leo") is None
    say_younger(parent, "Mia", "Leo")
    assert [youngest(parent, "Dad", each) for each in ("Leo", "Mia")] == [None, None]
    assert youngest(parent, "Leo", "Mia") == "Mia"


def test_every_pair_is_remembered_and_the_rest_follows(parent):
    for pair in (("Mia", "Leo"), ("Dad", "Gran"), ("Leo", "Dad")):
        say_younger(parent, *pair)
    assert [youngest(parent, "Gran", each) for each in ("Mia", "Leo")] == ["Mia", "Leo"]
    assert form_on(parent, page_of(parent, "Gran"))[f"age-{id_of(parent, 'Mia')}"] == "older"


def test_a_mistake_that_is_corrected_takes_what_followed_from_it_along(parent):
    say_younger(parent, "Dad", "Mia"), say_younger(parent, "Mia", "Leo")
    say_younger(parent, "Mia", "Dad")
    assert (youngest(parent, "Dad", "Mia"), youngest(parent, "Dad", "Leo")) == ("Mia", None)


def test_an_age_that_does_not_fit_names_why_and_saves_nothing(parent, ids):
    say_younger(parent, "Mia", "Leo"), say_younger(parent, "Leo", "Dad")
    form = form_on(parent, page_of(parent, "Dad"))
    refusal = form.send({f"age-{ids[0]}": "younger"}, name="Papa")
    assert "Mia is younger than Leo. Leo is younger than Dad." in text_of(refusal)
    form.feed(refusal.text)
    assert (refusal.status_code, form["name"], form[f"age-{ids[0]}"]) == (422, "Papa", "younger")
    assert youngest(parent, "Dad", "Mia") == "Mia"
    form.send({f"age-{ids[1]}": "younger"})
    assert youngest(parent, "Mia", "Papa") == "Papa"


def test_someone_new_is_placed_as_they_are_added_or_else_not_added(parent, ids):
    say_younger(parent, "Mia", "Leo")
    form = form_on(parent, "/people/new")
    misfit = {f"age-{ids[0]}": "younger", f"age-{ids[1]}": "older"}
    assert form.send(misfit, name="Bo").status_code == 422
    assert "Bo" not in text_of(parent.get("/people"))
    form.send({f"age-{ids[0]}": "younger"}, name="Bo")
    assert youngest(parent, "Leo", "Bo") == "Bo"


def test_a_page_left_open_undoes_no_age_and_passes_over_whoever_has_gone(parent, ids):
    say_younger(parent, "Leo", "Mia")
    left_open = form_on(parent, page_of(parent, "Mia"))
    say_younger(parent, "Mia", "Leo")
    merge(parent, "Gran", "Dad")
    assert left_open.send({f"age-{ids[3]}": "older"}).status_code == 303
    assert (youngest(parent, "Leo", "Mia"), youngest(parent, "Dad", "Mia")) == ("Mia", None)


def test_the_order_outlasts_removing_someone_in_the_middle(parent):
    say_younger(parent, "Mia", "Leo"), say_younger(parent, "Leo", "Dad")
    parent.submit(f"{page_of(parent, 'Leo')}/remove")
    assert youngest(parent, "Dad", "Mia") == "Mia"
    put_back(parent, 0)
    assert youngest(parent, "Dad", "Leo") == "Leo"
    parent.submit(f"{page_of(parent, 'Leo')}/remove")
    say_younger(parent, "Dad", "Mia")
    assert youngest(parent, "Mia", "Dad") == "Dad"


def test_a_merge_hands_on_the_double_s_place_where_it_fits(parent):
    family(parent, "Lee")
    for pair in (("Mia", "Lee"), ("Lee", "Gran"), ("Dad", "Lee"), ("Leo", "Dad")):
        say_younger(parent, *pair)
    merge(parent, "Lee", "Leo")
    found = [youngest(parent, "Leo", each) for each in ("Mia", "Dad", "Gran")]
    assert found == ["Mia", "Leo", "Leo"]


def test_a_rematch_and_a_new_face_follow_the_order(parent, ids):
    parent.play(game := parent.start(), FINISH)
    say_younger(parent, "Leo", "Mia"), say_younger(parent, "Dad", "Leo")
    assert parent.record(game := go_on(parent, game, "rematch"))["first"] == 1
    assert parent.record(go_on(parent, win(parent, game, 1), "next", person=ids[2]))["first"] == 0


def test_the_cup_asks_until_it_knows_and_its_games_follow_the_order(parent, ids):
    parent.submit("/cup/new", {"person": ids[2::-1]})
    for pair in (("Mia", "Leo"), ("Leo", "Dad")):
        assert "Who is younger" in text_of(parent.get("/cup"))
        say_younger(parent, *pair)
    assert "Who is younger" not in text_of(parent.get("/cup"))
    starters = []
    for _ in range(3):
        written = parent.record(win(parent, parent.submit("/cup/1/next").headers["location"], 0))
        starters.append(written["players"][written["first"]]["name"])
    assert sorted(starters) == ["Leo", "Mia", "Mia"]
