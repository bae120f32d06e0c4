"""The guide with which someone's first game opens, and who sits at which end."""

import re

import httpx
import pytest

from tests.d20_records import record
from tests.visitor import FETCH, text_of


def has_guide(visitor, game):
    return "count out" in visitor.get(game).text


@pytest.mark.parametrize(("offer", "cards"), [("usual", 20), ("quick", 6)])
def test_a_first_game_opens_with_three_pictures(parent, offer, cards):
    game = parent.start(offer)
    assert f"count out {cards} Pokémon. No Energy cards, and no Trainer" in parent.get(game).text
    assert "Shuffle your cards" in text_of(parent.get(f"{game}/guide/2"))
    assert "Flip your top card" in text_of(parent.get(f"{game}/guide/3"))
    assert not has_guide(parent, game)  # which is how Skip works without a script


def test_uneven_piles_are_counted_out_by_name(parent):
    page = parent.get(f"{parent.load(record(sizes=(20, 18)))}/guide/1").text
    assert "Mia, count out 20 Pokémon. Dad, count out 18." in page


def test_only_the_device_that_began_gets_it_even_if_its_reply_was_lost(parent, stranger):
    fields = {"offer": "quick", "tap": "once", "csrf_token": parent.token()}
    before = httpx.Cookies(parent.cookies)
    game = parent.post("/start", data=fields).headers["location"]
    parent.cookies = before
    assert parent.post("/start", data=fields).headers["location"] == game
    stranger.join(game, parent)
    assert (has_guide(stranger, game), has_guide(parent, game)) == (False, True)


def test_it_comes_until_both_people_have_played(parent):
    parent.play(score := parent.start("score"), {"do": "knock_out", "player": 0})
    assert not has_guide(parent, score)
    game = parent.start()
    assert has_guide(parent, game)
    parent.play(game, 1)
    assert not has_guide(parent, parent.start())
    parent.submit("/seats/1", {"name": "Gran", "colour": "green", "emblem": "cat"})
    assert has_guide(parent, parent.start())


def near(visitor, game):
    return int(re.search(r'data-near="(\d)', visitor.get(game).text)[1])


def test_the_youngest_sits_at_the_far_end_until_the_ends_are_switched(parent):
    games = [parent.load(record(first=first)) for first in (0, 1)]
    assert [near(parent, game) for game in games] == [1, 0]
    parent.submit(f"{games[0]}/device", {"choose": "sound:off"}, headers=FETCH)
    assert [near(parent, game) for game in games] == [1, 0]
    parent.submit(f"{games[0]}/device", {"choose": "near:0"}, headers=FETCH)
    assert [near(parent, game) for game in games] == [0, 1]
