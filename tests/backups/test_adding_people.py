import pytest

from companion.backups import news
from companion.backups.news import CHANGED, DELETED
from companion.db.things import Help
from companion.people import ages, seats
from companion.people import store as people_store
from tests.backups.deleting import deleted, let_a_month_pass, put_back
from tests.backups.homes import NOTHING, exchange
from tests.calls import change, read
from tests.d20_records import record
from tests.games.evening import each, win
from tests.people.pages import add, look_of, merge, save_options, say_younger, set_help
from tests.visitor import text_of

OTHER_IDS = "UPDATE players SET uid = 'other' || id"


def beats(home, winner, loser):
    return win(home, home.load(record(names=(winner, loser))), 0)


@pytest.fixture
def two_dads(home, away):
    beats(home, "Mia", "Dad")
    add(away, "Dad", "pink", "moon")
    return beats(away, "DAD", "Bo")


@pytest.mark.usefixtures("two_dads")
def test_a_namesake_is_asked_about_and_nothing_is_added_without_an_answer(home, away):
    question = home.submit("/household", files={"record": away.backup()}).headers["location"]
    refusal = home.submit(question, {"add": "yes"})
    assert (refusal.status_code, "Is the file’s Dad your Dad?" in text_of(refusal)) == (422, True)
    assert home.names() == ["Dad", "Mia"]


@pytest.mark.parametrize("by_record", [False, True])
@pytest.mark.parametrize(
    ("same", "dads"), [("yes", {"Dad": (1, 2)}), ("no", {"Dad": (0, 1), "Dad 2": (1, 1)})]
)
def test_the_answer_is_followed_and_never_asked_for_again(
    home, away, two_dads, same, dads, by_record
):
    look = look_of(home, "Dad")
    home.import_from(away, two_dads, same) if by_record else home.add_from(away, same)
    assert (home.asked, home.scores()) == (["Dad"], {"Mia": (1, 1), "Bo": (0, 1), **dads})
    for taker, giver in ((home, away), (away, home)):
        taker.add_from(giver)
        assert taker.asked == []
    exchange(home, away)
    assert home.scores() == away.scores()
    assert by_record or look_of(home, "Dad") == look


@pytest.mark.parametrize("spoilt", [(), (OTHER_IDS,)], ids=["by ids", "by games"])
def test_two_who_swapped_names_keep_their_games(home, away, spoilt):
    beats(home, "Mia", "Dad")
    away.add_from(home)
    for name, new_name in (("Mia", "X"), ("Dad", "Mia"), ("X", "Dad")):
        away.rename(name, new_name)
    home.run("UPDATE games SET origin = 'play'")
    beats(away, "Dad", "Mia")
    told = home.add_from(away.backup("UPDATE games SET origin = 'play'", *spoilt))
    assert told[CHANGED] == ["Mia is called Dad", "Dad is called Mia"]
    assert home.scores() == {"Dad": (2, 2), "Mia": (0, 2)}


def test_each_change_to_a_person_travels_and_of_two_the_later_wins(home, away):
    add(home, "Gran")
    home.add_deck("Sparks", "A")
    away.add_from(early := home.backup())
    home.rename("Gran", "Granny")
    home.give("Granny", "Sparks")
    away.rename("Gran", "Nan")
    assert away.add_from(home) == {CHANGED: ["Nan’s usual deck is “Sparks”"]}
    exchange(home, away)
    assert home.add_from(early) == NOTHING
    assert (home.names(), home.usual_deck("Nan")) == (["Nan"], "Sparks")


def test_a_change_on_a_phone_whose_clock_is_behind_still_travels(home, away, monkeypatch):
    add(home, "Gran")
    home.add_deck("Sparks", "A")
    away.add_from(home)
    with monkeypatch.context() as patch:
        patch.setattr("time.time", lambda: 1000.0)
        away.rename("Gran", "Nan")
        away.put_in("Sparks", "B")
    home.add_from(away)
    assert (home.names(), home.decks(), deleted(home)) == (["Nan"], {"Sparks": "AB"}, [])


def test_a_merge_travels(home, away):
    beats(home, "Mia", "Dad")
    add(home, "Daddy")
    away.add_from(home)
    merge(home, "Daddy", "Dad")
    beats(away, "Daddy", "Mia")
    home.add_from(away)
    assert away.add_from(home) == {CHANGED: ["Daddy was really Dad"]}
    assert home.scores() == away.scores() == {"Mia": (1, 2), "Dad": (1, 2)}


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
    assert away.names() == ["Dad", "Zoe", "Zoe 2"]


def test_someone_removed_stays_removed_and_their_games_still_come(home, away):
    beats(home, "Mia", "Bo")
    away.add_from(home)
    change(home.database, people_store.remove, home.person("Bo").id)
    game = beats(away, "Bo", "Mia")
    exchange(home, away)
    assert (home.names(), away.names()) == (["Mia"], ["Mia"])
    assert each(home, game, "name") == ["Bo", "Mia"]


def test_a_removal_travels_outlasts_thirty_days_and_can_be_taken_back(home, away):
    add(home, "Bo")
    away.add_from(early := home.backup())
    change(home.database, people_store.remove, home.person("Bo").id)
    let_a_month_pass(home)
    assert (home.add_from(early), home.names()) == (NOTHING, [])
    assert away.add_from(home) == {DELETED: ["Bo"]}
    put_back(away)
    assert home.add_from(away) == {CHANGED: ["Bo is back"]}


def test_someone_removed_there_is_not_their_namesake_here(home, away):
    game = beats(away, "Bo", "Mia")
    change(away.database, people_store.remove, away.person("Bo").id)
    beats(home, "Mia", "Bo")
    exchange(home, away)
    assert (home.scores()["Bo"], each(home, game, "name")) == ((0, 1), ["Bo", "Mia"])


@pytest.mark.parametrize("name", ["Bo", "Red"])
def test_the_record_of_a_game_between_a_removed_person_and_their_namesake_is_read(home, away, name):
    game = beats(away, name, "Mia")
    change(away.database, people_store.remove, away.person(name).id)
    away.rename("Mia", name)
    add(home, "Red")
    home.import_from(away, game)
    assert home.game_paths() == [game]


@pytest.mark.parametrize("are_stored", [False, True])
def test_a_fresh_household_takes_the_line_up_and_drops_red_and_blue(home, away, are_stored):
    save_options(home, near=("Mia",), far=("Dad",))
    if are_stored:
        with away.database.writing() as db:
            seats.keep(db, seats.current(db))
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


def test_the_order_of_age_travels_and_opposite_answers_cancel_out(home, away):
    for name in ("Mia", "Leo", "Dad"):
        add(home, name)
    away.add_from(home)
    say_younger(home, "Mia", "Leo"), say_younger(away, "Leo", "Dad")
    assert away.add_from(home) == {CHANGED: ["Who is older than Mia"]}
    assert len(read(away.database, ages.beside_others, away.person("Mia").id)) == 2
    away.undo_adding()
    assert read(away.database, ages.beside_others, away.person("Mia").id) == {}
    say_younger(away, "Leo", "Mia")
    exchange(home, away)
    assert "Mia starts. Who is younger?" in text_of(home.get("/"))
    say_younger(home, "Leo", "Mia")
    exchange(away, home)
    assert "Leo is youngest" in text_of(away.get("/"))


def test_a_handicap_and_an_age_follow_a_merge_that_another_device_made(home, away):
    save_options(home, near=("Mimi",), far=("Dad",), **{"near-shields": 2})
    add(home, "Mia")
    say_younger(home, "Mimi", "Dad")
    away.add_from(home)
    merge(away, "Mimi", "Mia")
    home.add_from(away)
    save_options(home, near=("Dad",), far=("Mia",))
    game = home.start()
    assert (each(home, game, "shields"), home.record(game)["first"]) == ([0, 2], 1)


def test_the_later_help_is_taken_and_can_be_undone(home, away):
    add(home, "Mia", help=Help.JUST_ROLL.value)
    away.add_from(home)
    set_help(away, "Mia", Help.COMPARE)
    assert home.add_from(away) == {news.CHANGED: ["Mia’s help is “I can compare”"]}
    home.undo_adding()
    assert home.person("Mia").help == Help.JUST_ROLL


def test_a_game_whose_rules_followed_the_guide_s_answer_did_not_go_two_ways(home, away):
    game = home.start()
    away.add_from(early := home.backup())
    home.submit(f"{game}/guide/help/0", {"help": Help.JUST_ROLL.value})
    assert news.TWO_WAYS not in away.add_from(home)
    assert away.record(game)["just_roll"]
    home.play(game, 8)
    assert home.add_from(early) == {}
