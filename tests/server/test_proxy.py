"""The files in deploy/, tried with a real nginx on loopback."""

import re
import shlex
import shutil
import ssl
import subprocess
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from companion import limits
from tests.crawler import crawl
from tests.programs import make_certificate, require
from tests.server.streams import screens
from tests.serving import Server, free_port, is_listening, wait_for
from tests.visitor import Visitor, version_in

pytestmark = pytest.mark.slow

DEPLOY = Path(__file__).parent.parent.parent / "deploy"
TEMPORARY_PATHS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def unit_arguments(public_url):
    """The unit's own options, apart from the port."""
    command = re.search(r"ExecStart=\S+ (.*)", (DEPLOY / "companion.service").read_text())[1]
    return shlex.split(command.replace("https://cards.example.org", public_url))


def write_configuration(folder, port, upstream_port, path, strips):
    site = (
        (DEPLOY / "nginx.conf")
        .read_text()
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace(":2020", f":{upstream_port}{'/' if strips else ''}")
        .replace("location / {", f"location {path}/ {{")
        .replace("/etc/ssl/cards", str(folder))
    )
    paths = "".join(f"{name}_temp_path {folder}/{name};" for name in TEMPORARY_PATHS)
    top = f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{top} http {{ {paths}\n{site} }}")


@pytest.fixture
def proxied(tmp_path, request):
    path, strips = getattr(request, "param", ("", False))
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    require(nginx, "needs nginx")
    port = free_port()
    origin = f"https://127.0.0.1:{port}"
    make_certificate(tmp_path)
    with Server(tmp_path, *unit_arguments(origin + path)) as server:
        write_configuration(tmp_path, port, server.port, path, strips)
        command = [nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            try:
                wait_for(lambda: is_listening(port))
                trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
                with closing(Visitor(base_url=origin, verify=trust, trust_env=False)) as visitor:
                    yield server, visitor
            finally:
                process.terminate()
            assert process.stderr.read() == ""


def test_a_game_is_played_live_over_https(proxied):
    server, phone = proxied
    origin = str(phone.base_url).rstrip("/")
    assert server.link.startswith(f"{origin}/?key=")
    assert "; Secure" in phone.get(server.link).headers["set-cookie"]
    game = phone.start()
    assert origin + game in phone.get(f"{game}/share").text
    assert (
        "; Secure" in phone.submit(f"{game}/device", {"choose": "die:real"}).headers["set-cookie"]
    )
    with screens(phone, game) as boards:  # a buffered stream would time out here
        for version in range(3):
            assert version_in(next(boards)) == version
            phone.play(game, 1)


@pytest.mark.parametrize(
    "proxied", [("/family", False), ("/family", True), ("/cards", False)], indirect=True, ids=str
)
def test_the_whole_app_works_under_a_path(proxied):
    server, phone = proxied
    root = httpx.URL(server.link).path.rstrip("/")
    phone.root = root
    signed_in = phone.get(server.link)
    assert signed_in.headers["location"] == f"{root}/"
    assert f"Path={root};" in signed_in.headers["set-cookie"]

    game = phone.start()
    assert f"{str(phone.base_url).rstrip('/')}{game}" in phone.get(f"{game}/share").text
    with screens(phone, game) as boards:
        for version in range(3):
            board = next(boards)
            assert (version_in(board), f'data-game="{game}"' in board) == (version, True)
            phone.play(game, 1)
    assert {f"{root}/people/1", f"{root}/decks", f"{game}/log"} <= crawl(phone, root).keys()


def guess_as(visitor, addresses):
    """Whether guesses that claim to come from these addresses are cut off."""
    for address in addresses:
        response = visitor.submit("/join", {"code": "0"}, headers={"X-Forwarded-For": address})
    return response.status_code == httpx.codes.TOO_MANY_REQUESTS


CLAIMED = [f"192.0.2.{number}" for number in range(limits.GUESSES_PER_ADDRESS + 1)]


@pytest.mark.parametrize("trusted", [False, True])
def test_forwarded_headers_count_only_when_asked(tmp_path, trusted):
    arguments = ("--trust-proxy", "127.0.0.1") if trusted else ()
    with (
        Server(tmp_path, *arguments) as server,
        closing(Visitor(base_url=server.origin, trust_env=False)) as visitor,
    ):
        assert guess_as(visitor, CLAIMED) is not trusted


def test_the_proxy_passes_on_the_real_address_and_not_a_claimed_one(proxied):
    assert guess_as(proxied[1], CLAIMED)
