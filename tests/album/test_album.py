"""Which creatures a person has, and what games, Undo, deleting, merging and backups do to them."""

import re
from contextlib import closing
from itertools import combinations

import pytest

from companion.album.creatures import CREATURES
from companion.language import LANGUAGES, speaking
from companion.web import household_language
from tests.backups.deleting import delete, put_back
from tests.backups.homes import TIE, Home
from tests.d20.boards import board, said
from tests.d20.robots import robot_game
from tests.d20_records import FINISH, UNDO, record
from tests.games.evening import go_on, id_of, win
from tests.official import playing
from tests.people.pages import merge
from tests.visitor import text_of


def hatched(visitor, game):
    """By the player's name."""
    return dict(re.findall(r'"(\w+)’s album: (\w+) has hatched', board(visitor, game)))


def album_page(visitor, name="Mia"):
    return visitor.get(f"/people/{id_of(visitor, name)}/album")


def album(visitor, name="Mia"):
    return re.findall(r'<button type="button" data-say="(\w+)', album_page(visitor, name).text)


def finish_games(visitor, count, names=("Mia", "Dad")):
    games = [visitor.load(record(FINISH, names=names))]
    while len(games) < count:
        games.append(go_on(visitor, games[-1], "rematch"))
        visitor.play(games[-1], FINISH)
    return games


def test_any_two_of_the_sixty_differ_in_shape_or_in_both_colour_and_hat():
    assert len({creature.name for creature in CREATURES}) == 60
    for one, other in combinations(CREATURES, 2):
        assert one.family != other.family or (one.colour != other.colour and one.hat != other.hat)


def test_every_kind_of_game_hatches_for_both_once_it_is_over(parent):
    parent.load(record(20))
    assert (album(parent), "0 of 60" in text_of(album_page(parent))) == ([], True)
    games = [
        win(parent, parent.load(record()), 1),
        win(parent, parent.load(record(quick_score=True)), 0),
        parent.load(playing.record(playing.START, FINISH)),
    ]
    for name in ("Mia", "Dad"):
        assert album(parent, name) == [hatched(parent, game)[name] for game in games]
    assert hatched(parent, games[0])["Mia"] in said(parent, games[0])
    assert "Mia’s album 3 of 60" in text_of(parent.get("/scoreboard"))


def test_none_comes_twice_until_the_album_is_full_and_then_each_gets_a_star(parent):
    games = finish_games(parent, 62)
    friends = [hatched(parent, game)["Mia"] for game in games]
    assert (len(set(friends[:60])), len(set(friends[60:]))) == (60, 2)
    assert [" star" in said(parent, game) for game in games[59:]] == [False, True, True]
    page = text_of(album_page(parent))
    assert (set(re.findall(r"(\w+) 1 star", page)), "60 of 60" in page) == (set(friends[60:]), True)


def test_undo_takes_it_back_and_gives_no_second_chance(parent):
    (game,) = finish_games(parent, 1)
    first = hatched(parent, game)
    parent.play(game, UNDO)
    assert album(parent) == []
    assert parent.get(f"{game}/album/0").status_code == 200
    parent.play(game, 20, FINISH)
    assert hatched(parent, game) == first


def test_a_game_that_is_finished_late_takes_no_other_game_s_creature(parent):
    slow = parent.load(record(20))
    finish_games(parent, 5)
    before = album(parent)
    parent.play(slow, FINISH)
    assert album(parent) == [*before, hatched(parent, slow)["Mia"]]


def test_deleting_a_game_takes_one_until_it_is_put_back(parent):
    games = finish_games(parent, 8)
    before = album(parent)
    delete(parent, games[2])
    after = album(parent)
    assert (len(after), set(after) < set(before), after[:2]) == (7, True, before[:2])
    put_back(parent)
    assert album(parent) == before


def test_a_tie_keeps_its_creature_when_it_is_decided(parent):
    tie = parent.load(TIE)
    first = hatched(parent, tie)["Mia"]
    decider = go_on(parent, tie, "rematch")
    parent.play(decider, *playing.record()["moves"], playing.START, FINISH)
    assert hatched(parent, tie)["Mia"] == first
    assert album(parent) == [first, hatched(parent, decider)["Mia"]]


def test_a_merged_person_keeps_both_albums(parent):
    finish_games(parent, 4)
    finish_games(parent, 4, names=("Dad", "Mimi"))
    both = {*album(parent), *album(parent, "Mimi")}
    merge(parent, "Mimi", "Mia")
    merged = set(album(parent))
    assert (len(merged), both <= merged) == (8, True)


@pytest.fixture
def devices(tmp_path, compiled_templates):
    with (
        closing(Home.open(tmp_path / "home", compiled_templates)) as home,
        closing(Home.open(tmp_path / "away", compiled_templates)) as away,
    ):
        yield home, away


def test_two_devices_agree_and_neither_loses_a_creature(devices):
    home, away = devices
    for roll, device in enumerate(devices * 3, 1):
        device.load(record(*[1] * roll, FINISH))
    both = {*album(home), *album(away)}
    home.add_from(away)
    away.add_from(home)
    assert album(home) == album(away)
    assert (len(set(album(home))), both <= set(album(home))) == (6, True)


def test_they_also_agree_on_a_game_that_each_had_under_its_own_id(devices):
    home, away = devices
    for device in devices:
        finish_games(device, 3)  # the first is the same record on both
    home.add_from(away)
    away.add_from(home)
    assert (album(home), len(album(home))) == (album(away), 5)


def test_a_game_against_the_robot_hatches_for_the_child_alone(parent):
    parent.play(game := robot_game(parent), FINISH)
    ((child, creature),) = hatched(parent, game).items()
    assert album(parent, child) == [creature]
    assert parent.get(f"{game}/album/1").status_code == 404
    assert parent.get("/scoreboard").text.count("’s album") == 1


def test_the_winner_screen_is_said_in_several_ways_and_briefly(parent):
    sayings = [said(parent, win(parent, parent.start(), 0)) for _ in range(16)]
    assert len({saying.partition("Fighter")[0] for saying in sayings}) > 1
    assert all(" wins!" in saying and len(saying.split()) <= 36 for saying in sayings)


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_two_creatures_share_a_name_in_any_language(code):
    with speaking(household_language.load(code)):
        assert len({str(each.name) for each in CREATURES}) == len(CREATURES)
