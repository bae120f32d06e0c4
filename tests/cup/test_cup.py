import re
from itertools import combinations

import pytest

from tests.backups.deleting import delete, let_a_month_pass, put_back
from tests.d20.boards import said
from tests.d20_records import FINISH, UNDO, record
from tests.games.evening import each, family, go_on, id_of, leads_to, win
from tests.people.pages import merge, page_of, save_options
from tests.visitor import FETCH, text_of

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


def remove(parent, name):
    parent.submit(f"{page_of(parent, name)}/remove")


def crowned(parent):
    """Whoever has the badge."""
    shelves = parent.get("/scoreboard").text.split("<section")[1:]
    champions = (each for each in shelves if 'aria-label="Cup champion! ' in each)
    return sorted(re.search(r"<bdi>(\w+)", each)[1] for each in champions)


def notes(parent):
    """What the table says under each name, from the top."""
    rows = re.findall(r'<th scope="row">.*?<bdi>(\w+)(.*?)</th>', parent.get("/cup").text, re.S)
    return [
        (name, *(re.sub("<[^>]*>", "", n) for n in re.findall(r"<small>(.*?)</small>", rest)))
        for name, rest in rows
    ]


def win_by(parent, seat, cards):
    knockouts = [{"do": "knock_out", "player": 1 - seat}] * cards
    parent.play(next_game(parent), *knockouts, FINISH)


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
    save_options(parent, damage_adds_up="y", cards=9)
    begin(parent, length="usual")
    save_options(parent, weakness="y", cards=30)
    written = parent.record(game := next_game(parent))
    assert (written["damage_adds_up"], "weakness" in written) == (True, False)
    assert each(parent, game, "deck_size") == [9, 9]


def test_every_device_is_led_to_the_next_pairing_and_two_taps_make_one_game(parent, stranger):
    begin(parent)
    first = let_win(parent, next_game(parent))
    stranger.join(first, parent)
    assert said(stranger, first).endswith(" Ann against Cy.")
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
    assert said(parent, last).endswith(" Ann against Bo.")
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


@pytest.mark.parametrize("is_followed", [False, True])
@pytest.mark.parametrize("what", ["its last game ends", "a removal", "a merge"])
def test_a_stopped_cup_crowns_nobody_whatever_happens_later(parent, laptop, what, is_followed):
    begin(parent)
    games = [let_win(parent, next_game(parent)) for _ in range(2)]
    last = next_game(parent)
    if what == "a merge":
        delete(parent, last)
    parent.submit("/cup/1/stop")
    if is_followed:
        begin(parent, "XYZ")
    if what == "a merge":
        merge(parent, "Cy", "Bo")
    elif what == "a removal":
        remove(parent, "Cy")
    else:
        games.append(let_win(parent, last))
    let_a_month_pass(laptop)
    for page in ("/", "/cup", *games, f"{games[0]}/cup"):
        assert "champion" not in text_of(parent.get(page, follow_redirects=True))
    assert crowned(parent) == []


def test_a_stopped_cup_that_is_put_back_counts_what_was_played_meanwhile(parent):
    begin(parent)
    play_out(parent)
    parent.submit("/cup/1/stop")  # from a page that was left open
    assert crowned(parent) == []
    put_back(parent)
    begin(parent, "XYZ")
    assert crowned(parent) == ["Ann"]


def test_a_page_that_was_left_open_does_not_stop_a_cup_that_another_has_followed(parent):
    begin(parent)
    play_out(parent)
    begin(parent, "XYZ")
    assert "over already" in text_of(parent.submit("/cup/1/stop", follow_redirects=True))
    assert crowned(parent) == ["Ann"]


def test_the_page_shows_the_cup_that_ended_last(parent):
    begin(parent)
    parent.submit("/cup/1/stop")
    begin(parent, "XYZ")
    for _ in range(3):
        let_win(parent, next_game(parent, 2))
    put_back(parent)
    play_out(parent)
    assert "Ann is the cup champion!" in text_of(parent.get("/cup"))
    assert crowned(parent) == ["Ann", "X"]


@pytest.mark.parametrize("first", [leave, remove])
@pytest.mark.parametrize("second", [leave, remove])
def test_going_takes_no_walkover_from_anyone(parent, laptop, first, second):
    begin(parent, (*THREE, "Di"))
    first(parent, "Di")
    second(parent, "Cy")
    let_a_month_pass(laptop)
    assert stars(parent) == {"Ann": 4, "Bo": 4, "Cy": 2, "Di": 0}
    assert notes(parent)[1:3] == [
        ("Bo", "2 wins without playing"),
        ("Cy", "left early", "1 win without playing"),
    ]


def test_removing_someone_who_had_left_changes_nothing(parent):
    begin(parent, (*THREE, "Di"))
    leave(parent, "Di")
    leave(parent, "Cy")
    before = stars(parent)
    remove(parent, "Di")
    assert stars(parent) == before
    put_back(parent)
    assert stars(parent) == before


@pytest.mark.parametrize("is_followed", [False, True])
def test_a_person_who_is_put_back_plays_on_unless_another_cup_has_begun(parent, is_followed):
    begin(parent)
    let_win(parent, next_game(parent))
    remove(parent, "Cy")
    if is_followed:
        begin(parent, "XYZ")
    put_back(parent)
    assert crowned(parent) == (["Ann"] if is_followed else [])
    assert len(play_out(parent)) == (0 if is_followed else 2)


def test_a_removal_decides_no_earlier_cup(parent):
    begin(parent)
    first, *_ = play_out(parent)
    begin(parent, "XYZ")
    delete(parent, first)
    remove(parent, "Ann")
    assert crowned(parent) == []
    put_back(parent)
    put_back(parent)
    assert crowned(parent) == ["Ann"]


@pytest.mark.parametrize("left", ["Ann", "Anna"])
def test_someone_who_was_entered_twice_is_in_unless_both_had_left(parent, left):
    begin(parent, (*THREE, "Anna"))
    leave(parent, left)
    merge(parent, "Anna", "Ann")
    assert stars(parent) == dict.fromkeys(THREE, 0)
    assert len(play_out(parent)) == 3


def test_the_table_shows_that_their_own_game_broke_a_tie(parent):
    begin(parent, (*THREE, "Di"))
    winners = {"AB": "Bo", "AC": "Ann", "AD": "Ann", "BC": "Bo", "BD": "Di", "CD": "Cy"}
    while game := next_game(parent):
        let_win(parent, game, lambda names: winners[names[0][0] + names[1][0]])
    assert notes(parent) == [
        ("Bo", "won against Ann"),
        ("Ann", "lost against Bo"),
        ("Cy", "won against Di"),
        ("Di", "lost against Cy"),
    ]


def test_the_table_shows_that_cards_broke_a_tie(parent):
    begin(parent)
    for seat, cards in ((0, 3), (1, 1), (0, 1)):
        win_by(parent, seat, cards)
    assert notes(parent) == [
        ("Ann", "2 cards ahead in all"),
        ("Cy", "level on cards"),
        ("Bo", "2 cards behind in all"),
    ]
