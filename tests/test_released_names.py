"""Each Python name that a release's tests, benchmarks or scripts used must stay."""

from pathlib import Path
from pkgutil import resolve_name

import pytest

from companion.games import Games
from companion.rules.official.state import State
from companion.web.presenter import Ending
from companion.web.services import Services
from tests.visitor import text_of

FIXTURES = Path(__file__).parent / "fixtures"


def names_in(lists):
    """A list has a module or class to a line, and then its names."""
    lines = [line for each in FIXTURES.glob(lists) for line in each.read_text().splitlines()]
    return [f"{home}.{name}" for home, *held in map(str.split, lines) for name in held]


def test_every_released_name_can_be_imported():
    names = names_in("released-names*.txt")
    assert len(names) > 100
    assert [name for name in names if resolve_name(name) is None] == []


def test_every_released_name_of_the_photo_reader_can_be_imported():
    pytest.importorskip("cv2", reason="needs the photos extra")
    names = names_in("released-photo-names*.txt")
    assert names
    assert [name for name in names if resolve_name(name) is None] == []


def test_games_still_renames_a_player(parent, services):
    game = parent.start()
    Games.rename_player(services.games, 1, "Mia")
    assert "Mia starts" in text_of(parent.get(game))


def test_services_still_takes_its_parts_in_order(services):
    order = "database games keys reach catalogue pictures downloader estimator"
    assert Services(*(getattr(services, part) for part in order.split())) == services


def test_an_ending_and_an_official_state_still_take_their_parts_in_order():
    assert Ending._fields.index("stars") == 8
    assert State.__struct_fields__.index("news") == 10
