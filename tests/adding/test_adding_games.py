from contextlib import closing

import pytest

from tests.adding.homes import NOTHING, TIE, exchange
from tests.d20_records import FINISH, UNDO, identify, record
from tests.visitor import Visitor, text_of
from tests.web.evening import each, family, go_on, leads_to, win
from tests.web.people import save_options

MIA, DAD = 0, 1


def won(home, seat):
    return win(home, home.load(record()), seat)


def test_games_of_either_side_reach_the_other_once(home, away):
    first, second = won(home, MIA), won(away, DAD)
    assert home.add_from(away) == "Added 1 game."
    exchange(home, away)
    assert home.game_paths() == away.game_paths() == [first, second]
    assert home.scores() == away.scores() == {"Mia": (1, 2), "Dad": (1, 2)}


def test_the_longer_log_is_taken_and_an_open_table_is_told(home, away):
    game = home.load(record(1))
    away.add_from(early := home.backup())
    win(away, game, MIA)
    assert home.version(game) == 1
    told = []
    home.host.games.watchers_of_all.append(lambda: told.append(home.version(game)))
    assert home.add_from(away) == "Brought 1 game up to date."
    assert (told, "Mia wins" in text_of(home.get(game))) == ([3], True)
    assert home.add_from(early) == NOTHING

    away.play(game, UNDO)
    home.add_from(away)
    assert home.scores()["Mia"] == (0, 0)


def test_a_game_that_went_on_in_two_ways_is_kept_in_both_and_each_goes_on(home, away):
    game = home.load(record(1))
    away.add_from(home)
    home.play(game, 2)
    away.play(game, 3)
    assert "1 game had gone on in two ways" in home.add_from(away)
    exchange(home, away)
    assert home.record(game)["moves"][-1]["value"] == 2
    for path in away.game_paths():
        away.play(path, 1)
    assert home.add_from(away) == "Brought 2 games up to date."
    assert home.logs() == away.logs()


def test_a_deleted_game_comes_back(home):
    game, backup = won(home, MIA), home.backup()
    home.host.games.delete(game.removeprefix("/g/"))
    assert (home.add_from(backup), home.game_paths()) == ("Added 1 game.", [game])


@pytest.mark.parametrize("closers", ["home", "away", "home away"])
@pytest.mark.parametrize("since", ["nothing", "played on", "forked", "deleted"])
def test_a_closed_link_stays_closed_and_its_game_is_still_known(home, away, closers, since):
    game = home.load(record(1))
    away.add_from(before := home.backup())
    if since in ("played on", "forked"):
        away.play(game, 2)
    if since == "forked":
        home.play(game, 3)
    for name in closers.split():
        {"home": home, "away": away}[name].host.games.close_links()
    if since == "deleted":
        home.host.games.delete(home.game_paths()[0].removeprefix("/g/"))
        home.add_from(before)
        assert (game in home.game_paths()) == ("home" not in closers)
    exchange(home, away)
    for side in (home, away):
        assert side.add_from(before) == NOTHING
        assert len(side.game_paths()) == (2 if since == "forked" else 1)
        assert side.get(game).status_code == 200
        with closing(Visitor.of_app(side.app)) as guest:
            assert guest.get(game).status_code == 403


def test_a_streak_follows_the_order_in_which_games_were_finished(home, away):
    for side, winner in ((away, DAD), (home, MIA), (away, DAD), (away, MIA), (home, MIA)):
        won(side, winner)
    exchange(home, away)
    for side in (home, away):
        assert side.household.scoreboard.ranking(1).rows[0].streak[:2] == ("win", 2)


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
    first, second = (home.host.games.get(path[3:]) for path in (game, rematch))
    assert (second.series, second.timer.minutes_left) == (first.series, 30)


def test_with_a_rematch_on_each_side_each_keeps_its_own(home, away):
    game = won(home, MIA)
    away.add_from(home)
    rematches = [go_on(side, game, "rematch") for side in (home, away)]
    exchange(home, away)
    assert [leads_to(side, game) for side in (home, away)] == rematches


@pytest.mark.parametrize("is_gift_later", [True, False])
def test_the_gift_that_stands_is_that_of_the_latest_game(home, away, is_gift_later):
    def give():
        lost = win(away, away.start(), DAD)
        lost = win(away, go_on(away, lost, "rematch"), DAD)
        win(away, go_on(away, lost, "kind-rematch"), DAD)

    for side in (home, away):
        save_options(side, near=("Mia",), far=("Dad",))
    for step in (give, lambda: won(home, MIA))[:: -1 if is_gift_later else 1]:
        step()
    exchange(home, away)
    for side in (home, away):
        assert any(each(side, side.start(), "shields")) == is_gift_later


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
        assert side.household.scoreboard.listing(tie[3:]).is_decided_later
        side.play(decider, UNDO) if undo_by == "undo" else side.host.games.delete(decider[3:])
        assert not side.household.scoreboard.listing(tie[3:]).is_decided_later


def begin_cup(home, *names):
    home.submit("/cup/new", {"person": family(home, *names)})


def play_in_cup(home):
    path = f"/cup/{home.household.cups.current().id}/next"
    return win(home, home.submit(path).headers["location"], 0)


@pytest.mark.parametrize("has_marks", [True, False])
def test_a_cup_is_begun_at_home_and_finished_away(home, away, has_marks):
    begin_cup(home, *"ABC")
    if not has_marks:
        home.run("UPDATE cups SET mark = NULL")
    assert away.add_from(home) == "Added 3 people and 1 cup."
    assert away.add_from(home) == NOTHING
    if not has_marks:
        play_in_cup(home)
        home.run("UPDATE cups SET mark = NULL")
        away.add_from(home)
    while away.household.cups.current().is_under_way:
        play_in_cup(away)
    exchange(home, away)
    assert [each.name for each in home.household.cups.current().champions] == ["A"]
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
        assert {each.person.name for each, _ in side.household.cups.current().table} == {*"ABC"}
        assert side.household.cups.won_by(side.person("X")) == 1
