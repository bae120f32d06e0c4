import re
from itertools import combinations

import pytest

from tests.d20_records import FINISH, UNDO, record
from tests.visitor import FETCH, text_of
from tests.web.boards import said
from tests.web.evening import each, family, go_on, id_of, leads_to, win
from tests.web.people import merge, page_of, save_options

THREE = "Ann", "Bo", "Cy"


def begin(parent, names=THREE, **fields):
    response = parent.submit("/cup/new", {"person": family(parent, *names), **fields})
    assert response.status_code == 303, text_of(response)


def next_game(parent, cup=1):
    address = parent.submit(f"/cup/{cup}/next").headers["location"]
    return address if address.startswith("/g/") else None


def let_win(parent, game, best=min):
    names = each(parent, game, "name")
    return win(parent, game, names.index(best(names)))


def play_out(parent):
    played = []
    while len(played) < 30 and (game := next_game(parent)):
        played.append(let_win(parent, game))
    return played


def stars(parent):
    table = re.search(r"<tbody>.*</tbody>", parent.get("/cup").text, re.S)[0]
    return {n: int(s) for n, s in re.findall(r"<bdi>(\w+)</bdi>.*?</svg> (\d+)<", table, re.S)}


def leave(parent, name, button="leaves"):
    parent.submit("/cup/1/leaving", {button: id_of(parent, name)})


@pytest.mark.parametrize("size", [3, 8])
def test_everyone_plays_everyone_and_the_best_is_champion(parent, size):
    begin(parent, names := [*"ABCDEFGH"][:size])
    played = play_out(parent)
    assert sorted(tuple(each(parent, game, "name")) for game in played) == [*combinations(names, 2)]
    assert stars(parent) == {name: 2 * (size - 1 - place) for place, name in enumerate(names)}
    assert said(parent, played[-1]).endswith("A is the cup champion!")
    assert "A is the cup champion!" in text_of(parent.get("/cup"))
    assert parent.get("/scoreboard").text.count('aria-label="Cup champion! ') == 1


def test_a_cup_that_nothing_separates_is_shared(parent):
    begin(parent)
    for _ in range(3):
        parent.play(next_game(parent), FINISH)
    assert "Ann, Bo and Cy share the cup!" in text_of(parent.get("/cup"))


@pytest.mark.parametrize("size", [0, 2, 9])
def test_it_takes_three_to_eight(parent, size):
    response = parent.submit("/cup/new", {"person": family(parent, *"ABCDEFGHI"[:size]) * 2})
    assert (response.status_code, "Choose 3 to 8" in response.text) == (422, True)
    assert len(re.findall(r'name="person" value="\d+" checked', response.text)) == size


def test_a_second_cup_waits_until_the_first_is_over_or_stopped(parent):
    begin(parent)
    again = {"person": [1, 2, 3]}
    assert "under way already" in parent.submit("/cup/new", again).text
    game = let_win(parent, next_game(parent))
    parent.submit("/cup/1/stop")
    assert "Rematch" in text_of(parent.get(game))
    assert parent.submit(f"{game}/cup", headers=FETCH).status_code == 409
    assert "no longer here" in parent.submit("/cup/new", {"person": [1, 2, 99]}).text
    assert parent.submit("/cup/new", again).status_code == 303
    assert stars(parent) == dict.fromkeys(THREE, 0)


def test_its_games_keep_the_rules_that_it_began_with(parent):
    save_options(parent, damage_adds_up="y", **{"near-deck_size": 9, "far-deck_size": 9})
    begin(parent, length="usual")
    save_options(parent, weakness="y", **{"near-deck_size": 30, "far-deck_size": 30})
    written = parent.record(game := next_game(parent))
    assert (written["damage_adds_up"], "weakness" in written) == (True, False)
    assert each(parent, game, "deck_size") == [9, 9]


def test_every_device_is_led_to_the_next_pairing_and_two_taps_make_one_game(parent, stranger):
    begin(parent)
    first = let_win(parent, next_game(parent))
    stranger.join(first, parent)
    assert said(stranger, first).endswith("Next in the cup: Ann against Cy.")
    second = go_on(stranger, first, "cup")
    assert go_on(parent, first, "cup") == next_game(parent) == second
    third = go_on(parent, let_win(parent, second), "cup")
    assert [leads_to(stranger, game) for game in (first, second)] == [third, third]
    assert stranger.get("/cup").status_code == 403
    assert "Family cup 1 game to go" in text_of(parent.get("/"))


def test_undo_takes_a_result_and_the_champion_back(parent):
    begin(parent)
    first, second, last = play_out(parent)
    parent.play(first, UNDO, UNDO)
    assert stars(parent) == {"Ann": 2, "Bo": 2, "Cy": 0}
    assert said(parent, last).endswith("Next in the cup: Ann against Bo.")
    assert 'aria-label="Cup champion! ' not in parent.get("/scoreboard").text
    assert go_on(parent, last, "cup") == first == leads_to(parent, second)
    let_win(parent, first, max)
    assert said(parent, last).endswith("Bo is the cup champion!")
    assert parent.submit(f"{second}/rematch").status_code == 303


def test_an_undo_after_the_next_game_has_begun_loses_neither_game(parent):
    begin(parent)
    first = let_win(parent, next_game(parent))
    parent.play(second := next_game(parent), 1)
    parent.play(first, UNDO)
    assert (next_game(parent), leads_to(parent, second)) == (first, None)
    parent.play(first, FINISH)
    assert (next_game(parent), parent.version(second)) == (second, 1)


def test_someone_leaves_in_mid_game_and_may_come_back(parent):
    begin(parent, (*THREE, "Di"))
    parent.play(dropped := next_game(parent), 1)
    leave(parent, "Ann")
    assert stars(parent) == {"Bo": 2, "Cy": 2, "Di": 2, "Ann": 0}
    assert leads_to(parent, dropped) is None
    assert len(play_out(parent)) == 3
    assert leads_to(parent, dropped)
    assert "Bo is the cup champion!" in text_of(parent.get("/cup"))
    leave(parent, "Ann", "returns")
    assert (next_game(parent), leads_to(parent, dropped)) == (dropped, None)


@pytest.mark.parametrize("removed", ["Ann", "Cy"])
def test_it_outlasts_a_person_who_is_removed(parent, removed):
    begin(parent)
    let_win(parent, next_game(parent))
    parent.submit(f"{page_of(parent, removed)}/remove")
    assert len(play_out(parent)) == (removed == "Ann")
    assert "champion!" in text_of(parent.get("/cup"))


def test_it_outlasts_a_merge_and_a_deleted_game(parent):
    begin(parent, (*THREE, "Di"))
    let_win(parent, next_game(parent))
    family(parent, "Anna")
    merge(parent, "Ann", "Anna")
    merge(parent, "Di", "Bo")
    assert stars(parent) == {"Anna": 2, "Cy": 0, "Bo": 0}
    deleted, _ = play_out(parent)
    parent.submit(deleted.replace("/g/", "/games/") + "/delete")
    assert len(play_out(parent)) == 1


def test_a_game_outside_the_cup_counts_for_nothing_in_it(parent):
    begin(parent)
    friendly = win(parent, parent.load(record(names=THREE[:2])), 0)
    assert stars(parent) == dict.fromkeys(THREE, 0)
    assert parent.submit(f"{friendly}/cup").status_code == 404


def test_an_undo_brings_the_devices_back_from_a_game_in_which_nobody_has_moved(parent):
    begin(parent)
    first = let_win(parent, next_game(parent))
    second = next_game(parent)
    assert f'href="{first}"' in parent.get("/cup").text
    parent.play(first, UNDO)
    assert (leads_to(parent, first), leads_to(parent, second)) == (None, first)
    parent.play(first, FINISH)
    assert go_on(parent, first, "cup") == second
    assert (leads_to(parent, first), leads_to(parent, second)) == (second, None)
