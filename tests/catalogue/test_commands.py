import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from companion.catalogue.download import download
from companion.cli import main
from tests.catalogue.service import answering, card, pokemon


def run(data_dir, *arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--data-dir", str(data_dir)])


def test_update_then_search(service, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_CARD_SOURCE", service.source)
    assert "15 Pokémon" in run(tmp_path, "cards", "update").stdout
    assert json.loads(run(tmp_path, "cards", "search", "pikachu 58/102", "--json").stdout) == [
        {"id": "base1-58", "name": "Pikachu", "hp": 40, "kind": "two", "small": 10, "big": 30}
    ]
    assert "Fire Spin 100" in run(tmp_path, "cards", "search", "charzard").stdout


def test_a_failed_update_says_so_plainly(service, tmp_path):
    service.fault = answering(403)
    result = run(tmp_path, "cards", "update", "--source", service.source)
    assert result.exit_code == 1
    assert "Nothing was changed" in result.stderr


def test_a_deck_check(data_dir, tmp_path):
    file = tmp_path / "deck.txt"
    file.write_text("2x pikachu\nCharizard 4/102\n2 Potion\n1 Teddy\n")
    assert json.loads(run(data_dir, "decks", "check", file, "--json").stdout) == {
        "cards": [
            {"id": "base1-4", "name": "Charizard", "count": 1},
            {"id": "swshp-SWSH020", "name": "Pikachu", "count": 2},
        ],
        "skipped": ["2 Potion"],
        "unknown": ["1 Teddy"],
        "ambiguous": [{"line": "2x pikachu", "candidates": ["swshp-SWSH020", "base1-58"]}],
    }
    assert "Not understood\n  1 Teddy" in run(data_dir, "decks", "check", file).stdout


@pytest.mark.parametrize(
    ("text", "is_legal"),
    [
        ("4 Ralts\n56 Psychic Energy (Base Set 101)", True),
        ("4 Ralts\n55 Psychic Energy", False),
        (
            "4 Ralts\n4 Professor's Research SVI 189\n1 Recherches SVI 190\n51 Fire Energy",
            False,
        ),
        ("4 Kingdra ex\n56 Water Energy", False),
        ("4 Snorlax\n56 Water Energy", True),
    ],
)
def test_a_deck_check_by_an_edition(service, tmp_path, text, is_legal):
    service.cards += [
        card("sv01-190", "Professor's Research (Professor Turo)"),
        pokemon("ex1-92", "Kingdra ex", 150, "Water", {"Pump": "50"}, evolveFrom="Seadra"),
        pokemon("ex1-11", "Snorlax", 90, "Colorless", {"Slam": "30"}, evolveFrom="Munchlax"),
    ]
    download(tmp_path, service.source)
    (file := tmp_path / "deck.txt").write_text(text)
    command = "decks", "check", file, "--edition", "2003"
    assert json.loads(run(tmp_path, *command, "--json").stdout)["legal"] is is_legal
    assert ("Not legal by the 2003 rules" in run(tmp_path, *command).stdout) is not is_legal


@pytest.mark.parametrize(
    ("lines", "is_legal"),
    [
        ("4 Ralts\n56 Darkness Energy", True),
        ("4 Ralts\n56 Darkness Energy RS 93", False),
        ("4 Ralts\n56 Fire Energy\n2 Zzqx", False),
        ("4 Ralts\n54 Fire Energy\nTrainer: 2\n1 Prime Catcher\n1 Unfair Stamp", False),
    ],
)
def test_a_deck_check_by_todays_rules(service, tmp_path, lines, is_legal):
    service.cards.append(card("sv01-250", "Darkness Energy", "Energy"))
    download(tmp_path, service.source)
    (file := tmp_path / "deck.txt").write_text(lines)
    command = "decks", "check", file, "--edition", "2025"
    assert json.loads(run(tmp_path, *command, "--json").stdout)["legal"] is is_legal
    assert "does not judge tournament rotation" in run(tmp_path, *command).stdout


def test_an_unclear_table_is_refused_until_its_columns_are_named(data_dir):
    (file := data_dir / "cards.csv").write_text("58,Pikachu,Base Set\n")
    refused = run(data_dir, "decks", "check", file, "--json")
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "column 1" in refused.stderr
    assert "--columns ?,name,set" in refused.stderr
    told = run(data_dir, "decks", "check", file, "--json", "--columns", "number,name,set")
    assert json.loads(told.stdout)["cards"] == [{"id": "base1-58", "name": "Pikachu", "count": 1}]


@pytest.mark.parametrize("command", [("cards", "search", "mew"), ("decks", "check", __file__)])
def test_without_a_catalogue_the_way_to_get_one_is_named(tmp_path, command):
    result = run(tmp_path, *command, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "companion cards update" in result.stderr


def test_a_missing_file_is_named(data_dir):
    assert "Cannot read" in run(data_dir, "decks", "check", data_dir / "none.txt").stderr


def test_starting_up_loads_neither_httpx_nor_rapidfuzz():
    script = """if True:
        import sys, companion.cli
        from companion.decks import lists, pictures
        from companion.server import downloader, estimator
        assert not {"httpx", "rapidfuzz"} & sys.modules.keys()
    """
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)
