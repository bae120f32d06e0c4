"""The child process that reads photos behind the server."""

import subprocess
import sys
from contextlib import closing
from queue import SimpleQueue

import psutil
import pytest

from companion.catalogue.errors import BadPhoto
from companion.photos.reader import Progress, Reading
from companion.photos.reading import Job
from companion.server.photo_reader import MOST_WAITING, LaptopReader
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
        if each.status() != psutil.STATUS_ZOMBIE and "photo_pixels" in " ".join(each.cmdline())
    ]


class Overheard(LaptopReader):
    """Tells the test what it would put in a draft."""

    def __init__(self, laptop, **more):
        super().__init__(laptop.database, laptop.catalogue, **more)
        self.outcomes, self.steps = SimpleQueue(), []
        self.on_progress = self.steps.append

    def hear(self, database, job, news):
        (self.on_progress if isinstance(news, Progress) else self.outcomes.put)(news)

    def read(self, content):
        """Give the cards' ids, or else why there are none."""
        self.start(Job("a", "b"), content)
        found = self.outcomes.get(timeout=PATIENCE)
        if not isinstance(found, Reading):
            return str(found)
        return [each.candidates[0] for each in found.detected_cards]


@pytest.fixture
def reader(catalogue, laptop):
    require_photos()
    with closing(Overheard(laptop)) as opened:
        yield opened
    assert children() == []


@pytest.mark.slow
def test_one_child_reads_photo_after_photo_and_reports_progress(reader):
    assert reader.read(photo([PIKACHU, SQUIRTLE])) == ["base1-58", "base1-63"]
    shares = [each.share for each in reader.steps]
    assert shares == sorted(shares)
    assert next(len(each.crops) for each in reader.steps if each.crops) == 1
    (child,) = children()
    assert sys.platform == "win32" or child.nice() > psutil.Process().nice()

    whole = photo([PIKACHU])
    assert "damaged" in reader.read(whole[: len(whole) // 2])
    assert reader.read(whole) == ["base1-58"]
    assert children() == [child]


@pytest.mark.slow
def test_a_child_that_dies_fails_only_its_own_photo(reader):
    reader.on_progress = lambda _: [each.kill() for each in children()]
    assert "Try again" in reader.read(photo([PIKACHU]))
    reader.on_progress = id
    assert reader.read(photo([SQUIRTLE])) == ["base1-63"]


@pytest.mark.slow
def test_a_file_that_is_no_picture_starts_no_child_and_a_crowd_is_turned_away(reader):
    with pytest.raises(BadPhoto):
        reader.check(b"2 Pikachu")
    assert children() == []
    reader.wake()
    children()[0].suspend()
    for number in range(MOST_WAITING):
        reader.check(photo([]))
        reader.under_way[number] = Progress()
        reader.start(Job("a", number), photo([]))
    with pytest.raises(BadPhoto, match="still being read"):
        reader.check(photo([]))
    reader.close()
    assert all(
        "Try again" in str(reader.outcomes.get(timeout=PATIENCE)) for _ in range(MOST_WAITING)
    )


@pytest.mark.slow
def test_an_idle_child_gives_its_memory_back(catalogue, laptop):
    require_photos()
    with closing(Overheard(laptop, idle_seconds=0.1)) as reader:
        assert reader.read(photo([PIKACHU])) == ["base1-58"]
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
    draft = photograph(served_parent, photo([PIKACHU]) + bytes(20_000_000))
    wait_for(lambda: not served_parent.get(f"{draft}/progress").json()["running"], PATIENCE)
    assert "1 of 20" in served_parent.get(keep(served_parent, draft)).text
    (child,) = children(server.process.pid)
    server.kill()
    wait_for(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)
