"""What released versions wrote must open whole. Add a folder for a new format; never edit one."""

import json
import shutil
from pathlib import Path

import pytest

from companion.backups import command_line
from companion.db.files import FILE_NAME
from companion.rules import records
from tests.visitor import text_of

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "format-1"
GAMES = json.loads((FORMAT_1 / "expected.json").read_text("utf-8"))


def as_far_as(known, value):
    """The value without the fields that later versions have added."""
    if isinstance(known, dict) and isinstance(value, dict):
        return {key: as_far_as(known[key], value[key]) for key in known if key in value}
    if isinstance(known, list) and isinstance(value, list) and len(known) == len(value):
        return [as_far_as(*pair) for pair in zip(known, value, strict=True)]
    return value


@pytest.fixture(autouse=True, params=["found in place", "restored"])
def _old_database(request, tmp_path):
    (folder := tmp_path / "data").mkdir()
    if request.param == "restored":
        command_line.restore_from(folder, FORMAT_1 / FILE_NAME)
    else:
        shutil.copy(FORMAT_1 / FILE_NAME, folder)


@pytest.mark.parametrize("name", GAMES)
def test_each_game_opens_and_its_record_ends_as_it_did(parent, name):
    game, written = GAMES[name], (FORMAT_1 / f"{name}.json").read_bytes()
    record, state = records.read(written)
    summary = json.loads(json.dumps(record.ruleset.summary(state)))
    assert as_far_as(game["replay"], summary) == game["replay"]
    assert parent.version(game["path"]) == game["version"]
    assert as_far_as(json.loads(written), parent.record(game["path"])) == json.loads(written)


def test_an_undone_roll_and_a_rematch_are_still_known(parent):
    game = GAMES["saved-decks"]["path"]
    parent.play(game, "throw")
    assert parent.record(game)["moves"][-1] == {"do": "roll", "value": 3}
    assert f'data-rematch="{GAMES["rematch"]["path"]}"' in parent.get(GAMES["won"]["path"]).text


def test_players_options_and_decks_are_all_there(parent):
    assert "2 won of 3 0 won in a row 1 killshot against Dad 2–1" in text_of(
        parent.get("/scoreboard")
    )
    players = parent.record(parent.start())["players"]
    assert [player["name"] for player in players] == ["Zoë 🦊", "Dad"]
    assert [card["name"] for card in players[1]["deck"]] == ["Squirtle", "Squirtle", "Flabébé"]
    exported = parent.get("/decks/1/export").text
    for line in ("# Sparks", "2 Pikachu BS 58", "2 Potion", "4 Basic {L} Energy", "what is this"):
        assert line in exported
