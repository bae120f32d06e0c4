"""The official table and its sheets."""

import random
import re
from typing import get_args

import pytest

from companion.official import wording
from companion.rules.official import moves
from companion.rules.official.editions import EDITIONS
from companion.rules.official.energy import Energy
from companion.rules.official.pokemon import Condition
from tests.official.playing import (
    PASS,
    PLAIN,
    SQUIRTLE,
    START,
    VULPIX,
    WARTORTLE,
    Screen,
    Table,
    charged,
    given,
    record,
)
from tests.sweeps import sampled
from tests.visitor import text_of


def test_the_set_up_is_guided_to_the_first_turn(table):
    game = table(mia=(), dad=(), first=None, prizes=3, edition="1999")
    assert "Shuffle, cut and draw 7" in text_of(game.open())
    assert "Dad draws 2 extra cards" in text_of(game.tap("official/0/mulligan", draws=2))
    placed = game.post("official/0/place/active1", just_hp=60)
    assert "Dad, put down a Basic Pokémon too" in text_of(placed)
    assert "Lay out 3 prizes each" in text_of(game.post("official/1/place/active1", hp="50 HP"))
    assert "Heads for Mia, tails for Dad" in text_of(game.tap("", do="start"))
    assert "Dad, your turn: draw a card" in text_of(game.tap("", do="flip", heads=False))


def test_a_typed_card_carries_what_the_sums_need(table):
    game = table(START)
    typed = {"name": "Sparky", "hp": "60", "type": "Lightning", "weakness": "Fighting"}
    typed |= {"retreat": "2", "prizes": "2", "attacks-0-title": "Nip", "attacks-0-damage": "20"}
    game.post("official/0/place/bench2", **typed)
    assert game.last_move["card"] == {
        "name": "Sparky",
        "hp": 60,
        "types": ["Lightning"],
        "weakness": ["Fighting"],
        "retreat": 2,
        "prizes": 2,
        "attacks": [{"name": "Nip", "damage": 20}],
    }


def test_a_corrected_card_keeps_its_attacks(table):
    game = table(START)
    assert 'value="Squirtle"' in game.open("official/0/correct/active1").json()["sheet"]
    game.post("official/0/correct/active1", name="Squirtle", hp="50", type="Water", retreat="1")
    assert game.last_move["card"] == SQUIRTLE | {"hp": 50}


def test_a_saved_deck_offers_basics_to_bench_and_evolutions_that_fit(table):
    game = table(START, PASS, PASS, mia=(PLAIN, SQUIRTLE), deck=[VULPIX, WARTORTLE])
    offered = text_of(game.open("official/0/place/bench2"))
    assert "Vulpix" in offered
    assert "Wartortle" not in offered
    evolved = game.tap("official/0/evolve", card=WARTORTLE)
    assert "Mia’s Squirtle evolves into Wartortle" in text_of(evolved)


def test_a_plain_attack_shows_its_working_and_takes_one_more_tap(table):
    game = table(START)
    sheet = text_of(game.open("official/0/attacks"))
    assert "20 ×2 Weakness = 40 Vulpix will have 10 HP left" in sheet
    assert "Needs 1 more Energy" in sheet
    board = game.tap("official/0/attacks", name="Splash")
    assert "Dad’s Vulpix takes 20 ×2 Weakness = 40 damage" in text_of(board)
    assert "20 times 2 Weakness" in board.json()["board"]


def test_sheets_warn_of_the_confusion_coin_and_promise_no_sum_that_text_decides(table):
    game = table(START, *given(0, "confused"), edition="1999")
    attacks = text_of(game.open("official/0/attacks"))
    assert "On tails the attacker hurts itself instead." in attacks
    assert "Fizz Work it out" in attacks
    assert "the Energy is gone" in text_of(game.open("official/0/retreat"))


def test_the_working_names_every_step(table):
    umbreon = {"name": "Umbreon", "hp": 70, "types": ["Darkness"]}
    ghost = {"hp": 100, "weakness": ["Darkness"]}
    game = table(START, *charged(0, "Darkness"), mia=[umbreon], dad=[ghost])
    before = game.version
    preview = game.post("official/0/attack", damage="30", targets="active1", preview="")
    assert "30 + 10 Darkness, ×2 Weakness = 80" in text_of(preview)
    assert game.version == before


def test_without_energy_tracking_nothing_asks_about_energy(table):
    game = table(START, track_energy=False)
    assert "Energy" not in text_of(game.open()) + text_of(game.open("official/0/attacks"))
    assert game.post("official/0/retreat", to="bench1").status_code == 200


def test_the_full_attack_form(table):
    game = table(START, *charged(0, "Fire", "Water"), edition="2003-2on2", dad=[PLAIN] * 3)
    fields = {"damage": "30", "targets": ["active1", "active2"], "poison": "20", "recoil": "10"}
    fields |= {"inflicts": "poisoned", "self_inflicts": "confused", "discard": "1", "heal": "10"}
    fields |= {"far-bench1": "20", "ignore_weakness": "y"}
    game.post("official/0/attack?attacker=active1&attack=1", **fields)
    assert game.last_move == {
        "do": "attack",
        "name": "Fizz",
        "damage": 30,
        "attacker": "active1",
        "targets": ["active1", "active2"],
        "inflicts": ["poisoned"],
        "self_inflicts": ["confused"],
        "poison": 20,
        "recoil": 10,
        "heal": 10,
        "discard": ["Water"],
        "bench": [{"player": 1, "slot": "bench1", "damage": 20}],
        "ignore_weakness": True,
    }


def test_the_walk_between_turns_is_told_coin_by_coin(table):
    game = table(START, *given(1, "poisoned", "burned", "asleep"))
    board = text_of(game.tap("", do="end_turn"))
    assert "takes 10 damage from Poison" in board
    assert "Vulpix is Burned" in board
    board = text_of(game.tap("", do="flip", heads=False))
    assert "takes 20 damage from its Burn" in board
    assert "Vulpix is Asleep" in board
    assert "data-thrown" in game.tap("", do="throw").json()["board"]


def test_a_knockout_leads_to_prizes_promotion_and_the_discard_pile(table):
    game = table(START, {"do": "attack", "damage": 90}, dad=[{"name": "Mew ex", "hp": 90}, PLAIN])
    assert "Mia takes 2 prizes!" in text_of(game.open())
    assert "Go, Chansey!" in text_of(game.tap("", do="promote"))
    assert "Mew ex fell in turn 1, from an attack" in text_of(game.open("graveyards"))
    assert "Dad’s Mew ex takes 90 damage. It is knocked out!" in text_of(game.open("log"))


def test_two_on_two_prompts_for_a_second_active(table):
    game = table(START, edition="2003-2on2", mia=(SQUIRTLE, None, PLAIN))
    assert "Move up a second Active" in text_of(game.open())
    assert "Move up" not in text_of(game.tap("official/0/second", slot="bench1"))


def test_a_retreat_discards_the_energy_that_is_ticked(table):
    game = table(START, *charged(0, "Fire", "Water"))
    assert game.open("official/0/retreat").json()["sheet"].count("checked") == 1
    board = game.post("official/0/retreat", to="bench1", discard="0")
    assert "discards Fire Energy" in text_of(board)


@pytest.mark.parametrize(
    ("before", "sheet", "fields", "rule"),
    [
        ([], "evolve/active1", {"hp": "70"}, "on their first turn"),
        ([PASS, PASS], "evolve/bench1", {"hp": "70", "evolves_from": "Abra"}, "not from Chansey"),
        ([], "retreat", {"to": "bench1"}, "must discard 1 Energy"),
        ([{"do": "trainer", "kind": "stadium"}], "trainer", {"kind": "stadium"}, "one Stadium"),
        (given(0, "asleep"), "attack", {"damage": "10", "targets": "active1"}, "cannot attack"),
        (
            [{"do": "attach", "slot": "active1", "energy": "Water"}],
            "energy",
            {"move": '{"do": "attach", "slot": "bench1", "energy": "Fire"}'},
            "one Energy each turn",
        ),
    ],
)
def test_a_limit_is_named_and_one_tap_overrules_it(table, before, sheet, fields, rule):
    game = table(START, *before)
    version = game.version
    refusal = game.post(f"official/0/{sheet}", **fields)
    assert (refusal.status_code, game.version) == (422, version)
    assert rule in text_of(refusal)
    assert "The card says I can" in text_of(refusal)
    assert "A card sets a rule aside" in text_of(game.press(Screen(refusal).button(overrule=True)))


def test_the_impossible_cannot_be_overruled(table):
    refusal = table(START).post("official/0/pokemon/active1", way="heal", amount="10")
    assert "no damage to heal" in text_of(refusal)
    assert "The card says I can" not in text_of(refusal)


@pytest.mark.parametrize(
    ("sheet", "fields", "problem"),
    [
        ("place/bench2", {"name": "<b>Kept", "hp": "lots"}, "from 1 to 9990"),
        ("place/bench2", {"name": "<b>Kept" * 9, "hp": "10"}, "too long"),
        ("place/bench2", {"name": "<b>Kept", "hp": "10", "type": "Cheese"}, "Choose one of these"),
        ("place/bench2", {"name": "<b>Kept", "hp": "10", "retreat": "9"}, "from 0 to 8"),
        ("place/bench2", {"name": "<b>Kept", "card_id": "nothing"}, "not in the catalogue"),
        ("attack", {"damage": "<b>Kept", "targets": "active1"}, "from 0 to 9990"),
        ("attack", {"damage": "10", "targets": "active1", "far-bench1": "<b>Kept"}, "from 0 to"),
        ("attack", {"damage": "10", "recoil": "<b>Kept"}, "Pick a Pokémon to attack"),
        ("attack", {"damage": "<b>Kept", "targets": "active1", "discard": "7"}, "Choose from"),
        ("trainer", {"name": "<b>Kept", "kind": "hat"}, "Choose one of these"),
        ("pokemon/active1", {"amount": "<b>Kept", "way": "damage"}, "from 1 to 9990"),
        ("piles", {"count": "<b>Kept"}, "from 0 to 60"),
    ],
)
def test_bad_input_is_explained_and_kept_and_changes_nothing(table, sheet, fields, problem):
    game = table(START)
    version = game.version
    response = game.post(f"official/0/{sheet}", **fields)
    assert (response.status_code, game.version) == (422, version)
    assert problem in text_of(response)
    assert "&lt;b&gt;Kept" in response.json()["sheet"]
    assert "<b>Kept" not in response.json()["sheet"]


@pytest.mark.parametrize("sheet", ["attack", "retreat", "trainer", "piles", "energy", "attacks"])
@pytest.mark.parametrize("fields", [{}, {"move": "throw"}, {"move": "["}, {"version": "x"}])
def test_a_post_that_no_sheet_makes_changes_nothing(table, sheet, fields):
    game = table(START)
    version = game.version
    assert game.post(f"official/0/{sheet}", **fields).status_code == 422
    assert game.version == version


@pytest.mark.parametrize("sheet", ["attack", "retreat", "trainer", "piles", "pokemon/active1"])
def test_a_picked_card_stands_in_only_for_a_typed_card(table, sheet):
    game = table(START)
    version = game.version
    assert game.post(f"official/0/{sheet}", card_id="base1-58").status_code == 422
    assert game.version == version


def test_names_stay_text_on_every_screen(table):
    card = SQUIRTLE | {"name": "<b>x", "attacks": [{"name": "<b>x", "effect": "<b>x"}]}
    players = [{"name": "<b>x", "deck": [card]}, {"name": "Dad"}]
    stadium = {"do": "trainer", "kind": "stadium", "name": "<b>x"}
    game = table(START, stadium, mia=[card, card], players=players)
    for sheet in ("", "log", "official/0/attack?attack=0", *Screen(game.open()).links):
        response = game.open(sheet)
        assert response.status_code == 200
        assert "<b>x" not in response.text


def test_a_sheet_left_open_never_plays_for_the_other_player(table):
    game = table(START)
    attack = {"damage": "10", "targets": "active1", "version": game.version}
    game.post("official/0/attack", **attack)
    again = game.post("official/0/attack", **attack)
    assert (again.status_code, again.json()["notice"]) == (409, "It is Dad’s turn now.")
    assert game.version == attack["version"] + 1


@pytest.mark.parametrize(
    ("sheet", "move", "told"),
    [
        ("1/pokemon/bench1", {"do": "damage", "amount": 30}, "Chansey takes 30 damage"),
        ("0/pokemon/active1", {"do": "heal", "amount": 20}, "heals 20"),
        ("1/pokemon/active1", {"do": "add_energy", "energy": "Rainbow"}, "gets Rainbow Energy"),
        ("0/pokemon/active1", {"do": "remove_energy"}, "discards Water Energy"),
        ("1/pokemon/active1", {"condition": "confused"}, "Vulpix is Confused"),
        ("0/pokemon/active1", {"condition": "poisoned", "on": False}, "no longer Poisoned"),
        ("0/pokemon/active1", {"poison": 30}, "Poisoned, for 30 a turn"),
        ("1/pokemon/bench1", {"do": "switch"}, "Vulpix goes to the Bench"),
        ("0/pokemon/bench1", {"do": "take_back"}, "leaves play, for no prize"),
        ("1/piles", {"do": "set_deck", "count": 49}, "49 cards in the deck, not 47"),
        ("1/piles", {"do": "set_prizes", "count": 1}, "1 prize, not 6"),
        ("0/trainer", {"do": "draw", "count": 7}, "Mia draws 7 cards"),
        ("0/trainer", {"do": "power", "slot": "bench1"}, "Chansey uses its Power"),
        ("0/trainer", {"do": "call_coin"}, "A card calls for a coin"),
        ("0/energy", {"slot": "active1", "energy": "Water"}, "Squirtle gets Water Energy"),
    ],
)
def test_one_tap_moves_are_logged_and_can_be_undone(table, sheet, move, told):
    hurt = {"do": "damage", "player": 0, "slot": "active1", "amount": 20}
    game = table(START, hurt, *given(0, "poisoned"), *charged(0, "Water"))
    before = game.last_move
    game.tap(f"official/{sheet}", **move)
    assert told in text_of(game.open("log"))
    assert "Took back" in text_of(game.tap("", do="undo"))
    assert game.last_move == before


@pytest.mark.parametrize(
    ("played", "options", "reason"),
    [
        ({"do": "attack", "damage": 30}, {"prizes": 1}, "Mia took the last prize"),
        ({"do": "attack", "damage": 30}, {"dad": [VULPIX]}, "Dad has no Pokémon left"),
        (PASS, {}, "Dad has no card to draw"),
    ],
)
def test_the_winner_screen_says_how(table, played, options, reason):
    game = table(START, {"do": "set_deck", "player": 1, "count": 0}, played, **options)
    assert f"Mia wins! {reason}" in text_of(game.open())


def test_a_tie_leads_to_sudden_death_in_one_tap(table):
    game = table(START, {"do": "attack", "damage": 30, "recoil": 40}, prizes=1)
    assert "It’s a tie!" in text_of(game.open())
    board = text_of(game.post("rematch"))
    assert "Sudden Death!" in board
    assert "1 prize" in board


def test_home_calls_an_edition_what_the_start_page_does(table, parent):
    table(START, edition="2003-2on2")
    assert "Official 2-on-2" in text_of(parent.get("/"))


def test_it_all_works_without_javascript(table, parent):
    game = table(START)
    page = parent.get(game.address("official/0/attack"))
    assert "Work it out again" in text_of(page)
    fields = {"version": game.version, "damage": "10", "targets": "active1"}
    assert "= 20" in text_of(parent.submit(page.url.path, fields | {"preview": ""}))
    assert "Dad, your turn" in text_of(parent.submit(page.url.path, fields, follow_redirects=True))
    assert "It is Dad’s turn now" in text_of(parent.get(page.url.path, follow_redirects=True))


def test_a_guest_can_use_the_sheets_but_not_start_a_game(table, parent, stranger):
    path = table(START).path
    guest = Table(stranger.join(path, parent), path)
    assert guest.tap("official/0/attacks", name="Splash").status_code == 200
    assert {stranger.get(path).status_code for path in ("/official", "/official/check")} == {403}


def test_a_d20_game_has_none_of_it(parent):
    game = parent.start()
    assert "official" not in parent.get(game).text
    assert parent.get(f"{game}/official/0/piles").status_code == 404


def test_every_move_has_an_undo_hint():
    assert set(wording.UNDO_HINTS) == set(get_args(moves.AnyMove))


def way_forward(game, board):
    for button in board.buttons:
        if button.move["do"] in ("start", "throw", "promote", "end_turn"):
            return button
    empty = next(link for link in board.links if link.endswith("/place/active1"))
    return Screen(game.open(empty)).button(do="place")


def wander(game, screen, rng):
    """A button found by following links at random, each of which must lead somewhere."""
    for _ in range(3):
        links = [link for link in screen.links if "/official/" in link]
        if not links or (screen.buttons and screen.buttons[0].action and rng.random() < 0.8):
            break
        response = game.open(rng.choice(links))
        assert response.status_code in (200, 409)
        screen = Screen(response)
    return rng.choice(screen.buttons) if screen.buttons else None


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("seed", sampled(range(3), 0))
def test_random_taps_always_leave_a_way_forward(table, monkeypatch, edition, seed):
    rng = random.Random(f"{edition} {seed}")
    monkeypatch.setattr("companion.games.play.throw", rng.choice)
    cards = [SQUIRTLE, VULPIX, PLAIN, SQUIRTLE]
    first = seed % 2 if EDITIONS[edition].coin_comes_first else None  # the cards are down already
    game = table(edition=edition, first=first, mia=cards, dad=cards, deck=[WARTORTLE])
    for _ in range(600):
        response = game.open()
        if "data-over" in response.json()["board"]:
            break
        board = Screen(response)
        forward = way_forward(game, board)
        button = (rng.random() < 0.7 and wander(game, board, rng)) or forward
        reply = game.press(button)
        assert reply.status_code in ((200,) if button is forward else (200, 422))
        if "The card says I can" in reply.text:
            assert game.press(Screen(reply).button(overrule=True)).status_code == 200
    assert "data-over" in game.open().json()["board"]
    assert game.open("log").status_code == 200


def test_every_drawing_that_a_page_uses_is_on_it(parent):
    pages = [
        parent.get(parent.load(record(START, move))).text
        for move in charged(0, *get_args(Energy)) + given(0, *get_args(Condition))
    ]
    game = parent.load(record(START))
    sheet = re.search(r'href="([^"]*0/pokemon/active1)"', parent.get(game).text)[1]
    for page in (*pages, parent.get(sheet).text):
        used = set(re.findall(r'<use href="#([^"]*)"', page))
        assert used - set(re.findall(r' id="([^"]*)"', page)) == set()
    assert {"energy-rainbow", "condition-asleep"} <= used
