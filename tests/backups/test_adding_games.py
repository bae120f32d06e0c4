import cProfile
import json
import pstats

import pytest

from companion.backups.news import CHANGED, DELETED, DELETED_HERE, NEW, TWO_WAYS
from companion.cup import cups
from companion.games import store as games_store
from companion.people import merging
from companion.trophies import store as trophies_store
from tests.backups.deleting import delete, deleted, let_a_month_pass, put_back
from tests.backups.homes import NOTHING, TIE, exchange, send_back
from tests.calls import change, read
from tests.d20_records import FINISH, UNDO, identify, record
from tests.games.evening import each, family, go_on, leads_to, win
from tests.people.pages import save_options
from tests.visitor import text_of

MIA, DAD = 0, 1


def won(home, seat):
    return win(home, home.load(record()), seat)


def test_games_of_either_side_reach_the_other_once(home, away):
    first, second = won(home, MIA), won(away, DAD)
    assert home.add_from(away) == {NEW: ["The game Mia 19–20 Dad"]}
    exchange(home, away)
    assert home.game_paths() == away.game_paths() == [first, second]
    assert home.scores() == away.scores() == {"Mia": (1, 2), "Dad": (1, 2)}


def test_the_longer_log_is_taken_and_an_open_table_is_told(home, away):
    game = home.load(record(1))
    away.add_from(early := home.backup())
    win(away, game, MIA)
    assert home.version(game) == 1
    told = []
    home.database.watchers.append(lambda: told.append(home.version(game)))
    assert home.add_from(away) == {CHANGED: ["The game Mia 20–20 Dad becomes Mia 20–19 Dad"]}
    assert (told, "Mia wins" in text_of(home.get(game))) == ([3], True)
    assert home.add_from(early) == NOTHING

    away.play(game, UNDO)
    home.add_from(away)
    assert home.scores()["Mia"] == (0, 0)


@pytest.fixture
def finished_two_ways(home, away):
    game = home.load(record(1))
    away.add_from(home)
    win(home, game, MIA)
    return win(away, game, DAD)


def test_a_game_that_went_two_ways_counts_once_as_it_was_played_last(home, away, finished_two_ways):
    at_home = home.backup()
    for side, backup in ((home, away.backup()), (away, at_home)):
        assert side.add_from(backup)[TWO_WAYS] == ["The game Mia 20–19 Dad"]
        assert side.scores() == {"Mia": (0, 1), "Dad": (1, 1)}
        assert (side.game_paths(), deleted(side)) == (
            [finished_two_ways],
            ["The game Mia 20–19 Dad"],
        )
        let_a_month_pass(side)
        assert side.add_from(at_home) == NOTHING


@pytest.mark.usefixtures("finished_two_ways")
def test_putting_back_the_other_way_swaps_the_two_on_both_devices(home, away):
    home.add_from(away)
    assert "counts now" in put_back(home)
    exchange(home, away)
    for side in (home, away):
        assert side.scores() == {"Mia": (1, 1), "Dad": (0, 1)}
        assert deleted(side) == ["The game Mia 19–20 Dad"]


def test_a_deleted_game_stays_deleted_for_good(home):
    empty, game, backup = home.backup(), won(home, MIA), home.backup()
    delete(home, game)
    assert home.add_from(backup) == {DELETED_HERE: ["The game Mia 20–19 Dad"]}
    let_a_month_pass(home)
    send_back(home, empty)
    home.add_from(backup)
    assert home.game_paths() == []


def test_deleting_travels_and_so_does_putting_back(home, away):
    game = won(home, MIA)
    away.add_from(home)
    delete(home, game)
    assert away.add_from(home) == {DELETED: ["The game Mia 20–19 Dad"]}
    assert (away.game_paths(), len(deleted(away))) == ([], 1)
    put_back(away)
    exchange(away, home)
    for side in (home, away):
        assert (side.game_paths(), deleted(side)) == ([game], [])


def test_restoring_a_deleted_game_counts_as_putting_it_back(home, away):
    game, backup = won(home, MIA), home.backup()
    delete(home, game)
    away.add_from(home)
    send_back(home, backup)
    exchange(home, away)
    assert home.game_paths() == away.game_paths() == [game]


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize("is_record_first", [True, False])
def test_a_record_and_its_backup_count_once(home, away, is_record_first, has_ids):
    away.play(game := away.load(record()), 1, UNDO, 2)
    win(away, game, MIA)
    steps = [
        lambda: home.import_from(away, game) if has_ids else home.load(away.record(game)),
        lambda: home.add_from(away),
    ]
    for step in steps[:: 1 if is_record_first else -1] * 2:
        step()
    exchange(away, home)
    assert home.scores() == away.scores() == {"Mia": (1, 1), "Dad": (0, 1)}
    assert home.logs() == away.logs()


def test_a_record_is_brought_up_to_date_and_played_on_in_either_place(home, away):
    away.play(game := away.load(record()), 1, UNDO, 2)
    home.import_from(away, game)
    away.play(game, 3)
    home.import_from(away, game)
    win(home, game, MIA)
    exchange(away, home)
    assert (away.game_paths(), away.scores()["Mia"], deleted(away)) == ([game], (1, 1), [])


def test_a_record_that_went_another_way_waits_in_recently_deleted(home, away, finished_two_ways):
    assert "went another way" in text_of(home.import_from(away, finished_two_ways))
    assert (home.scores()["Mia"], deleted(home)) == ((1, 1), ["The game Mia 19–20 Dad"])


@pytest.mark.parametrize("days", [0, 31])
def test_the_record_of_a_deleted_game_offers_to_put_it_back(home, away, days):
    home.import_from(away, game := won(away, MIA))
    delete(home, game)
    let_a_month_pass(home, days)
    assert "That game was deleted here" in text_of(home.import_from(away, game))
    assert (home.game_paths(), len(deleted(home))) == ([], 1)
    put_back(home)
    assert home.game_paths() == [game]


def test_two_real_quick_scores_that_are_alike_count_twice(home, away):
    games = [win(away, away.load(record(quick_score=True)), MIA) for _ in range(2)]
    assert away.record(games[0]) == away.record(games[1])
    win(home, home.load(record(quick_score=True)), MIA)
    for game in games * 2:
        home.import_from(away, game)
    exchange(away, home)
    assert home.scores()["Mia"] == away.scores()["Mia"] == (3, 3)


@pytest.mark.parametrize("note", [7, "game 1", None, ["x"]])
def test_a_note_under_the_name_of_an_id_is_still_ignored(home, note):
    written = json.dumps(record(1) | {"game_id": note}).encode()
    for _ in range(2):
        home.submit("/household", files={"record": written})
    assert len(home.game_paths()) == 2


def test_a_streak_follows_the_order_in_which_games_were_finished(home, away):
    for side, winner in ((away, DAD), (home, MIA), (away, DAD), (away, MIA), (home, MIA)):
        won(side, winner)
    exchange(home, away)
    for side in (home, away):
        assert read(side.database, trophies_store.ranking, most=1)[0].streak[:2] == ("win", 2)


def test_added_games_earn_badges_and_keep_what_was_saved_from_them(home, away):
    game = away.load(record(identify(0, 50, 10), 20, sizes=(1, 1)))
    away.submit(f"{game}/deck/0")
    win(home, later := home.load(record()), MIA)
    home.add_from(away)
    assert "First killshot" in text_of(home.get(game))
    assert "First win" not in text_of(home.get(later))
    assert "as a deck" not in text_of(home.get(game)).replace("saved as a deck", "")


def test_a_rematch_and_its_timer_come_along(home, away):
    game = home.load(record())
    home.submit(f"{game}/timer", {"minutes": 30})
    win(home, game, MIA)
    away.add_from(home)
    rematch = go_on(away, game, "rematch")
    home.add_from(away)
    assert leads_to(home, game) == rematch
    first, second = (home.games.get(path[3:]) for path in (game, rematch))
    assert (second.series, second.timer.minutes_left) == (first.series, 30)


def test_with_a_rematch_on_each_side_each_keeps_its_own(home, away):
    game = won(home, MIA)
    away.add_from(home)
    rematches = [go_on(side, game, "rematch") for side in (home, away)]
    exchange(home, away)
    assert [leads_to(side, game) for side in (home, away)] == rematches


@pytest.mark.parametrize("is_help_later", [True, False])
def test_the_extra_help_that_stands_is_that_of_the_latest_game(home, away, is_help_later):
    def give():
        lost = win(away, away.start(), DAD)
        lost = win(away, go_on(away, lost, "rematch"), DAD)
        win(away, go_on(away, lost, "kind-rematch"), DAD)

    for side in (home, away):
        save_options(side, near=("Mia",), far=("Dad",))
    for step in (give, lambda: won(home, MIA))[:: -1 if is_help_later else 1]:
        step()
    exchange(home, away)
    for side in (home, away):
        assert any(each(side, side.start(), "shields")) == is_help_later


def test_extra_help_that_was_ended_elsewhere_is_in_no_rematch_here(home, away):
    save_options(away, near=("Mia",), far=("Dad",))
    lost = win(away, away.start(), DAD)
    lost = win(away, go_on(away, lost, "rematch"), DAD)
    helped = win(away, go_on(away, lost, "kind-rematch"), DAD)
    home.add_from(away)
    save_options(away, ends_extra_help="y")
    exchange(home, away)
    for side in (home, away):
        assert each(side, go_on(side, helped, "rematch"), "shields") == [0, 0]
        assert each(side, side.start(), "shields") == [0, 0]


def test_a_tie_counts_with_the_game_that_decided_it_elsewhere(home, away):
    tie = home.load(TIE)
    away.add_from(home)
    assert away.rows("SELECT sum(draws) FROM tallies") == [(2,)]
    away.play(go_on(away, tie, "rematch"), FINISH)
    exchange(home, away)
    assert home.scores() == away.scores() == {"Mia": (0, 1), "Dad": (0, 1)}
    assert "A tie, decided by" in text_of(home.get("/scoreboard"))


@pytest.mark.parametrize("undo_by", ["undo", "delete"])
def test_a_tie_with_a_sudden_death_on_each_side_is_decided_by_either(home, away, undo_by):
    tie = home.load(TIE)
    away.add_from(home)
    go_on(home, tie, "rematch")
    away.play(decider := go_on(away, tie, "rematch"), FINISH)
    exchange(home, away)
    for side in (home, away):
        assert read(side.database, games_store.listing, tie[3:]).is_decided_later
        side.play(decider, UNDO) if undo_by == "undo" else change(
            side.database, games_store.delete, decider[3:]
        )
        assert not read(side.database, games_store.listing, tie[3:]).is_decided_later


def begin_cup(home, *names):
    home.submit("/cup/new", {"person": family(home, *names)})


def play_in_cup(home):
    path = f"/cup/{read(home.database, cups.current).id}/next"
    return win(home, home.submit(path).headers["location"], 0)


def test_a_cup_is_begun_at_home_and_finished_away(home, away):
    begin_cup(home, *"ABC")
    assert away.add_from(home) == {NEW: [*"ABC", "The cup of A, B, C"]}
    assert away.add_from(home) == NOTHING
    while read(away.database, cups.current).is_under_way:
        play_in_cup(away)
    exchange(home, away)
    assert [each.name for each in read(home.database, cups.current).champions] == ["A"]
    assert (
        home.rows("SELECT count(*) FROM cups") == away.rows("SELECT count(*) FROM cups") == [(1,)]
    )


def test_a_cup_under_way_stays_open_and_a_finished_one_gives_way(home, away):
    begin_cup(home, *"ABC")
    begin_cup(away, *"XYZ")
    for _ in range(3):
        play_in_cup(away)
    exchange(home, away)
    for side in (home, away):
        assert {each.person.name for each, _ in read(side.database, cups.current).table} == {*"ABC"}
        assert read(side.database, cups.won_by, side.person("X")) == 1


def test_leaving_a_cup_and_coming_back_travel(home, away):
    begin_cup(home, *"ABCD")
    away.add_from(home)
    change(home.database, cups.set_left, 1, home.person("A").id, True)
    change(away.database, cups.set_left, 1, away.person("B").id, True)
    assert away.add_from(home) == {CHANGED: ["A leaves the cup"]}
    change(away.database, cups.set_left, 1, away.person("A").id, False)
    exchange(home, away)
    for side in (home, away):
        table = read(side.database, cups.current).table
        assert [each.person.name for each, _ in table if each.has_left] == ["B"]


def test_of_two_cups_under_way_the_later_comes_first_and_the_other_waits(home, away):
    begin_cup(home, *"ABC")
    begin_cup(away, *"XYZ")
    exchange(home, away)
    change(away.database, cups.stop, read(away.database, cups.current).id)
    assert read(home.database, cups.current).table[0][0].person.name == "X"
    assert home.add_from(away) == {DELETED: ["The cup of X, Y, Z"]}
    assert read(home.database, cups.current).table[0][0].person.name == "A"


def cups_won(home, name):
    return read(home.database, cups.won_by, home.person(name))


@pytest.mark.parametrize("is_followed", [False, True])
def test_a_cup_stopped_here_and_finished_there_has_no_champion_until_put_back(
    home, away, is_followed
):
    begin_cup(home, *"ABC")
    away.add_from(home)
    change(home.database, cups.stop, 1)
    for _ in range(3):
        play_in_cup(away)
    if is_followed:
        begin_cup(away, *"XYZ")
    finished = away.backup()
    away.add_from(home)
    assert cups_won(away, "A") == 0
    away.undo_adding()
    assert cups_won(away, "A") == 1
    exchange(home, away)
    home.add_from(finished)
    assert cups_won(home, "A") == cups_won(away, "A") == 0
    put_back(away)
    exchange(home, away)
    assert cups_won(home, "A") == cups_won(away, "A") == 1
    assert deleted(home) == deleted(away) == []


def test_a_cup_put_back_and_followed_there_is_no_longer_waiting_here(home, away):
    begin_cup(home, *"ABC")
    away.add_from(home)
    change(home.database, cups.stop, 1)
    away.add_from(home)
    assert deleted(away) == ["The cup of A, B, C"]
    put_back(home)
    for _ in range(3):
        play_in_cup(home)
    begin_cup(home, *"XYZ")
    away.add_from(home)
    assert (cups_won(away, "A"), deleted(away)) == (1, [])


def test_a_merge_that_travels_keeps_in_the_cup_whoever_was_still_playing(home, away):
    begin_cup(home, *"ABCD")
    change(home.database, cups.set_left, 1, home.person("A").id, True)
    away.add_from(home)
    change(home.database, merging.merge, home.person("D").id, home.person("A").id)
    exchange(home, away)
    for side in (home, away):
        assert len(read(side.database, cups.current).to_play) == 3


def test_ten_times_the_games_are_added_with_about_ten_times_the_work(home, away):
    away.load(record(20, sizes=(1, 1)))
    ((first,),) = away.rows("SELECT number FROM games")
    columns = "family, kind, settings, player0, player1, version"
    with home.database.reading() as db:
        db.set_progress_handler(lambda: None, 10)  # so that SQLite's steps count as calls too

    def calls_to_add(games):
        away.run(
            f"WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < {games})"
            f" INSERT OR IGNORE INTO games (id, series, last_played, {columns})"
            f" SELECT 'game' || i, 'game' || i, last_played - 60 * i, {columns}"
            f" FROM n, games WHERE number = {first}"
        )
        away.run(
            "INSERT OR IGNORE INTO moves"
            f" SELECT number, moves.version, move FROM games, moves WHERE game = {first}"
        )
        backup = away.backup()
        with cProfile.Profile() as profile:
            home.add_from(backup)
        assert len(home.game_paths()) == games
        return pstats.Stats(profile).total_calls

    calls_to_add(2)  # this loads the templates
    few, many = calls_to_add(50), calls_to_add(500)
    assert many < 12 * few
