import json

import pytest

from companion.photos import reader
from tests.catalogue.test_commands import run
from tests.photos import drawn_photos
from tests.photos.drawn_photos import PIKACHU, photo
from tests.programs import require_photos


@pytest.fixture
def table(tmp_path):
    require_photos()
    path = tmp_path / "our table é.jpg"
    path.write_bytes(photo([PIKACHU, drawn_photos.POTION, PIKACHU, drawn_photos.HOME_MADE]))
    return path


@pytest.mark.slow
def test_each_photo_gets_one_line_and_a_bad_one_spoils_no_other(data_dir, table, tmp_path):
    (notes := tmp_path / "notes.jpg").write_text("2 Pikachu")
    result = run(data_dir, "cards", "read", "--json", notes, tmp_path / "gone.jpg", table)
    not_a_picture, missing, read = map(json.loads, result.stdout.splitlines())
    assert read == {
        "cards": [{"id": "base1-58", "name": "Pikachu", "count": 2, "sure": True}],
        "unknown": [{"name": "Sockmonster", "hp": 150, "damage": [20, 90]}],
        "set_aside": [{"name": "Potion", "category": "Trainer", "count": 1}],
    }
    assert not_a_picture["cards"] == missing["cards"] == []
    assert "not a picture" in not_a_picture["error"]
    assert "gone.jpg: That file cannot be opened" in result.stderr
    assert result.exit_code == 1


@pytest.mark.slow
def test_without_json_it_says_what_it_saw_or_how_to_take_a_better_photo(data_dir, table, tmp_path):
    (empty := tmp_path / "empty.png").write_bytes(photo([], format="PNG"))
    result = run(data_dir, "cards", "read", table, empty)
    assert result.exit_code == 0
    assert result.stdout.count("Thunder Jolt") == 2
    assert "Set aside: Potion" in result.stdout
    assert "Not in the catalogue: Sockmonster, 150 HP" in result.stdout
    assert str(reader.NO_CARD) in result.stdout


@pytest.mark.slow
def test_without_the_catalogue_it_says_how_to_get_it(table, tmp_path):
    result = run(tmp_path / "new", "cards", "read", table)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "companion cards update" in result.stderr


def test_without_the_extra_it_says_how_to_get_it(data_dir, monkeypatch):
    monkeypatch.setattr("companion.server.photo_extra.why_off", lambda: "It is an extra.")
    result = run(data_dir, "cards", "read", "table.jpg")
    assert result.exit_code == 1
    assert "It is an extra." in result.stderr
