import errno
import os
import re
import socket
import sqlite3
import subprocess
import sys
import time
from email.utils import formatdate
from pathlib import Path
from types import SimpleNamespace

import msgspec
import psutil
import pytest
from filelock import FileLock

from companion.catalogue import tcgdex
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.conversion import to_d20
from companion.catalogue.download import download
from companion.catalogue.errors import DownloadFailed
from companion.catalogue.tcgdex import Limits
from companion.rules.d20.cards import Card
from companion.server.downloader import Downloader
from tests.catalogue.service import (
    CARDS,
    PHYSICAL_POKEMON,
    answering,
    card,
    hanging,
    pokemon,
    trickling,
)
from tests.serving import wait_for

HASTY = Limits(attempts=2, first_pause=0, page_size=6, reply_bytes=100_000)
OFFLINE, DOWN, EITHER = "seems to be offline", "^The card service is down", "If other websites open"


def assert_fails(data_dir, source, message, limits=HASTY):
    def catalogue():
        return [each.read_bytes() for each in data_dir.glob("catalogue.sqlite3")]

    before = catalogue()
    with pytest.raises(DownloadFailed, match=message) as failure:
        download(data_dir, source, limits=limits)
    assert catalogue() == before
    assert not list(data_dir.glob("*.part"))
    assert ("internet" in str(failure.value)) == (message == OFFLINE)


def test_all_pages_of_physical_cards_arrive(service, tmp_path):
    progress = []
    assert download(tmp_path, service.source, progress.append, HASTY) == PHYSICAL_POKEMON
    assert progress == sorted(progress)
    assert progress[-1] == 1
    assert Catalogue(tmp_path).get("A1-094") is None


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (answering(200, b"<html>Log in to this Wi-Fi</html>"), "web page"),
        (answering(502, b"<html>Bad gateway</html>"), "HTTP 502"),
        (answering(403), "HTTP 403"),
        (answering(302, Location="/elsewhere"), "HTTP 302"),
        (answering(200, b'{"data": {"cards": [{'), "cut short"),
        (answering(200, b'{"data"', Content_Length=500), "broke off"),
        (answering(200, b"[" * 50_000), "unreadable"),
        (answering(200, b" " * 200_000), "far more"),
        (answering(200, {"errors": [{"message": "No"}]}), "errors instead"),
        (answering(200, {"data": {"cards": None}}), "errors instead"),
        (answering(200, {"data": {"cards": [None] * 500}}), "errors instead"),
        (answering(200, {"data": {"cards": CARDS[:1]}}), "never ends"),
        (answering(429, Retry_After=3600), "come back later"),
        (answering(503, Retry_After=formatdate(2**32, usegmt=True)), "come back later"),
    ],
)
def test_a_bad_reply_halfway_leaves_the_old_catalogue(service, data_dir, fault, message):
    service.fault = lambda handler: (
        "page: 1," not in handler.query and ("cards(" in handler.query and fault(handler))
    )
    assert_fails(data_dir, service.source, message)


@pytest.mark.parametrize(
    "fault",
    [hanging, trickling(b"HTTP/1.0 200 OK\r\nSlow: "), trickling(b"HTTP/1.0 200 OK\r\n\r\n")],
)
def test_a_hanging_or_trickling_service_is_given_up(service, data_dir, fault):
    service.fault = fault
    assert_fails(data_dir, service.source, "too long", HASTY._replace(request=0.2, attempts=1))


def test_a_refused_connection_is_named(data_dir):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        assert_fails(data_dir, f"http://127.0.0.1:{unheard.getsockname()[1]}", DOWN)


def test_a_service_that_takes_a_request_and_says_nothing_is_down(service, data_dir):
    service.fault = hanging
    assert_fails(data_dir, service.source, DOWN, HASTY._replace(silence=0.5, attempts=1))


def test_a_service_that_cannot_begin_a_secure_connection_is_down(service, data_dir):
    assert_fails(data_dir, service.source.replace("http:", "https:"), DOWN)


def test_a_name_that_cannot_be_looked_up_means_no_internet(data_dir, monkeypatch):
    def look_up(*_, **__):
        raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    assert_fails(data_dir, "http://localhost:9", OFFLINE)


@pytest.mark.parametrize(
    ("errors", "message"),
    [
        ([errno.ENETUNREACH], OFFLINE),
        ([errno.ENETUNREACH, errno.ENETDOWN], OFFLINE),
        ([errno.ENETUNREACH, errno.ECONNREFUSED], DOWN),  # as in a home without IPv6
        ([errno.ENETUNREACH, errno.EHOSTUNREACH], EITHER),
        ([errno.ETIMEDOUT], EITHER),
    ],
)
def test_the_errors_of_all_its_addresses_tell_whose_trouble_it_is(
    data_dir, monkeypatch, errors, message
):
    by_address = {f"127.0.0.{place}": error for place, error in enumerate(errors, 1)}
    found = [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (each, 9)) for each in by_address]

    def connect(_, address):
        raise OSError(by_address[address[0]], os.strerror(by_address[address[0]]))

    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)
    monkeypatch.setattr(socket.socket, "connect", connect)
    assert_fails(data_dir, "http://localhost:9", message)


def test_a_proxy_that_is_down_is_not_taken_for_the_service(data_dir, monkeypatch):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        port = unheard.getsockname()[1]
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{port}")
        monkeypatch.setenv("no_proxy", "localhost")
        assert_fails(data_dir, f"http://127.0.0.2:{port}", EITHER)


@pytest.mark.parametrize("source", ["", "cards", "ftp://127.0.0.1", "http://127.0.0.1:port"])
def test_a_source_must_be_a_web_address(data_dir, source):
    assert_fails(data_dir, source, "address")


def test_no_cards_replace_nothing(service, data_dir):
    service.cards = []
    assert_fails(data_dir, service.source, "no cards")


def test_a_full_disk_is_named(service, data_dir, monkeypatch):
    connect = sqlite3.connect

    def cramped(path, **options):
        connection = connect(path, **options)
        connection.execute("PRAGMA max_page_count = 3")
        return connection

    monkeypatch.setattr(sqlite3, "connect", cramped)
    assert_fails(data_dir, service.source, "disk may be full")


def test_one_download_at_a_time(service, data_dir):
    with FileLock(data_dir / "catalogue.lock"):
        assert_fails(data_dir, service.source, "already")


def test_a_file_that_windows_holds_open_is_replaced_a_moment_later(service, data_dir, monkeypatch):
    replace, refusals = Path.replace, [PermissionError()]

    def reluctant(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", reluctant)
    service.cards = CARDS[:1]
    download(data_dir, service.source)
    assert Catalogue(data_dir).count() == 1


def test_retry_after_is_honoured(service, tmp_path, monkeypatch):
    pauses = []
    monkeypatch.setattr(
        tcgdex, "time", SimpleNamespace(monotonic=time.monotonic, sleep=pauses.append)
    )
    service.fault = lambda handler: not pauses and handler.reply(429, b"", Retry_After=7)
    assert download(tmp_path, service.source) == PHYSICAL_POKEMON
    assert pauses == [7]


def test_odd_cards_never_fail_the_download(service, tmp_path):
    plain = pokemon("new-1", "Odd\ud800", 50, "Fire", {"Hit": "10"})
    service.cards += [None, CARDS[0]]
    for number, field in enumerate(plain.keys() - {"category"}):
        for variant, junk in enumerate([None, -5, 10**30, "", "???", [None, 3, {}], {"id": []}]):
            service.cards.append(plain | {"id": f"new-{number}x{variant}", field: junk})
    assert download(tmp_path, service.source) > PHYSICAL_POKEMON
    cards = [to_d20(card) for card in Catalogue(tmp_path).search("odd", limit=200).cards]
    assert len(cards) >= 6 * 7  # six of the fields may hold any of the seven kinds of junk
    assert msgspec.json.decode(msgspec.json.encode(cards), type=list[Card]) == cards


def test_a_child_process_downloads_while_the_catalogue_is_in_use(service, data_dir):
    catalogue, downloader = Catalogue(data_dir), Downloader(data_dir, service.source)
    service.cards, service.fault = CARDS[:2], hanging
    assert downloader.start()
    assert not downloader.start()
    assert catalogue.count() == PHYSICAL_POKEMON
    service.released.set()
    status = downloader.wait(30)
    assert (status.state, status.cards, catalogue.count()) == ("finished", 2, 2)


def test_the_child_reports_its_failure(service, tmp_path):
    service.fault = answering(403)
    downloader = Downloader(tmp_path, service.source)
    downloader.start()
    assert "HTTP 403" in downloader.wait(30).error


def test_closing_ends_the_child(service, tmp_path):
    service.fault = hanging
    others = set(psutil.Process().children())
    downloader = Downloader(tmp_path, service.source)
    downloader.start()
    wait_for(lambda: service.requests)
    (child,) = set(psutil.Process().children()) - others
    downloader.close()
    assert not child.is_running()
    assert downloader.wait(30).state == "failed"


def test_the_child_ends_when_its_parent_is_killed(service, tmp_path):
    service.fault = hanging
    script = """if True:
        import sys
        from companion.server.downloader import Downloader
        downloader = Downloader(*sys.argv[1:])
        downloader.start()
        downloader.wait(60)
    """
    with subprocess.Popen([sys.executable, "-c", script, tmp_path, service.source]) as parent:
        wait_for(lambda: service.requests)
        (child,) = psutil.Process(parent.pid).children()
        parent.kill()
    wait_for(lambda: not is_alive(child))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("folder", ["tmp_path", "data_dir"], ids=["first", "update"])
@pytest.mark.parametrize("requests", ["/v2/", "/sets/", "/sets/sv01"])
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (answering(403), "refused .*403"),
        (answering(404), "refused .*404"),
        (answering(429), "busy .*429"),
        (answering(503), DOWN),
        (answering(522, b"<html>Connection timed out</html>"), DOWN),
        (answering(200, b"<html>Back soon</html>"), DOWN),
        (answering(200, {"error": "No"}), "out of order"),
    ],
)
def test_no_download_succeeds_without_every_set(service, request, folder, requests, fault, message):
    service.fault = lambda handler: requests in handler.path and fault(handler)
    assert_fails(request.getfixturevalue(folder), service.source, message)


def test_one_set_in_a_hundred_may_have_no_record(service, tmp_path):
    service.sets += [service.sets[2] | {"id": f"odd{n}", "cardCount": None} for n in range(100)]
    missing = {"odd1", "odd2"}
    service.fault = lambda it: it.path.rpartition("/")[2] in missing and answering(404)(it)
    assert_fails(tmp_path, service.source, "refused .*404")
    missing.pop()
    assert download(tmp_path, service.source) == PHYSICAL_POKEMON


def test_an_update_without_the_sets_codes_replaces_nothing(service, data_dir):
    for each in service.sets:
        del each["abbreviation"]
    assert_fails(data_dir, service.source, "set codes: 3 instead of 7")


def test_sets_that_the_list_leaves_out_are_asked_for(service, tmp_path, catalogue):
    some = {"data": {"sets": [*service.sets[:2], None]}}
    service.fault = lambda handler: "{ sets" in handler.query and handler.reply(200, some)
    assert download(tmp_path, service.source) == PHYSICAL_POKEMON
    with catalogue.reading() as (whole, _), Catalogue(tmp_path).reading() as (got, _):
        assert sorted(got.sets(), key=str) == sorted(whole.sets(), key=str)


def leaving_out(request):
    empty = {"data": {"cards": []}}
    return lambda handler: bool(re.search(request, handler.query)) and handler.reply(200, empty)


def test_an_empty_second_page_is_not_taken_for_the_end(service, data_dir):
    service.fault = leaving_out("page: 2,")
    assert_fails(data_dir, service.source, "left out a page")


@pytest.mark.parametrize(
    ("spoil", "lost"),
    [
        (lambda service: setattr(service, "fault", leaving_out("page: (?!1,)")), "Pokémon"),
        (lambda service: setattr(service, "fault", leaving_out("Trainer")), "Trainers"),
        (
            lambda service: [
                each.pop("attacks", 0) and each.pop("attackNames") for each in service.cards
            ],
            "attacks",
        ),
        (lambda service: [each.pop("image", 0) for each in service.cards], "pictures"),
    ],
)
def test_an_update_that_is_worse_in_any_way_replaces_nothing(service, tmp_path, spoil, lost):
    for number in range(130, 160):
        service.cards.append(pokemon(f"sv01-{number}", "Eevee", 50, "Fire", {"Tackle": "10"}))
        service.cards.append(card(f"base1-{number}", "Potion"))
    download(tmp_path, service.source)
    spoil(service)
    assert_fails(tmp_path, service.source, f"sent only .*{lost}")


@pytest.mark.parametrize("left_out", ["Trainer", "Energy"])
def test_a_first_download_that_lacks_a_kind_of_card_is_refused(service, tmp_path, left_out):
    service.cards += [pokemon(f"sv01-{n}", "Eevee", 50, "Fire", {"Hit": "10"}) for n in range(200)]
    service.fault = leaving_out(left_out)
    assert_fails(tmp_path, service.source, "only part", Limits())


def test_a_first_download_whose_list_ends_early_is_refused(service, tmp_path):
    for n in range(11):
        service.sets.append(service.sets[0] | {"id": f"new{n}", "cardCount": {"official": 2}})
        service.cards.append(card(f"new{n}-2", "Potion"))
    assert_fails(tmp_path, service.source, "only part", Limits())

    service.cards += [pokemon(f"new{n}-1", "Eevee", 50, "Fire", {"Hit": "10"}) for n in range(11)]
    assert download(tmp_path, service.source) == PHYSICAL_POKEMON + 11


def test_a_first_download_with_far_fewer_cards_than_its_sets_hold_is_refused(service, tmp_path):
    service.sets[0]["cardCount"]["official"] = 3000
    assert_fails(tmp_path, service.source, "only part")
