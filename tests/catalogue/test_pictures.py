import os
import subprocess
import sys

import pytest

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.download import download
from companion.catalogue.pictures import MAX_PICTURE_BYTES, Pictures
from tests.catalogue.service import PICTURE, answering, hanging, trickling


@pytest.fixture
def pictures(tmp_path, catalogue, service):
    return Pictures(tmp_path, catalogue, service.picture_host, cache_bytes=2 * len(PICTURE))


def test_a_picture_is_fetched_once_from_the_configured_host(pictures, service):
    for _ in range(2):
        path = pictures.fetch("exu-!").result(10)
    assert path.read_bytes() == PICTURE
    assert "!" not in path.name
    assert service.requests == ["/en/exu/!/low.webp"]


@pytest.mark.parametrize("card_id", ["smp-SM226", "nobody-1", "../catalogue", "base1-94"])
def test_only_catalogue_pictures_are_asked_for(pictures, service, card_id):
    assert pictures.fetch(card_id).result(10) is None
    assert not service.requests


def test_an_address_that_climbs_out_of_its_folder_is_no_picture(service, tmp_path):
    service.cards[0]["image"] = f"{service.picture_host}/en/%2e%2e/private"
    download(tmp_path, service.source)
    assert not Catalogue(tmp_path).get("base1-4").has_picture


@pytest.mark.parametrize(
    "fault",
    [
        answering(404, PICTURE),
        answering(302, Location="/moved/low.webp"),
        answering(200, b"<svg onload='x'/>"),
        answering(200, PICTURE[:50], Content_Length=500),
        answering(200, PICTURE + bytes(MAX_PICTURE_BYTES)),
    ],
)
def test_a_failure_is_remembered_and_nothing_is_kept(pictures, service, fault):
    service.fault = fault
    assert [pictures.fetch("base1-4").result(10) for _ in range(2)] == [None, None]
    assert len(service.requests) == 1


def test_a_trickling_picture_is_given_up(tmp_path, catalogue, service):
    service.fault = trickling(b"HTTP/1.0 200 OK\r\n\r\n" + PICTURE)
    pictures = Pictures(tmp_path, catalogue, service.picture_host, deadline=0.3)
    assert pictures.fetch("base1-4").result(10) is None


def test_a_slow_picture_is_shared_and_blocks_nobody(pictures, service):
    service.fault = hanging
    first, second = pictures.fetch("base1-4"), pictures.fetch("base1-4")
    assert not first.cancel()
    assert not second.done()
    service.released.set()
    assert second.result(10)
    assert len(service.requests) == 1


def test_the_least_recently_used_picture_goes_first(pictures):
    for age, card_id in enumerate(["base1-4", "base1-10"]):
        os.utime(pictures.fetch(card_id).result(10), (age, age))
    assert pictures.cache.find("base1-4")
    assert pictures.fetch("base1-46").result(10)
    assert pictures.cache.find("base1-4")
    assert not pictures.cache.find("base1-10")


def test_pictures_of_saved_decks_stay_until_released(pictures, tmp_path, catalogue, service):
    assert pictures.fetch("base1-4").result(10)
    in_use = {"base1-4"}
    restarted = Pictures(
        tmp_path, catalogue, service.picture_host, in_use=lambda: in_use, cache_bytes=0
    )
    restarted.fetch("base1-10").result(10)
    assert restarted.cache.find("base1-4")
    in_use.clear()
    restarted.fetch("base1-46").result(10)
    assert not restarted.cache.find("base1-4")


def test_a_picture_in_an_earlier_data_folder_is_still_found(pictures, tmp_path):
    stored = tmp_path / "pictures" / "2ac39da43736343492e07fb8-low.webp"
    stored.parent.mkdir()
    stored.write_bytes(PICTURE)
    assert pictures.cache.find("base1-4") == stored


def test_a_slow_picture_does_not_hold_up_the_exit(data_dir, service):
    service.fault = hanging
    script = """if True:
        import pathlib, sys
        from companion.catalogue.catalogue import Catalogue
        from companion.catalogue.pictures import Pictures
        folder = pathlib.Path(sys.argv[1])
        Pictures(folder, Catalogue(folder), sys.argv[2], deadline=600).fetch("base1-4")
        assert "rapidfuzz" not in sys.modules
    """
    command = [sys.executable, "-c", script, data_dir, service.picture_host]
    subprocess.run(command, check=True, timeout=25)
