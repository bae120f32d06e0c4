"""Who gets in, and stays signed in. The app's own routes are walked, so none is left open."""

import logging
import re
import shutil
import time
from contextlib import ExitStack, closing

import pytest

from companion import limits
from companion.server.laptop import Laptop
from companion.server.network import ServerLocation
from companion.web import security
from tests.d20_records import record
from tests.routes import every_request
from tests.visitor import Visitor, text_of

OPEN_TO_ALL = {"access.join", "assets.file"}

DAY = 24 * 60 * 60


def walk(app, visitor, **values):
    for rule, method, path in every_request(app, **values):
        data = {"csrf_token": visitor.token(), "tap": "one", "version": 0, "move": "throw"}
        yield rule, visitor.request(method, path, data=data if method == "POST" else None)


@pytest.fixture
def private_game(parent):
    return parent.load(record(names=("Secretia", "Hiddenham"))).removeprefix("/g/")


@pytest.mark.parametrize("holds_another_link", [False, True])
def test_no_route_opens_without_the_key_or_that_game_s_link(
    app, laptop, parent, stranger, private_game, holds_another_link
):
    if holds_another_link:
        stranger.join(own := parent.start(), parent).play(own, "throw")
    secrets = (private_game, "Secretia", laptop.keys.household, laptop.keys.short_code)
    walked = list(walk(app, stranger, game_id=private_game, listed_id=private_game))
    assert len(walked) > 30
    for rule, response in walked:
        if rule.endpoint == "live":  # the server answers it, and tests/server tries its guard
            assert response.status_code == 404
        elif rule.endpoint not in OPEN_TO_ALL:
            assert response.status_code == 403, rule
        assert not any(secret in response.text for secret in secrets), rule
    assert parent.version(f"/g/{private_game}") == 0


def test_a_game_s_own_routes_tell_a_guest_nothing_else(app, laptop, parent, stranger, private_game):
    own = parent.start().removeprefix("/g/")
    stranger.join(f"/g/{own}", parent)
    for rule, response in walk(app, stranger, game_id=own, listed_id=own):
        assert response.status_code < 500, rule
        for secret in (private_game, "Secretia", laptop.keys.household, laptop.keys.short_code):
            assert secret not in response.text, rule
    assert stranger.get("/").status_code == 403
    assert stranger.get(f"/g/{own}").status_code == 200


def test_a_guest_plays_the_game_and_its_rematch(parent, stranger):
    game = parent.load(record(sizes=(1, 1)))
    stranger.join(game, parent).play(game, 20)
    rematch = stranger.submit(f"{game}/rematch").headers["location"]
    assert "Mia wins" in text_of(stranger.play(rematch, 20))


def test_every_page_has_the_strict_policy_and_needs_nothing_inline(app, parent, private_game):
    for rule, method, path in every_request(app, game_id=private_game, listed_id=private_game):
        if method == "GET":
            response = parent.get(path)
            assert response.headers["content-security-policy"] == security.CONTENT_SECURITY_POLICY
            assert response.headers["referrer-policy"] == "no-referrer"
            assert not re.search(r"<style|<script(?![^>]* src=)| style=| on\w+=", response.text), (
                rule
            )
    assert "unsafe" not in security.CONTENT_SECURITY_POLICY


def test_the_key_is_traded_for_a_lasting_cookie_and_leaves_the_address(stranger, laptop):
    assert stranger.get("/?key=wrong").status_code == 403
    response = stranger.get("/", params={"key": laptop.keys.household})
    cookie = response.headers["set-cookie"]
    assert response.headers["location"] == "/"
    assert all(part in cookie for part in ("HttpOnly", "SameSite=Lax", "Expires="))
    assert stranger.get("/").status_code == 200


def test_the_short_code_lets_a_device_in_however_it_is_typed(stranger, laptop):
    assert "Scan the code" in stranger.get("/").text
    code = laptop.keys.short_code
    stranger.submit("/join", {"code": f" {code[:3].lower()}-{code[3:]} "})
    assert stranger.get("/").status_code == 200


def test_guessing_the_code_is_cut_off(stranger, laptop):
    for _ in range(limits.GUESSES_PER_ADDRESS):
        assert stranger.submit("/join", {"code": "000000"}).status_code == 403
    assert stranger.submit("/join", {"code": laptop.keys.short_code}).status_code == 429


def test_an_allowance_comes_back_with_time(monkeypatch):
    allowance, taken = limits.Allowance(2, seconds=60), []
    for now in (0, 30, 59, 61, 62):
        monkeypatch.setattr(limits.time, "monotonic", lambda now=now: now)
        taken.append(allowance.take())
    assert taken == [True, True, False, True, False]


def test_renewing_the_key_signs_everyone_else_out(app, parent, laptop):
    old_key, old_code = laptop.keys.household, laptop.keys.short_code
    tablet = Visitor.of_app(app).sign_in(old_key)
    parent.submit("/household/renew")
    assert parent.get("/").status_code == 200
    assert tablet.get("/").status_code == 403
    assert tablet.get("/", params={"key": old_key}).status_code == 403
    assert tablet.submit("/join", {"code": old_code}).status_code == 403


def test_a_failure_is_logged_without_the_game_s_link(parent, private_game, monkeypatch, caplog):
    monkeypatch.setattr("companion.games.looks.chart_paths", lambda _: 1 / 0)
    with caplog.at_level(logging.DEBUG, "companion"):
        response = parent.get(f"/g/{private_game}/log")
    assert (response.status_code, "games are safe" in response.text) == (500, True)
    assert "ZeroDivisionError" in caplog.text
    assert private_game not in caplog.text


@pytest.fixture
def second_companion(parent):
    """Opens another companion on the same computer, in the parent's browser."""
    with ExitStack() as stack:

        def visit(folder):
            laptop = stack.enter_context(
                closing(Laptop.open(folder, ServerLocation("127.0.0.1", 2021)))
            )
            visitor = stack.enter_context(Visitor.of_app(laptop.create_app()))
            visitor.cookies.jar = parent.cookies.jar
            return visitor.sign_in(laptop.keys.household)

        yield visit


@pytest.mark.parametrize(("ahead", "status"), [(60, 200), (30 * DAY, 200), (-401 * DAY, 403)])
def test_a_clock_that_steps_back_signs_nobody_out(stranger, laptop, ahead, status):
    then = time.time() + ahead
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("itsdangerous.TimestampSigner.get_timestamp", lambda _: int(then))
        stranger.sign_in(laptop.keys.household)
    assert stranger.get("/").status_code == status


def test_two_companions_on_one_computer_keep_their_own_cookies(parent, second_companion, tmp_path):
    other = second_companion(tmp_path / "other")
    for visitor in (parent, other, parent, other):
        visitor.play(visitor.start(), "throw")
        assert visitor.get("/").status_code == 200


def test_so_does_a_copy_of_the_folder_with_a_new_key(parent, laptop, second_companion, tmp_path):
    (copy := tmp_path / "copy").mkdir()
    shutil.copy(laptop.database.folder / "cookie.key", copy)
    other = second_companion(copy)
    assert [each.get("/").status_code for each in (parent, other, parent)] == [200] * 3


def test_a_moved_data_folder_signs_nobody_out(parent, laptop, tmp_path):
    moved = tmp_path / "moved"
    shutil.copytree(laptop.database.folder, moved, ignore=shutil.ignore_patterns("*.db*"))
    with (
        closing(Laptop.open(moved, ServerLocation("127.0.0.1", 2020))) as reopened,
        Visitor.of_app(reopened.create_app()) as visitor,
    ):
        visitor.cookies.jar = parent.cookies.jar
        assert visitor.get("/").status_code == 200


def test_a_device_with_the_old_key_is_told_where_the_new_code_is(parent, stranger, laptop):
    laptop.keys.renew()
    assert "The key was renewed" in text_of(parent.get("/"))
    assert "renewed" not in text_of(stranger.get("/"))
