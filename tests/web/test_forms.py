import html
import re

import pytest

from companion.web.fields import read_number
from tests.d20_records import TAP, record
from tests.people.pages import form_on, seat
from tests.visitor import FETCH, text_of

OPTIONS = {"cards": "20", "far-left_out": "2", "retreat_limit": "3"}
CARD = {"version": "0", "name": "Pikachu", "hp": "40", "attacks-0-damage": "10"}


def problem_beside(field, page):
    return html.unescape(re.search(rf'id="{field}-problem">([^<]*)', page)[1])


@pytest.mark.parametrize(
    "typed", ["60", " 60 ", "60 HP", "hp60", "60+", "60×", "60＋", "６０", "060"]
)
def test_numbers_are_read_as_people_mean_them(typed):
    assert read_number(typed) == 60


@pytest.mark.parametrize("typed", ["", "abc", "-5", "6 0", "1.5", "6o", "9" * 5000], ids=len)
def test_other_things_are_not_guessed_at(typed):
    assert read_number(typed) is None


def test_options_start_the_game_and_are_remembered(parent):
    written = parent.record(form_on(parent, "/options").send(OPTIONS).headers["location"])
    assert (written["retreat_limit"], written["players"][1]["deck_size"]) == (3, 18)
    assert "20 v 18 cards · about 25 min 3 retreats each" in text_of(parent.get("/"))
    assert parent.record(parent.start()) == written
    assert form_on(parent, "/options").fields.items() >= OPTIONS.items()


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("cards", "61", "1 to 60"),
        ("cards", "abc", "1 to 60"),
        ("far-left_out", "20", "0 to 19"),
        ("far-left_out", "-2", "0 to 59"),
        ("retreat_limit", "-1", "0 to 99"),
    ],
    ids=lambda value: value[:14],
)
def test_a_bad_option_gets_a_message_and_keeps_what_was_typed(parent, field, typed, message):
    response = form_on(parent, "/options").send(OPTIONS | {field: typed})
    assert response.status_code == 422
    assert message in problem_beside(field, response.text)
    assert f'value="{typed.strip()}"' in response.text
    assert "/g/" not in parent.get("/games?unfinished").text


def test_only_one_player_can_leave_cards_out(parent):
    assert "Only one" in form_on(parent, "/options").send(OPTIONS | {"near-left_out": 1}).text


@pytest.mark.parametrize("name", ["Zoë 🦊", "<b>Bo</b>", "\"';--{{7*7}}"])
def test_names_stay_text_everywhere(parent, name):
    seat(parent, 1, name)
    game = parent.start()
    form_on(parent, f"{game}/card/1").send(CARD, name=name)
    parent.play(game, 20, 20, {"do": "finish"})
    sheets = ("", "/log", "/device", "/graveyards", "/finish", "/fix")
    for path in (
        "/",
        "/options",
        "/people/2",
        "/scoreboard",
        "/games",
        *(game + sheet for sheet in sheets),
    ):
        page = parent.get(path)
        assert name in text_of(page), path
        assert "<b>Bo" not in page.text


def test_a_card_typed_by_hand_is_read_kindly(parent):
    game = parent.start()
    typed = CARD | {"hp": " 60 HP ", "attacks-1-title": "Jolt", "attacks-1-damage": "30+"}
    assert form_on(parent, f"{game}/card/1").send(typed).status_code == 303
    card = parent.record(game)["moves"][0]["card"]
    assert (card["hp"], card["attacks"][1]) == (60, {"name": "Jolt", "damage": "30+"})


@pytest.mark.parametrize(
    ("field", "typed"), [("hp", "abc"), ("hp", "0"), ("name", ""), ("attacks-0-damage", "lots")]
)
def test_a_bad_card_gets_a_message_and_changes_nothing(parent, field, typed):
    game = parent.start()
    fields = form_on(parent, f"{game}/card/0").fields | CARD | {field: typed}
    sheet = parent.submit(f"{game}/card/0", fields, headers=FETCH).json()["sheet"]
    assert problem_beside(field, sheet).startswith("Type ")
    assert f'value="{typed}"' in sheet
    assert parent.version(game) == 0


def test_a_card_typed_while_the_game_moved_on_is_kept_for_a_second_tap(parent):
    game = parent.load(record(*TAP))
    response = form_on(parent, f"{game}/card/0").send(CARD)
    assert (response.status_code, parent.version(game)) == (409, 3)
    assert 'value="Pikachu"' in response.text
    assert 'name="version" value="3"' in response.text


def test_a_device_remembers_its_die_and_keeps_its_side_for_one_series(parent):
    game, other_game = parent.start(), parent.start()
    for change in ("die:real", "sit:each|near:1", "die:bogus|sound:off|<b>:x", "die:real"):
        parent.submit(f"{game}/device", {"choose": change})
    parent.play(game, {"do": "finish"})
    rematch = parent.submit(f"{game}/rematch").headers["location"]
    assert 'data-only="1"' in parent.get(rematch).text
    elsewhere = parent.get(other_game).text
    assert all(f"data-{each}" in elsewhere for each in ('only=""', 'die="real"', 'sound="off"'))


def test_the_dice_roller_works_without_a_script(parent):
    page = parent.get("/dice?roll&kind=mighty&last=14&last=junk").text
    assert len(re.findall(r'name="last" value="\d+"', page)) == 2
    assert '<li class="miss">14<' in page
    assert re.search(r">(Heads|Tails)<", parent.get("/dice?flip").text)
