"""The live stream, and devices that stall or crowd it."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from threading import Barrier

import pytest

from companion import limits
from companion.server import live
from tests.d20_records import FINISH
from tests.server.streams import connect, cookie_header, half_a_post, screens, stalled
from tests.serving import run
from tests.visitor import Visitor, version_in


@pytest.fixture
def parent(served_parent):
    return served_parent


def test_the_stream_carries_the_current_board_and_then_each_move(parent):
    game = parent.start()
    parent.play(game, 1)
    with screens(parent, game) as boards:
        assert version_in(next(boards)) == 1
        for move in (2, 20, FINISH):
            assert parent.play(game, move).json()["board"] == next(boards)
        rematch = parent.submit(f"{game}/rematch").headers["location"]
        assert f'data-rematch="{rematch}"' in next(boards)


def test_a_device_is_not_sent_the_screen_that_it_has(parent):
    game = parent.start()
    fingerprint = parent.play(game, 1).json()["fingerprint"]
    with screens(parent, game, has=fingerprint) as boards:
        parent.play(game, 2)
        assert version_in(next(boards)) == 2


def test_a_stream_needs_its_game_s_link_and_carries_no_other(server, parent):
    own, private = parent.start(), parent.start()
    with closing(Visitor(base_url=server.origin, trust_env=False)) as guest:
        assert guest.get(f"{own}/live").status_code == 403
        assert guest.join(own, parent).get(f"{private}/live").status_code == 403
        with screens(guest, own) as boards:
            next(boards)
            parent.play(private, 1, 1)
            parent.play(own, 1)
            board = next(boards)
    assert (version_in(board), private in board) == (1, False)


def test_twenty_simultaneous_posts_of_one_version_make_one_move(parent):
    game, together = parent.start(), Barrier(20)

    def tap(_):
        together.wait(20)
        return parent.tap(game, "throw", version=0).status_code

    with ThreadPoolExecutor(20) as pool:
        assert sorted(pool.map(tap, range(20))) == [200] + [409] * 19
    assert len(parent.record(game)["moves"]) == 1


def test_sixty_stalled_connections_of_each_kind_block_nobody(server, parent):
    game = parent.start()
    with stalled(server, parent, game, 60):
        parent.timeout = limits.REQUEST_SECONDS / 2  # sooner than they are given up on
        parent.play(game, 1, 1, 20)
    assert parent.version(game) == 3


def test_stalled_uploads_hold_up_neither_a_game_nor_ctrl_c(server, parent):
    game, banner = parent.start(), server.output
    headers = f"{cookie_header(parent)}Content-Type: multipart/form-data; boundary=x\r\n"
    with ExitStack() as held:
        for _ in range(limits.UPLOADS + 5):
            held.enter_context(half_a_post(server, "/household", limits.REQUEST_BYTES, headers))
        parent.timeout = limits.REQUEST_SECONDS / 2  # sooner than they are given up on
        parent.play(game, 1, 1, 20)
        assert parent.version(game) == 3
        assert (server.stop(), server.output) == (0, banner)


def test_a_request_that_is_too_large_is_refused_before_it_is_sent(server):
    with half_a_post(server, length=limits.REQUEST_BYTES + 1) as connection:
        assert b" 413 " in connection.recv(100)


def test_keys_and_links_stay_out_of_the_log(server, parent):
    banner, game = server.output, parent.start()
    parent.play(game, "throw")
    parent.get(f"{game}/nowhere")
    connect(server, b"nonsense\r\n\r\n").close()
    server.stop()
    assert server.output == banner


class Crowd:
    """Streams of one game, with no server around them."""

    def __init__(self, app, laptop, game, most_streams):
        self.streams = live.Streams(laptop, app, most_streams)
        self.game_id, self.hung_up, self.statuses = game.removeprefix("/g/"), asyncio.Queue(), []

    async def join(self, visitor):
        cookie = cookie_header(visitor).removeprefix("Cookie: ").strip().encode()
        scope, sent = {"headers": [(b"cookie", cookie)], "query_string": b""}, asyncio.Queue()
        task = asyncio.create_task(
            self.streams.serve(self.game_id, scope, self.hung_up.get, sent.put)
        )
        self.statuses.append((await sent.get())["status"])
        return task, sent


@pytest.fixture
def family(app, laptop):
    with closing(Visitor.of_app(app)) as visitor:
        yield visitor.sign_in(laptop.keys.household)


def test_streams_beat_are_limited_and_give_their_place_back(app, laptop, family, monkeypatch):
    monkeypatch.setattr(live, "HEARTBEAT_SECONDS", 0.01)

    async def fill(game):
        crowd = Crowd(app, laptop, game, most_streams=1)
        first, sent = await crowd.join(family)
        await sent.get()
        assert b"beat" in (await sent.get())["body"]
        await crowd.join(family)
        await crowd.hung_up.put({"type": "http.disconnect"})
        await first
        await crowd.join(family)
        return crowd.statuses

    assert asyncio.run(asyncio.wait_for(fill(family.start()), 20)) == [200, 503, 200]


@pytest.mark.parametrize(("in_all", "per_game"), [(4, 100), (100, 4)])
def test_guests_cannot_use_up_the_family_s_streams(
    app, laptop, family, stranger, monkeypatch, in_all, per_game
):
    monkeypatch.setattr(limits, "STREAMS_PER_GAME", per_game)
    stranger.join(game := family.start(), family)

    async def fill():
        crowd = Crowd(app, laptop, game, in_all)
        for visitor in (stranger, stranger, family, family, family):
            await crowd.join(visitor)
        return crowd.statuses

    assert asyncio.run(asyncio.wait_for(fill(), 20)) == [200, 503, 200, 200, 200]


def test_a_guest_s_stream_ends_with_their_pass(app, laptop, family, stranger, monkeypatch):
    monkeypatch.setattr(live, "HEARTBEAT_SECONDS", 0.01)
    stranger.join(game := family.start(), family)
    tomorrow = time.time() + limits.PASS_SECONDS

    async def watch():
        crowd = Crowd(app, laptop, game, most_streams=4)
        stream, _ = await crowd.join(stranger)
        monkeypatch.setattr(time, "time", lambda: tomorrow)
        await stream
        await crowd.join(stranger)
        return crowd.statuses

    assert asyncio.run(asyncio.wait_for(watch(), 20)) == [200, 403]


@pytest.mark.parametrize("option", ["--renew", "--close-links"])
def test_an_open_stream_sees_no_move_after_its_link_is_closed(server, parent, option):
    game = parent.start()
    with closing(Visitor(base_url=server.origin, trust_env=False, timeout=20)) as guest:
        with screens(guest.join(game, parent), game) as boards:
            next(boards)
            run("link", option, "--data-dir", server.data_dir, check=True)
            assert (parent.get("/").status_code == 200) == (option == "--close-links")
            parent.sign_in((server.data_dir / "household.key").read_text()).play(game, 1)
            assert list(boards) == []
        assert guest.get(game).status_code == guest.get(f"{game}/live").status_code == 403
