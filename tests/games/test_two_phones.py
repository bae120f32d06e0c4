"""Two phones that tap at the same moment, each on a screen that the other has just outdated."""

import json
import re

import pytest

from tests.catalogue import household
from tests.catalogue.household import SPARKS, counts, paste, saved
from tests.d20_records import FINISH, TWO, UNDO, identify, record
from tests.official import playing
from tests.people.pages import form_on
from tests.visitor import FETCH, text_of, version_in

service, catalogue = household.service, household.catalogue


def game_in(response):
    return re.search(r'data-game="([^"]+)', response.json()["board"])[1]


def undo_on(parent, game):
    fields = form_on(parent, game).fields | {"move": json.dumps(UNDO)}
    return lambda: parent.post(game, data=fields, headers=FETCH)


@pytest.fixture
def won(parent):
    return parent.load(record(20, sizes=(1, 1)))


@pytest.mark.parametrize("had_a_rematch", [False, True])
def test_an_undo_just_after_rematch_keeps_the_win_and_joins_the_rematch(parent, won, had_a_rematch):
    if had_a_rematch:
        parent.submit(f"{won}/rematch")
    undo = undo_on(parent, won)
    rematch = game_in(parent.submit(f"{won}/rematch", headers=FETCH))
    late = undo()
    assert (late.status_code, game_in(late)) == (409, rematch)
    assert "tapped Rematch first" in late.json()["notice"]
    assert "Mia wins" in text_of(parent.get(won))
    assert game_in(parent.submit(f"{won}/rematch", headers=FETCH)) == rematch


def test_a_rematch_just_after_undo_stays_in_the_game(parent, won):
    undo_on(parent, won)()
    late = parent.submit(f"{won}/rematch", headers=FETCH)
    assert (late.status_code, game_in(late)) == (409, won)
    assert "tapped Undo first" in late.json()["notice"]


def test_someone_who_opens_the_old_game_can_still_undo(parent, won):
    parent.submit(f"{won}/rematch")
    assert undo_on(parent, won)().status_code == 200


@pytest.mark.parametrize("moves", [(), (8, TWO)])
def test_both_players_name_their_cards_at_once(parent, moves):
    game = parent.load(record(*moves))
    sheets = [form_on(parent, f"{game}/card/{player}") for player in (0, 1)]
    assert sheets[0].send(name="Sparky", hp=60).status_code == 303
    assert sheets[1].send(card_id="base1-63").status_code == 303
    named = [move["card"]["name"] for move in parent.record(game)["moves"][len(moves) :]]
    assert named == ["Sparky", "Squirtle"]


@pytest.mark.parametrize(
    ("before", "meanwhile"),
    [
        ((), [identify(1, 50)]),  # the same card, on another phone
        ((), [20]),
        ((identify(1, 10), 8), [identify(0, 50, 30, 30)]),  # which knocks the card out
        ((20,), [UNDO]),
        ((20,), [UNDO, identify(0, 50)]),
    ],
)
def test_a_name_is_refused_where_it_might_reach_another_card(parent, before, meanwhile):
    game = parent.load(record(*before))
    sheet = form_on(parent, f"{game}/card/1")
    version = version_in(parent.play(game, *meanwhile).text)
    assert (sheet.send(name="Sparky", hp=60).status_code, parent.version(game)) == (409, version)


def test_only_naming_gets_past_the_version_check(parent):
    game = parent.load(record(identify(0, 50)))
    late = [parent.tap(game, move, 0) for move in ("throw", UNDO, FINISH)]
    early = parent.tap(game, identify(1, 50), 2)
    assert [each.status_code for each in (*late, early)] == [409] * 4


def test_both_players_set_up_an_official_game_at_once(parent):
    game = parent.load(playing.record(mia=(), dad=()))
    sheets = [form_on(parent, f"{game}/official/{player}/place/active1") for player in (0, 1, 1)]
    for sheet in sheets:
        sheet.send(hp=60)
    assert [move["player"] for move in parent.record(game)["moves"]] == [0, 1]


def press(parent, page, label):
    """Tap one of a deck's buttons, on the page as it was drawn."""
    name, value = re.search(
        rf'name="(\w+)"\s+value="([^"]+)"\s+aria-label="{label}"', page.text
    ).groups()
    fields = dict(re.findall(r'type="hidden"[^>]* name="([\w-]+)" value="([^"]*)', page.text))
    return parent.post(page.url.path, data=fields | {name: value}, follow_redirects=True)


@pytest.mark.parametrize(("label", "left"), [("One Pikachu more", 5), ("One Pikachu fewer", 3)])
def test_plus_and_minus_on_an_older_page_change_the_deck_by_one(parent, laptop, label, left):
    deck = paste(parent, "1 Pikachu BS 58")
    older = parent.get(deck)
    for _ in range(3):
        press(parent, parent.get(deck), "One Pikachu more")
    press(parent, older, label)
    assert counts(saved(laptop)[0]) == {"base1-58": left}


def test_two_phones_each_add_a_copy_from_the_search(parent, laptop):
    deck = paste(parent, SPARKS)
    for page in [form_on(parent, deck), form_on(parent, deck)]:
        page.send(card_id="base1-58")
    assert counts(saved(laptop)[0])["base1-58"] == 4


def test_a_last_copy_keeps_its_row_and_can_come_back_later(parent, laptop):
    def rows(page):
        return re.findall(r'aria-label="One (\w+) more"', page.text)

    deck = paste(parent, "1 Sparky | 60 HP | Nip = 10\n1 Pikachu BS 58\n1 Ralts SVI 84")
    whole = saved(laptop)[0]
    for name in ("Pikachu", "Sparky"):
        page = press(parent, parent.get(deck), f"One {name} fewer")
    assert rows(page) == ["Sparky", "Ralts"]  # as on the page that was tapped
    assert counts(saved(laptop)[0]) == {"sv01-084": 1}
    assert "Sparky" not in parent.get(f"{deck}/export").text
    assert rows(parent.get(deck)) == ["Ralts"]
    for name in ("Sparky", "Pikachu"):
        press(parent, parent.get(deck), f"Put back {name}")
    assert saved(laptop) == [whole]


@pytest.mark.parametrize(("second", "status", "left"), [(1, 200, (19, 19)), (0, 409, (19, 20))])
def test_each_player_may_lose_a_card_at_once_but_one_card_is_lost_once(
    parent, laptop, second, status, left
):
    game = parent.start("score")
    for seat in (0, second):
        fields = {"version": 0, "move": json.dumps({"do": "knock_out", "player": seat})}
        reply = parent.submit(game, fields, headers=FETCH)
    assert reply.status_code == status
    assert laptop.games.get(game.removeprefix("/g/")).state.cards_left == left
