"""What only Windows, macOS or an odd network does, each with a fake."""

import errno
import shlex
import ssl
import subprocess
import sys
import webbrowser
from contextlib import ExitStack, closing
from types import SimpleNamespace

import ifaddr
import psutil
import pytest
import truststore

from companion.catalogue import fetching
from companion.catalogue.download import download
from companion.catalogue.errors import DownloadFailed
from companion.commands import serve
from companion.server import listener
from companion.server.network import ServerLocation
from tests.catalogue.service import PHYSICAL_POKEMON, CardService
from tests.programs import make_certificate
from tests.server.streams import connect, screens
from tests.serving import Server, run
from tests.visitor import Visitor, version_in

LIKE_WINDOWS = """
import selectors
from companion.server import listener

def at_most_512(selector, *arguments, select=selectors.DefaultSelector.select):
    if len(selector.get_map()) > 512:
        raise ValueError("too many file descriptors in select()")
    return select(selector, *arguments)

selectors.DefaultSelector.select = at_most_512
listener.raise_open_file_limit = lambda wanted: 512
from companion.cli import main
main()
"""


def test_an_unplugged_adapter_s_last_address_is_not_offered(monkeypatch):
    def adapter(hardware, name, address):
        return ifaddr.Adapter("{GUID}", hardware, [ifaddr.IP(address, 24, name)])

    found = [
        adapter("Intel(R) Wi-Fi 6 AX201", "Wi-Fi", "192.168.1.20"),
        adapter("Realtek PCIe GbE Family Controller", "Ethernet", "10.0.0.7"),
    ]
    stats = {"Wi-Fi": SimpleNamespace(isup=False), "Ethernet": SimpleNamespace(isup=True)}
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    assert ServerLocation("0.0.0.0", 2020).addresses() == [("10.0.0.7", "wired")]
    stats["Wi-Fi"].isup = True
    assert ServerLocation("0.0.0.0", 2020).origin() == "http://192.168.1.20:2020"


@pytest.mark.slow
def test_more_sockets_than_windows_can_watch_stop_neither_the_server_nor_a_game(tmp_path):
    listener.raise_open_file_limit(2000)
    with ExitStack() as held:
        server = held.enter_context(Server(tmp_path, command=(sys.executable, "-c", LIKE_WINDOWS)))
        parent = held.enter_context(closing(Visitor.of_server(server)))
        boards = held.enter_context(screens(parent, game := parent.start()))
        next(boards)
        for _ in range(700):
            held.enter_context(connect(server))
        latecomer = held.enter_context(closing(Visitor.of_server(server)))
        latecomer.play(game, "throw")
        assert version_in(next(boards)) == 1


@pytest.mark.parametrize("number", [10013, errno.EACCES])
def test_a_reserved_default_port_is_passed_over(monkeypatch, number):
    def bind(_host, port):
        if port < 2023:
            raise OSError(number, "An attempt was made to access a socket in a forbidden way")
        return port

    monkeypatch.setattr(listener, "_bind", bind)
    assert listener.listen("127.0.0.1", None) == 2023
    with pytest.raises(listener.CannotListen, match="forbidden"):
        listener.listen("127.0.0.1", 2020)


def test_a_windows_console_is_set_up_for_colour_before_the_qr_code(laptop, monkeypatch, capsys):
    colorama = SimpleNamespace(just_fix_windows_console=lambda: print("colour is on"))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr(serve, "sys", SimpleNamespace(platform="win32"))
    serve.print_link(laptop.location, laptop.keys)
    printed = capsys.readouterr().out
    assert printed.index("colour is on") < printed.index("█")


def test_macos_is_asked_to_flush_the_drive_s_cache(laptop):
    with laptop.database.reading() as db:
        assert db.execute("PRAGMA fullfsync").fetchone()[0] == 1


@pytest.fixture
def inspected_service(tmp_path):
    """The card service, behind a certificate that only this computer's system could know."""
    make_certificate(tmp_path)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "fullchain.pem", tmp_path / "privkey.pem")
    fetching._certificates.cache_clear()
    with CardService(context) as service:
        yield service
    fetching._certificates.cache_clear()


def test_the_download_trusts_what_the_system_trusts(inspected_service, tmp_path, monkeypatch):
    def system_store(protocol):
        context = ssl.SSLContext(protocol)
        context.load_verify_locations(tmp_path / "fullchain.pem")
        return context

    monkeypatch.setattr(truststore, "SSLContext", system_store)
    assert download(tmp_path, inspected_service.source) == PHYSICAL_POKEMON


def test_an_untrusted_certificate_is_named_as_the_cause(inspected_service, tmp_path):
    with pytest.raises(DownloadFailed, match="certificate that this computer does not trust"):
        download(tmp_path, inspected_service.source)


@pytest.mark.parametrize(("name", "opens"), [("w3m", 0), ("/usr/bin/lynx", 0), ("xdg-open", 1)])
def test_no_text_browser_is_started_over_the_qr_code(monkeypatch, name, opens):
    opened = []
    monkeypatch.setattr(webbrowser, "get", lambda: SimpleNamespace(name=name, open=opened.append))
    serve.open_in_browser("http://127.0.0.1:2020/")
    assert len(opened) == opens


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell's quoting")
def test_printed_advice_runs_where_companion_is_not_on_the_path(server):
    environment = {"PATH": "/nowhere"}
    refusal = run("--host", "127.0.0.1", "--data-dir", server.data_dir, env=environment).stderr
    advice = shlex.split(refusal.split("`")[1])
    done = subprocess.run(
        advice, env=environment, capture_output=True, encoding="utf-8", timeout=60
    )
    assert server.link in done.stdout
