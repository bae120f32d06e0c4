import os
import re
import shutil
from pathlib import Path

import pytest

from companion import limits
from companion.decks import store as decks_store
from companion.games import store as games_store
from tests.backups.deleting import let_a_month_pass
from tests.backups.homes import NOTHING, send_back
from tests.calls import change
from tests.catalogue.household import start_with
from tests.catalogue.service import PICTURE
from tests.d20_records import pick, record
from tests.official import playing
from tests.serving import run

JPEG = b"\xff\xd8\xff a drawing"


def shown(visitor, path):
    """Each picture on a page must be there at once."""
    addresses = set(re.findall(r'(?:src|href)="([^"]*/pictures/[^"]*)', visitor.get(path).text))
    assert all(visitor.get(address).status_code == 200 for address in addresses)
    return {address.rpartition("/")[2].partition("?")[0] for address in addresses}


def carried(home):
    return {card_id for (card_id,) in home.rows("SELECT id FROM pictures WHERE NOT taken")}


@pytest.fixture
def own_id(home):
    """Of the deck's three cards, one is an own card, and one has no picture in the cache."""
    home.add_deck("Sparks", "set-1", "set-2", own_id := home.photograph(JPEG))
    home.cache("set-1")
    home.cache("in-no-deck")
    return own_id


@pytest.mark.parametrize("how", [{}, {"add": "yes"}], ids=["restored", "added"])
def test_they_show_on_decks_and_tables_with_no_catalogue(home, away, own_id, how):
    send_back(away, home.backup(), **how)
    assert shown(away, "/decks/1") == shown(away, "/decks") == {"set-1", own_id}
    assert away.get("/pictures/set-1").headers["content-type"] == "image/png"
    game = start_with(away, "/decks/1", "/decks/1")
    away.play(game, pick(0, 0), pick(1, 1))
    assert shown(away, game) == {"set-1"}
    cards = [playing.PLAIN | {"id": each} for each in ("set-1", "set-2", own_id)]
    assert shown(away, away.load(playing.record(playing.START, mia=cards))) == {"set-1", own_id}


@pytest.mark.parametrize("is_in_play", [False, True], ids=["to pick", "in play"])
def test_a_table_that_was_drawn_without_a_picture_gains_it(home, away, own_id, is_in_play):
    away.add_deck("Sparks", "set-1", "set-2")
    game = start_with(away, "/decks/1", "")
    if is_in_play:
        away.play(game, pick(0, 0))
    assert shown(away, game) == set()
    away.add_from(home)
    assert shown(away, game) == {"set-1"}


def test_they_travel_on_to_a_laptop_that_has_no_catalogue(home, away, parent, own_id):
    away.add_from(home)
    assert home.add_from(away) == NOTHING
    send_back(parent, away.backup())
    assert [parent.get(f"/pictures/{i}").content for i in ("set-1", own_id)] == [PICTURE, JPEG]


@pytest.mark.usefixtures("own_id")
def test_the_command_packs_them_too(home, away, tmp_path):
    run("backup", tmp_path / "saved.db", "--data-dir", home.folder, check=True)
    assert [path.name for path in tmp_path.glob("saved*")] == ["saved.db"]
    away.add_from((tmp_path / "saved.db").read_bytes())
    assert carried(away) == {"set-1"}


@pytest.mark.usefixtures("own_id")
def test_one_goes_with_the_last_deck_or_game_that_names_it(home, away):
    away.add_from(home)
    game = away.load(record(decks=([{"name": "A", "hp": 50, "id": "set-1"}], ())))
    change(away.database, decks_store.delete, 1)
    let_a_month_pass(away)
    assert carried(away) == {"set-1"}
    change(away.database, games_store.delete, game[3:])
    let_a_month_pass(away, days=29)
    assert carried(away) == {"set-1"}
    let_a_month_pass(away)
    assert carried(away) == set()


def test_only_so_many_are_packed_but_none_that_came_is_dropped(home, away, monkeypatch):
    home.add_deck("Big", *(ids := [f"set-{number}" for number in range(10)]))
    bare = len(home.backup())
    for card_id in ids:
        home.cache(card_id, PICTURE + os.urandom(50_000))
    away.add_from(home)
    monkeypatch.setattr(limits, "PACKED_PICTURE_BYTES", 200_000)
    assert bare + 100_000 < len(home.backup()) < bare + 200_000
    send_back(home, away.backup())
    assert carried(home) == set(ids)


def test_own_pictures_past_the_limit_are_left_out_and_their_cards_stay(home, away, monkeypatch):
    monkeypatch.setattr("companion.decks.pictures.MOST_PHOTOS", 2)
    for side, photos in ((home, (b"a", b"b")), (away, (b"c",))):
        side.add_deck("Own", *(side.photograph(JPEG + each) for each in photos))
    away.add_from(home)
    assert away.told.endswith("past the limit of 2, and left out: 1.")
    assert len(shown(away, "/decks/2")) == 1


@pytest.mark.usefixtures("own_id")
def test_what_is_no_picture_is_not_taken(home, away):
    spoilt = "UPDATE pictures SET content = '<svg/>'", "UPDATE pictures SET content = 7 WHERE taken"
    away.add_from(home.backup(*spoilt))
    assert (list(away.decks()), shown(away, "/decks/1")) == (["Sparks"], set())


def test_the_command_backs_up_a_database_that_has_not_been_upgraded(away, tmp_path):
    (folder := tmp_path / "old").mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures/database-6/companion.db", folder)
    run("backup", tmp_path / "saved.db", "--data-dir", folder, check=True)
    away.add_from((tmp_path / "saved.db").read_bytes())
    assert len(shown(away, "/decks/1")) == 1
