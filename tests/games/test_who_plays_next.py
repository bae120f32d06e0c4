import re

import pytest

from tests.backups.deleting import put_back
from tests.catalogue import household
from tests.catalogue.household import paste
from tests.d20.boards import board
from tests.d20_records import FINISH, UNDO, house, record
from tests.games.evening import each, family, go_on, id_of, leads_to, win
from tests.official import playing
from tests.people.pages import add, next_game, page_of
from tests.visitor import FETCH, text_of

service, catalogue = household.service, household.catalogue


def faces(visitor, game):
    row = visitor.get(f"{game}/next?row", headers=FETCH).json()["html"]
    return re.findall(r'aria-label="([^"]*)', row)


@pytest.mark.parametrize(("winner", "names"), [(0, ["Mia", "Gran"]), (1, ["Gran", "Dad"])])
def test_the_winner_stays_on_in_the_same_kind_of_game(parent, winner, names):
    game = win(parent, parent.load(house(sizes=(6, 6), weakness=True, retreat_limit=1)), winner)
    (gran,) = family(parent, "Gran")
    assert faces(parent, game) == [f"Gran plays {names[winner]}"]
    written = parent.record(begun := go_on(parent, game, "next", person=gran))
    assert (each(parent, begun, "name"), each(parent, begun, "deck_size")) == (names, [6, 6])
    assert (written["weakness"], written["retreat_limit"]) == (True, 1)
    assert leads_to(parent, game) == begun
    assert [player["name"] for player in next_game(parent)["players"]] == names


def test_a_face_brings_its_deck(parent):
    game = win(parent, parent.load(record()), 0)
    add(parent, "Gran", deck=paste(parent, "4 Pikachu BS 58").rpartition("/")[2])
    begun = go_on(parent, game, "next", person=id_of(parent, "Gran"))
    assert [card["name"] for card in each(parent, begun, "deck")[1]] == ["Pikachu"] * 4
    assert each(parent, begun, "deck_size") == [4, 4]


def test_the_other_player_may_stay_instead_and_after_a_draw_whoever_started_does(parent):
    won, drawn = win(parent, parent.load(record()), 0), parent.load(record(FINISH, first=1))
    (gran,) = family(parent, "Gran")
    for game, fields in ((won, {"seat": 0}), (drawn, {})):
        begun = go_on(parent, game, "next", person=gran, **fields)
        assert each(parent, begun, "name") == ["Gran", "Dad"]


def test_taking_the_first_face_each_time_gives_everyone_a_turn(parent):
    game, challengers = parent.load(record()), []
    family(parent, *"ABCDEF")
    for _ in range(8):
        name = faces(parent, win(parent, game, 0))[0].split()[0]
        game = go_on(parent, game, "next", person=id_of(parent, name))
        challengers.append(name)
    assert sorted(challengers[:6]) == [*"ABCDEF"]
    assert challengers[6:] == ["Dad", challengers[0]]


def test_two_people_get_no_row(parent):
    assert faces(parent, parent.load(record(FINISH))) == []


def test_a_guest_follows_along_but_neither_sees_nor_seats_the_family(parent, stranger):
    game, (gran,) = parent.load(record(FINISH)), family(parent, "Grandmother")
    stranger.join(game, parent)
    for path in (game, f"{game}/next", f"{game}/next?row", f"{game}/menu"):
        assert "Grandmother" not in stranger.get(path).text
    assert stranger.submit(f"{game}/next", {"person": gran}, headers=FETCH).status_code == 403
    assert go_on(parent, game, "next", person=gran) == leads_to(stranger, game)


def test_a_phone_that_took_a_side_plays_both_once_the_people_change(parent):
    game, (gran,) = parent.load(record(FINISH)), family(parent, "Gran")
    parent.submit(f"{game}/device", {"choose": "sit:each|near:0"})
    assert 'data-only=""' in parent.get(go_on(parent, game, "next", person=gran)).text


def test_the_first_of_two_phones_chooses_and_the_second_is_told(parent):
    game, (gran, leo) = parent.load(record(FINISH)), family(parent, "Gran", "Leo")
    begun = go_on(parent, game, "next", person=gran)
    late = parent.submit(f"{game}/next", {"person": leo, "rematch": ""}, headers=FETCH).json()
    assert (begun in late["board"], "chose the next game first" in late["notice"]) == (True, True)
    assert [player["name"] for player in next_game(parent)["players"]] == ["Mia", "Gran"]


def test_a_screen_that_knows_of_an_unplayed_rematch_passes_it_over(parent):
    game, (gran,) = parent.load(record(FINISH)), family(parent, "Gran")
    go_on(parent, game, "rematch")
    known = re.search(r'name="rematch" value="([^"]*)', board(parent, game))[1]
    begun = go_on(parent, game, "next", person=gran, rematch=known)
    assert each(parent, begun, "name") == ["Mia", "Gran"]


def test_rematch_in_an_old_game_is_between_its_own_two_players(parent):
    game, (gran,) = parent.load(record(FINISH)), family(parent, "Gran")
    win(parent, go_on(parent, game, "next", person=gran), 0)
    assert each(parent, go_on(parent, game, "rematch"), "name") == ["Mia", "Dad"]


def test_nobody_is_seated_who_is_gone_or_seated_already_or_after_an_undo(parent):
    game, (gran, leo) = parent.load(record(FINISH)), family(parent, "Gran", "Leo")
    parent.submit(f"{page_of(parent, 'Gran')}/remove")
    for person in (gran, id_of(parent, "Mia"), "", "x"):
        response = parent.submit(f"{game}/next", {"person": person}, headers=FETCH)
        assert (response.status_code, "no longer here" in text_of(response)) == (422, True)
    parent.play(game, UNDO)
    assert parent.submit(f"{game}/next", {"person": leo}, headers=FETCH).status_code == 409
    assert leads_to(parent, game) is None


@pytest.mark.parametrize("route", ["rematch", "kind-rematch"])
def test_someone_who_was_removed_plays_no_rematch_until_they_are_put_back(parent, route):
    game = [win(parent, parent.load(record(miss)), 1) for miss in (1, 2)][-1]
    parent.submit(f"{page_of(parent, 'Mia')}/remove")
    assert "Again, with" not in parent.get(game).text
    refusal = parent.submit(f"{game}/{route}", headers=FETCH)
    assert (refusal.status_code, "Mia was removed" in refusal.json()["notice"]) == (409, True)
    assert "/g/" not in parent.get("/games?unfinished").text
    put_back(parent, 0)
    assert each(parent, go_on(parent, game, route), "name") == ["Mia", "Dad"]


def test_nor_do_they_play_an_official_one(parent):
    game = playing.lost_by_mia(parent, 0)
    parent.submit(f"{page_of(parent, 'Dad')}/remove")
    assert parent.submit(f"{game}/rematch", headers=FETCH).status_code == 409


def test_a_new_face_takes_the_seat_of_a_winner_who_was_removed(parent):
    game, (gran,) = win(parent, parent.load(record()), 0), family(parent, "Gran")
    parent.submit(f"{page_of(parent, 'Mia')}/remove")
    assert re.findall(r"(\w+) stays on", text_of(parent.get(f"{game}/next"))) == ["Dad"]
    assert each(parent, go_on(parent, game, "next", person=gran), "name") == ["Gran", "Dad"]
