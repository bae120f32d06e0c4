"""Games against a robot travel like any other, and the robot is never doubled."""

from tests.backups.homes import exchange, send_back
from tests.d20.robots import UNDO, load_the_die, robot_game
from tests.d20_records import FINISH
from tests.games.evening import each, go_on
from tests.people.pages import add


def robots(home):
    return home.rows("SELECT name, emblem FROM players WHERE name_key IS NULL")


def test_two_households_share_one_robot_and_play_on(home, away, monkeypatch):
    load_the_die(monkeypatch, 2)
    game = robot_game(home)
    home.play(game, 20)
    away.play(robot_game(away), FINISH)
    exchange(home, away)
    assert robots(home) == robots(away) == [("Big Robot", "robot-2")]
    away.play(game, "robot")
    home.add_from(away)
    assert home.version(game) == 2
    assert home.play(game, UNDO).status_code == 200
    assert len(home.record(game)["moves"]) == 1
    assert set(home.scores().values()) == {(0, 0)}


def test_a_record_brings_its_robot_and_undo_still_goes_to_the_childs_tap(home, away, monkeypatch):
    load_the_die(monkeypatch, 2)
    add(away, "Big Robot")
    game = robot_game(home)
    home.play(game, 20, "robot")
    away.import_from(home, game)
    assert (away.asked, robots(away)) == ([], [("Big Robot", "robot-2")])
    assert away.record(game)["moves"] == home.record(game)["moves"]
    exchange(home, away)
    assert home.rows("SELECT * FROM recently_deleted") == []
    away.play(game, UNDO)
    assert [move["do"] for move in away.record(game)["moves"]] == ["pick"]
    assert away.tap(game, UNDO).status_code == 422
    away.play(game, FINISH)
    assert each(away, go_on(away, game, "rematch"), "name") == ["Red", "Big Robot"]


def test_a_restored_backup_knows_its_robot_by_the_id_alone(home):
    game = robot_game(home)
    send_back(home, home.backup("UPDATE players SET emblem = 'robot-3'"))
    assert robots(home) == [("Big Robot", "robot-2")]
    assert home.rows("SELECT emblem FROM players WHERE name = 'Red'") == [("fire",)]
    assert home.games.get(game.rpartition("/")[2]).robot_seat == 1


def test_the_seated_robot_outlasts_the_undoing_of_the_adding_that_brought_it(home, away):
    robot_game(away)
    home.add_from(away)
    home.submit("/seats/1/person", {"person": "robot-2"})
    home.undo_adding()
    assert each(home, home.start(), "name")[1] == "Big Robot"
