import errno
import html
import re

import pytest

from companion.trophies import badges as trophies_badges
from companion.trophies import store as trophies_store
from tests.d20.boards import board, said
from tests.d20_records import FINISH, RETREAT, TAP, UNDO, identify, kind, record
from tests.official import playing
from tests.people.pages import add, merge
from tests.visitor import text_of

MISS = 1


def shelf(parent, name="Mia"):
    sections = parent.get("/scoreboard").text.split('<section class="player cabinet')
    return next(each for each in sections[1:] if f"<bdi>{name}</bdi></h2>" in each)


def badges(parent, name="Mia"):
    return set(re.findall(r'class="earned" data-say="([^!]*)', shelf(parent, name)))


def favourite(parent, name="Mia"):
    found = re.search(r'data-say="Favourite card: ([^"]*)', shelf(parent, name))
    return found and html.unescape(found[1])


def mia_loses(parent, *moves, **settings):
    game = parent.load(record(*moves, **{"sizes": (6, 6)} | settings))
    while "wins!" not in said(parent, game):
        parent.play(game, {"do": "knock_out", "player": 0})
    assert "Dad wins!" in said(parent, game)
    return game


@pytest.mark.parametrize(
    ("moves", "earned"),
    [
        ((), set()),
        ((20,), {"First knockout", "First killshot"}),
        ((kind(1, "mighty"), 20), {"First knockout", "First killshot", "Giant toppler"}),
        ((MISS, *TAP, RETREAT), {"Great escape"}),
        ((20, MISS) * 3, {"First knockout", "First killshot", "Hero card"}),
        ((MISS, 20) * 3 + (20, MISS, 20), {"First knockout", "First killshot"}),
        (
            (MISS, 20) * 3 + (20, MISS) * 3,
            {"First knockout", "First killshot", "Hero card", "Comeback"},
        ),
        ((20, 20) * 5, {"First knockout", "First killshot", "Close one"}),
    ],
)
def test_badges_are_earned_while_losing(parent, moves, earned):
    mia_loses(parent, *moves)
    assert badges(parent) == {"First game"} | earned
    assert "First win" in badges(parent, "Dad")


def test_undo_takes_a_badge_back_in_a_game_that_is_over_or_not(parent):
    game = parent.load(record(20, FINISH))
    assert badges(parent) == {"First game", "First win", "First knockout", "First killshot"}
    parent.play(game, UNDO)
    assert badges(parent) == {"First knockout", "First killshot"}
    parent.play(game, UNDO)
    assert (badges(parent), favourite(parent)) == (set(), None)


def test_ten_games_of_any_kind_earn_a_badge_and_a_delete_takes_it_back(parent):
    for misses in range(9):
        parent.load(record(*[MISS] * misses, FINISH))
    assert ("Ten games" in badges(parent), "9 of 10" in shelf(parent)) == (False, True)
    tenth = parent.load(playing.record(playing.START, FINISH))
    assert "New on Mia’s shelf: Ten games." in board(parent, tenth)
    parent.submit(tenth.replace("/g/", "/games/") + "/delete")
    assert "Ten games" not in badges(parent)


def test_a_badge_is_new_only_once(parent):
    first, second = (mia_loses(parent, *moves) for moves in ((20,), (MISS, MISS, 20)))
    assert "New on Mia’s shelf: First game, First knockout and First killshot." in board(
        parent, first
    )
    assert "New on" not in board(parent, second)


def test_a_new_badge_is_said_and_its_sheet_says_what_it_is_for(parent):
    game = mia_loses(parent, 20)
    assert "badges for Mia and Dad!" in said(parent, game)
    sheet = text_of(parent.get(f"{game}/badges/0"))
    assert ("First killshot Roll a 20." in sheet, "First win" in sheet) == (True, False)
    assert "badge" not in said(parent, mia_loses(parent, MISS, MISS, 20))


def test_the_favourite_card_adds_up_its_knockouts_over_games_and_copies(parent):
    spark, odd = identify(0, 50, 10, name="Spark"), identify(0, 50, 10, name='<b>"Odd"</b>')
    parent.load(record(20, MISS, 20, MISS, 20, MISS, 20))
    assert favourite(parent) == "A mystery card, with 4 knockouts."
    parent.load(record(odd, 20, MISS, 20, 20, spark, 20, FINISH))
    assert favourite(parent) == '<b>"Odd"</b>, with 2 knockouts.'
    assert '<b>"Odd' not in shelf(parent)
    game = parent.load(record(spark, 20, 20, spark, 20))
    assert favourite(parent) == "Spark, with 3 knockouts."
    parent.play(game, *[UNDO] * 4)
    assert "Odd" in favourite(parent)


def test_a_merge_moves_the_shelf(parent):
    mia_loses(parent, identify(0, 50, 10, name="Spark"), 20)
    earned = badges(parent)
    add(parent, "Mimi")
    merge(parent, "Mia", "Mimi")
    assert (badges(parent, "Mimi"), favourite(parent, "Mimi")) == (
        earned,
        "Spark, with 1 knockout.",
    )


def test_many_old_games_are_counted_a_few_at_a_time(parent, laptop, monkeypatch):
    monkeypatch.setattr(trophies_badges, "_GAMES_AT_ONCE", 2)
    games = [parent.load(record(*[MISS] * misses, FINISH)) for misses in range(5)]
    assert "New on" not in board(parent, games[0])
    assert [trophies_badges.catch_up(laptop.games, seconds=0) for _ in range(2)] == [False, True]
    assert "5 of 10" in shelf(parent)


def test_a_damaged_game_does_not_take_the_shelves_down(parent, laptop):
    parent.load(record(MISS, FINISH))
    parent.load(record(20, FINISH))
    with laptop.database.writing() as db:
        db.execute("UPDATE moves SET move = 'x' WHERE game = (SELECT max(game) FROM moves)")
    laptop.database.announce_change()
    assert badges(parent) == {"First game"}


def test_a_full_disk_leaves_the_page_and_the_winner_screen_working(parent, monkeypatch):
    def fill_the_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    game = parent.load(record(20, FINISH))
    monkeypatch.setattr(trophies_store, "save_earned", fill_the_disk)
    assert "Mia wins!" in said(parent, game)
    assert "not been looked through yet" in text_of(parent.get("/scoreboard"))
