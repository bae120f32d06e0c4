"""Request bodies on their way from the event loop to Flask."""

import asyncio
import errno
from contextlib import closing

import httpx
import pytest
from flask import Flask, request

from companion import limits
from companion.server.asgi import ThreadedFlask
from tests.server.streams import cookie_header
from tests.visitor import text_of

LARGE = 2 * limits.FORM_BYTES


def post(app, path, content, headers=None):
    async def send():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(threaded)) as client:
            return await client.post(f"http://table.test{path}", content=content, headers=headers)

    with closing(ThreadedFlask(app)) as threaded:
        return asyncio.run(send())


async def chunks(count, size, stalls=False):
    for _ in range(count):
        yield b"x" * size
    if stalls:
        await asyncio.wait_for(asyncio.Event().wait(), 30)


@pytest.fixture
def echo():
    app = Flask(__name__)
    app.post("/")(lambda: {"body": request.get_data(as_text=True), "size": request.content_length})
    return app


@pytest.fixture
def form_headers(parent):
    return {
        "Cookie": cookie_header(parent).removeprefix("Cookie: ").strip(),
        "Content-Type": "application/x-www-form-urlencoded",
    }


def test_a_chunked_body_arrives_whole_with_its_length(echo):
    assert post(echo, "/", chunks(3, 2)).json() == {"body": "xxxxxx", "size": 6}


def test_a_large_body_arrives_whole(echo):
    response = post(echo, "/", chunks(4, LARGE // 4), {"Content-Length": str(LARGE)})
    assert response.json() == {"body": "x" * LARGE, "size": LARGE}


def test_a_large_body_must_state_its_length(app, form_headers):
    response = post(app, "/decks", chunks(4, LARGE // 4), form_headers)
    assert (response.status_code, "Nothing was changed" in text_of(response)) == (411, True)


@pytest.mark.parametrize("length", [500, LARGE])
def test_a_body_that_stalls_is_given_up_on(app, form_headers, monkeypatch, length):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.01)
    headers = form_headers | {"Content-Length": str(length)}
    response = post(app, "/decks", chunks(2, 1, stalls=True), headers)
    assert (response.status_code, "took too long" in text_of(response)) == (408, True)


def test_an_upload_that_fills_the_disk_is_explained(parent, monkeypatch):
    def no_room(*_arguments, **_options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("werkzeug.formparser.SpooledTemporaryFile", no_room)
    response = parent.post("/household", files={"file": b"x" * LARGE})
    assert (response.status_code, "no room for that file" in text_of(response)) == (507, True)
