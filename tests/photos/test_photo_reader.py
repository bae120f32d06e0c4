"""The child process that reads photos behind the server."""

import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from companion.catalogue.errors import BadPhoto
from companion.server import photo_reader as reading
from tests.catalogue import household
from tests.photos.drawn_photos import PIKACHU, SQUIRTLE, photo
from tests.photos.steps import keep, photograph
from tests.programs import require_photos
from tests.serving import wait_for

service, catalogue = household.service, household.catalogue
server_environment = household.server_environment

PATIENCE = 100


def children(parent=None):
    return [
        each
        for each in psutil.Process(parent).children()
        if each.status() != psutil.STATUS_ZOMBIE and "reader.engine" in " ".join(each.cmdline())
    ]


def ids(future):
    return [each.candidates[0] for each in future.result(PATIENCE).detected_cards]


@pytest.fixture
def reader(catalogue):
    require_photos()
    with closing(reading.PhotoReader(catalogue.parent)) as opened:
        yield opened
    assert children() == []


@pytest.mark.slow
def test_one_child_reads_photo_after_photo_and_reports_progress(reader):
    steps = []
    assert ids(reader.read(photo([PIKACHU, SQUIRTLE]), steps.append)) == ["base1-58", "base1-63"]
    assert len(steps) > 1
    assert steps == sorted(steps)
    (child,) = children()
    assert sys.platform == "win32" or child.nice() > psutil.Process().nice()

    whole = photo([PIKACHU])
    with pytest.raises(BadPhoto, match="damaged"):
        reader.read(whole[: len(whole) // 2], steps.append).result(PATIENCE)
    assert ids(reader.read(whole, steps.append)) == ["base1-58"]
    assert children() == [child]


@pytest.mark.slow
def test_a_child_that_dies_fails_only_its_own_photo(reader):
    with pytest.raises(BadPhoto, match="Try again"):
        reader.read(photo([PIKACHU]), lambda _: [c.kill() for c in children()]).result(PATIENCE)
    assert ids(reader.read(photo([SQUIRTLE]), lambda _: None)) == ["base1-63"]


@pytest.mark.slow
def test_a_file_that_is_no_picture_starts_no_child_and_a_crowd_is_turned_away(reader):
    with pytest.raises(BadPhoto):
        reader.read(b"2 Pikachu", lambda _: None)
    assert children() == []
    reader.wake()
    children()[0].suspend()
    waiting = [reader.read(photo([]), lambda _: None) for _ in range(reading.MOST_WAITING)]
    with pytest.raises(BadPhoto, match="still being read"):
        reader.read(photo([]), lambda _: None)
    reader.close()
    assert all(isinstance(each.exception(PATIENCE), BadPhoto) for each in waiting)


@pytest.mark.slow
def test_an_idle_child_gives_its_memory_back(catalogue):
    require_photos()
    with closing(reading.PhotoReader(catalogue.parent, idle_seconds=0.1)) as reader:
        assert ids(reader.read(photo([PIKACHU]), lambda _: None)) == ["base1-58"]
        wait_for(lambda: not children())


@pytest.mark.slow
def test_a_start_and_the_deck_pages_load_nothing_of_the_extra(tmp_path):
    program = f"""
import sys
from pathlib import Path
from companion.server.network import ServerLocation
from companion.server.laptop import Laptop
laptop = Laptop.open(Path({str(tmp_path / "data")!r}), ServerLocation("127.0.0.1", 2020))
client = laptop.create_app().test_client()
client.get("/?key=" + laptop.keys.household)
assert "Take a photo" in client.get("/decks").text
print(sorted({{"numpy", "cv2", "onnxruntime", "rapidocr", "pillow_heif"}} & sys.modules.keys()))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


def test_a_large_photo_passes_through_the_server_and_its_child_dies_with_it(server, served_parent):
    require_photos()
    assert children(server.process.pid) == []
    batch = photograph(served_parent, photo([PIKACHU]) + bytes(20_000_000))
    wait_for(lambda: not served_parent.get(f"{batch}/progress").json()["running"], PATIENCE)
    assert "1 of 20" in served_parent.get(keep(served_parent, batch)).text
    (child,) = children(server.process.pid)
    server.kill()
    wait_for(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)
