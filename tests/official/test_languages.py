"""Official games in each language, through the routes that a phone uses."""

import html
import json
import re

import pytest
from msgspec.structs import replace

from companion.rules import records
from companion.rules.official import OFFICIAL, moves
from companion.rules.official.editions import EDITIONS
from companion.rules.text import as_json
from tests.official.playing import PASS, PLAIN, START, Screen, Table, charged, given
from tests.rules.official.test_any_game import random_game
from tests.visitor import text_of

CODES = ("fr", "de", "es")
# A blank that was left, or words that only an English sentence of this game has.
UNFINISHED = re.compile(r"\{\w+\}|Phrase\(|\b(?:the|is|Energy|Bench|HP|prizes?|damage|Weakness)\b")
SEEDS = {"1999": 9, "2003": 9, "2003-2on2": 4, "2025": 9}  # short games of many kinds of move
QUICK = {("fr", "1999"), ("de", "2025"), ("es", "2003-2on2")}


def speak(parent, code):
    parent.submit("/language", {"language": code})


def words_of(response):
    """What a screen shows, reads out and says."""
    page = response.text
    if "json" in response.headers["content-type"]:
        page = " ".join(each for each in response.json().values() if isinstance(each, str))
    spoken = re.findall(r'(?:aria-label|data-say|placeholder)="([^"]*)"', page)
    page = re.sub(r'(?s)<(script|style)\b.*?</\1>|<p class="effect".*?</p>', " ", page)
    text = " ".join([re.sub(r"<[^>]*>", " ", page), *spoken])
    return re.sub(r"[ \n]+", " ", html.unescape(text))


def assert_worded(response, statuses=(200,)):
    assert response.status_code in statuses
    assert not UNFINISHED.findall(words_of(response)), words_of(response)


@pytest.mark.parametrize(
    ("code", "edition"),
    [
        pytest.param(code, edition, marks=[] if (code, edition) in QUICK else pytest.mark.release)
        for code in CODES
        for edition in EDITIONS
    ],
)
def test_a_game_of_many_kinds_of_move_is_told_in_the_language(parent, code, edition):
    played, states, _ = random_game(edition, SEEDS[edition])
    opening = records.write(records.Record(OFFICIAL, states[0].settings, []))
    game, seen = Table(parent, parent.load(json.loads(opening))), set()
    speak(parent, code)
    for move in played:
        move = replace(move, real=True) if isinstance(move, moves.Flip) else move
        if move.overrule:
            assert_worded(game.post("", move=as_json(replace(move, overrule=False))), (409, 422))
        board = game.post("", move=as_json(move))
        assert_worded(board)
        for link in Screen(board).links:
            if (sheet := link.partition("/official/")[2][2:]) not in seen:
                seen.add(sheet)
                assert_worded(game.open(link), (200, 409))
    assert "data-over" in board.json()["board"]
    for sheet in ("log", "graveyards"):
        assert_worded(game.open(sheet))


@pytest.mark.parametrize("code", CODES)
def test_the_rules_and_a_deck_check_are_in_the_language(parent, with_cards, code):
    speak(parent, code)
    for edition in EDITIONS:
        assert_worded(parent.get(f"/official/rules?edition={edition}"))
    checked = parent.submit("/official/check", {"edition": "1999", "text": "5 Pikachu"})
    assert_worded(checked)
    assert "Pikachu" in text_of(checked)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("fr", "Chez Dad, Vulpix subit 20 fois 2 Faiblesse = 40 dégâts. Il est Empoisonné."),
        ("de", "Vulpix von Dad nimmt 20 mal 2 Schwäche = 40 Schaden. Es ist vergiftet."),
        ("es", "Vulpix de Dad recibe 20 por 2 Debilidad = 40 de daño. Está Envenenado."),
    ],
)
def test_a_blow_on_a_weakness_is_said_in_words(parent, table, code, said):
    game = table(START)
    speak(parent, code)
    blow = game.post("", move=json.dumps({"do": "attack", "damage": 20, "inflicts": ["poisoned"]}))
    assert said in words_of(blow)


def test_a_coin_is_called_once(parent, table):
    game = table(START, *given(1, "asleep"), PASS, {"do": "flip", "heads": False})
    speak(parent, "es")
    words = words_of(game.open())
    assert "¡Cruz! Vulpix de Dad sigue durmiendo." in words
    assert "¡Cruz! ¡Cruz!" not in words


def test_a_record_keeps_its_english_keys_in_any_language(parent, under_way):
    game = under_way(*charged(0, "Water"), mia=[{"hp": 60}, PLAIN])
    speak(parent, "de")
    told = game.tap("official/0/pokemon/active1", once="vstar")
    assert "Das Pokémon von Mia setzt seine VSTAR-Power ein." in text_of(told)
    assert game.last_move["name"] == "its VSTAR Power"
    game.tap("official/0/pokemon/active1", do="remove_energy")
    assert game.last_move["energy"] == "Water"
