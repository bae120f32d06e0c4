"""Starting and stopping the server from the command line."""

import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, closing, contextmanager

import httpx
import pytest

from companion.server import listener
from companion.server.awake import StayAwake
from tests.server.streams import connect, stalled
from tests.serving import COMMAND, Server, run, wait_for
from tests.visitor import Visitor

SERVE = ("--host", "127.0.0.1", "--no-browser")
# Each request is slow, and so is the moment between the loop's last turn and its closing.
OVERLOADED = """
import asyncio, time, flask
from companion.cli import main

def slowed(work, seconds):
    return lambda *given: time.sleep(seconds) or work(*given)

flask.Flask.wsgi_app = slowed(flask.Flask.wsgi_app, 0.13)
asyncio.SelectorEventLoop.close = slowed(asyncio.SelectorEventLoop.close, 0.5)
main()
"""


def error_line(done):
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    return line


@pytest.fixture
def server(tmp_path):
    """Started from nothing, since these tests are about the command itself."""
    with Server(tmp_path) as running:
        yield running
    assert "Traceback" not in running.output


def test_the_first_link_printed_lets_a_phone_in_and_loopback_alone_does_not(server):
    with httpx.Client(trust_env=False, follow_redirects=True) as phone:
        assert phone.get(server.origin).status_code == 403
        assert "Start game" in phone.get(server.link).text
    assert "█" in server.output


def test_a_busy_default_port_moves_to_the_next(monkeypatch):
    with listener.listen("127.0.0.1", 0) as taken:
        busy = taken.getsockname()[1]
        monkeypatch.setattr(listener, "DEFAULT_PORTS", (busy, 0))
        with listener.listen("127.0.0.1", None) as found:
            assert found.getsockname()[1] != busy


def test_a_busy_port_that_was_asked_for_is_a_one_line_error(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run(*SERVE, "--port", port, "--data-dir", tmp_path)
    assert f"Port {port} is in use" in error_line(done)


def test_a_second_companion_says_where_the_first_is(server):
    done = run(*SERVE, "--port", 0, env={"COMPANION_DATA_DIR": str(server.data_dir)})
    assert f"already running on this data folder at {server.origin}" in error_line(done)


@pytest.mark.parametrize(
    "url",
    ["cards.example", "https://x/a b", "https://x/../a", "https://x/a?b", "ftp://x", "http://["],
)
def test_a_public_url_must_be_a_plain_web_address(url):
    done = run(*SERVE, "--public-url", url)
    assert (done.returncode, "give an address such as" in done.stderr) == (2, True)


def test_the_link_is_printed_again_and_renewed_while_serving(server):
    with closing(Visitor.of_server(server)) as parent:
        assert server.link in run("link", "--data-dir", server.data_dir).stdout
        renewed = run("--data-dir", server.data_dir, "link", "--renew").stdout
        assert f"{server.origin}/?key=" in renewed
        assert server.key not in renewed
        assert parent.get("/").status_code == 403


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in browser is a shell script")
def test_the_home_page_opens_by_itself_and_again_with_a_new_key(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{tmp_path}/opened"\n')
    browser.chmod(0o755)
    with Server(tmp_path, env={"BROWSER": str(browser)}, opens_browser=True) as server:
        opened = tmp_path / "opened"
        assert wait_for(lambda: opened.exists() and opened.read_text().strip()) == server.link
        with closing(Visitor.of_server(server)) as phone:
            phone.submit("/household/renew")
        new_link = f"{server.origin}/?key={(server.data_dir / 'household.key').read_text()}"
        wait_for(lambda: opened.read_text().strip() == new_link)
        assert new_link in server.output


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_ends_it_cleanly_with_phones_connected_and_posts_half_sent(server, how):
    with (
        closing(Visitor.of_server(server)) as parent,
        stalled(server, parent, game := parent.start(), 20),
    ):
        parent.play(game, "throw")
        banner = server.output
        assert server.stop(how) == 0
    assert server.output == banner


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_ends_it_while_requests_are_queued(tmp_path):
    with ExitStack() as held:
        server = held.enter_context(Server(tmp_path, command=(sys.executable, "-c", OVERLOADED)))
        request = b"GET /join HTTP/1.1\r\nHost: x\r\n\r\n"
        phones = [held.enter_context(connect(server, request)) for _ in range(600)]
        assert b" 200 " in phones[20].recv(100)
        assert server.stop() == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM"])
def test_a_background_job_can_be_stopped_as_soon_as_it_prints_its_link(tmp_path, how):
    script = f"""if True:
        import signal
        from companion import __main__
        from companion.commands import serve
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # as a script's `&` leaves it
        serve.print_link = lambda *_: signal.raise_signal(signal.{how})
        __main__.main()
    """
    command = [COMMAND[0], "-c", script, *SERVE, "--port", "0", "--data-dir", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stderr) == (0, "")


def test_starting_loads_nothing_that_the_first_page_does_not_need():
    script = "import sys, companion.cli, companion.commands.serve; print(*sys.modules)"
    loaded = subprocess.check_output([COMMAND[0], "-c", script], text=True).split()
    assert "flask" in loaded
    assert not {"ftfy", "httpx", "openpyxl", "rapidfuzz", "wakepy"} & set(loaded)
    assert not {"companion.decks.decklist.reader", "companion.decks.decklist.writer"} & set(loaded)


def test_the_computer_stays_awake_from_a_move_until_play_goes_quiet():
    states = []

    @contextmanager
    def inhibit():
        states.append("awake")
        yield
        states.append("may sleep")

    with closing(StayAwake(inhibit, idle_seconds=0.05)) as awake:
        assert states == []
        for games in (1, 2):
            awake.notice(None)
            wait_for(lambda games=games: len(states) == 2 * games)
    assert states == ["awake", "may sleep"] * 2


def test_a_system_that_refuses_to_stay_awake_harms_nothing(caplog):
    asked = threading.Event()

    def refuse():
        asked.set()
        raise OSError("not here")

    with caplog.at_level("INFO"), closing(StayAwake(refuse)) as awake:
        awake.notice(None)
        assert asked.wait(10)
        awake.notice(None)
    assert "not here" in caplog.text
