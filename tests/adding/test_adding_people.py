import pytest

from tests.adding.homes import NOTHING, exchange
from tests.d20_records import record
from tests.web.evening import each, win
from tests.web.people import add, look_of, merge, save_options

NO_MARKS = "DELETE FROM person_marks"


def beats(home, winner, loser):
    return win(home, home.load(record(names=(winner, loser))), 0)


def test_one_name_is_one_person_and_one_id_is_not(home, away):
    beats(home, "Mia", "Dad")
    add(away, "Gran", "pink", "moon")
    beats(away, "Gran", "MIA")
    assert home.add_from(away) == "Added 1 game and 1 person."
    assert home.scores() == {"Mia": (1, 2), "Dad": (0, 1), "Gran": (1, 1)}
    assert look_of(home, "Gran") == ("pink", "moon")


@pytest.mark.parametrize("spoilt", [(), (NO_MARKS,)], ids=["by marks", "by games"])
def test_two_who_swapped_names_on_one_side_keep_their_games(home, away, spoilt):
    beats(home, "Mia", "Dad")
    away.add_from(home)
    for name, new_name in (("Mia", "X"), ("Dad", "Mia"), ("X", "Dad")):
        away.rename(name, new_name)
    beats(away, "Dad", "Mia")
    home.add_from(away.backup(*spoilt))
    assert home.scores() == {"Mia": (2, 2), "Dad": (0, 2)}


def test_someone_renamed_before_their_first_game_is_known(home, away):
    add(home, "Gran")
    away.add_from(home)
    away.rename("Gran", "Nan")
    beats(away, "Nan", "Mia")
    exchange(home, away)
    assert (home.names(), away.names()) == (["Gran", "Mia"], ["Mia", "Nan"])


def test_a_merged_double_does_not_come_back(home, away):
    beats(home, "Mia", "Dad")
    add(home, "Daddy")
    away.add_from(home)
    merge(home, "Daddy", "Dad")
    beats(away, "Daddy", "Mia")
    exchange(home, away)
    assert home.scores() == {"Mia": (1, 2), "Dad": (1, 2)}
    assert away.scores()["Daddy"] == (1, 1)


def test_two_who_were_merged_here_and_met_there_are_two_again(home, away):
    beats(home, "Mia", "Dad")
    add(home, "Daddy")
    away.add_from(home)
    merge(home, "Daddy", "Dad")
    game = beats(away, "Daddy", "Dad")
    exchange(home, away)
    assert each(home, game, "name") == ["Daddy", "Dad"]
    beats(away, "Daddy", "Mia")
    exchange(home, away)
    assert home.scores() == away.scores()


def test_a_pair_that_would_be_one_person_is_told_apart_by_a_number(home, away):
    beats(home, "Mia", "Dad")
    away.add_from(home)
    home.rename("Mia", "Zoe")
    game = beats(away, "Mia", "Zoe")
    exchange(home, away)
    assert each(home, game, "name") == ["Zoe", "Zoe 2"]
    assert away.names() == ["Dad", "Mia", "Zoe"]


def test_someone_removed_stays_removed_and_their_games_still_come(home, away):
    beats(home, "Mia", "Bo")
    away.add_from(home)
    home.household.people.remove(home.person("Bo").id)
    game = beats(away, "Bo", "Mia")
    exchange(home, away)
    assert (home.names(), away.names()) == (["Mia"], ["Bo", "Mia"])
    assert each(home, game, "name") == ["Bo", "Mia"]


def test_someone_removed_there_is_not_their_namesake_here(home, away):
    game = beats(away, "Bo", "Mia")
    away.household.people.remove(away.person("Bo").id)
    beats(home, "Mia", "Bo")
    exchange(home, away)
    assert (home.scores()["Bo"], each(home, game, "name")) == ((0, 1), ["Bo", "Mia"])


@pytest.mark.parametrize("are_stored", [False, True])
def test_a_fresh_household_takes_the_line_up_and_drops_red_and_blue(home, away, are_stored):
    save_options(home, near=("Mia",), far=("Dad",))
    if are_stored:
        save_options(away)
        assert away.names() == ["Blue", "Red"]
    assert home.add_from(away) == NOTHING
    away.add_from(home)
    assert away.names() == ["Dad", "Mia"]
    assert each(away, away.start(), "name") == ["Mia", "Dad"]


def test_red_and_blue_stay_seated_once_they_have_played(home, away):
    save_options(home, near=("Mia",), far=("Dad",))
    away.start()
    away.add_from(home)
    assert each(away, away.start(), "name") == ["Red", "Blue"]
