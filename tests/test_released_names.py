"""Each Python name that a release's tests, benchmarks or scripts used must stay."""

from pathlib import Path
from pkgutil import resolve_name

from companion.games import Games
from companion.web.services import Services
from tests.visitor import text_of

# A module or class to a line, and then its names.
LISTS = Path(__file__).parent.glob("fixtures/released-names*.txt")
RELEASED = [line for each in LISTS for line in each.read_text().splitlines()]


def test_every_released_name_can_be_imported():
    names = [f"{home}.{name}" for home, *held in map(str.split, RELEASED) for name in held]
    assert len(names) > 100
    assert [name for name in names if resolve_name(name) is None] == []


def test_games_still_renames_a_player(parent, services):
    game = parent.start()
    Games.rename_player(services.games, 1, "Mia")
    assert "Mia starts" in text_of(parent.get(game))


def test_services_still_takes_its_parts_in_order(services):
    order = "database games keys reach catalogue pictures downloader estimator"
    assert Services(*(getattr(services, part) for part in order.split())) == services
