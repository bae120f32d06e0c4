"""What a pass opens, for how long, and that nothing reopens it."""

import html
import re
import time
from contextlib import closing

import pytest

from companion import limits
from tests.backups.deleting import delete, put_back
from tests.backups.homes import send_back
from tests.d20_records import FINISH, UNDO, identify, record
from tests.games.evening import family, go_on, win
from tests.official import playing
from tests.routes import every_request
from tests.visitor import Visitor, text_of

HOUR = 60 * 60


@pytest.fixture
def won(parent):
    return win(parent, parent.load(record()), 0)


def wait(monkeypatch, hours):
    then = time.time() + hours * HOUR
    monkeypatch.setattr(time, "time", lambda: then)


def is_let_in(visitor, path):
    return {200: True, 403: False}[visitor.get(path).status_code]


def test_an_address_alone_opens_nothing_and_nor_does_another_game_s_pass(parent, stranger, won):
    other = parent.link_to(parent.start()).partition("=")[2]
    issued, _, signature = parent.link_to(won).partition("=")[2].partition(".")
    for given in ("", other, f"{int(issued) - 1}.{signature}", issued, "é.é", "x" * 5000):
        assert not is_let_in(stranger, f"{won}?pass={given}")


def test_a_pass_opens_the_games_that_follow_and_none_before(parent, stranger, won):
    second = win(parent, go_on(parent, won, "rematch"), 0)
    stranger.join(second, parent)
    third = win(stranger, go_on(stranger, second, "rematch"), 0)
    fourth = go_on(parent, won, "rematch")  # which leads each straight to the newest
    games = (won, second, third, fourth, parent.start())
    assert [is_let_in(stranger, game) for game in games] == [False, True, True, True, False]


def test_a_pass_lasts_a_day_and_sharing_it_on_adds_no_time(app, parent, stranger, won, monkeypatch):
    link = parent.link_to(won)
    wait(monkeypatch, 23)
    assert is_let_in(stranger, link)
    rematch = go_on(stranger, won, "rematch")
    with closing(Visitor.of_app(app)) as friend:
        friend.join(rematch, stranger)
        wait(monkeypatch, 1)
        assert not any(is_let_in(who, it) for who in (stranger, friend) for it in (link, rematch))
        assert is_let_in(friend.join(rematch, parent), rematch)


def test_a_guest_holds_passes_to_several_games(parent, stranger):
    games = [parent.start() for _ in range(3)]
    for game in games:
        stranger.join(game, parent)
    assert all(is_let_in(stranger, game) for game in games)


def test_renewing_the_key_closes_every_link_and_changes_no_address(app, parent, stranger, won):
    link = parent.link_to(won)
    rematch = go_on(stranger.join(won, parent), won, "rematch")
    parent.submit("/household/renew")
    for rule, method, path in every_request(app, game_id=won.removeprefix("/g/")):
        if "game_id" in rule.arguments and not rule.build_only:
            refusal = stranger.submit(path) if method == "POST" else stranger.get(path)
            assert (refusal.status_code, "no longer works" in refusal.text) == (403, True), rule
    assert not any(is_let_in(stranger, path) for path in (link, rematch))
    assert stranger.tap(won, UNDO, 2).status_code == 403
    assert "Mia wins" in text_of(parent.get(won))
    assert is_let_in(stranger.join(won, parent), rematch)


def test_a_phone_that_was_signed_out_is_out_of_its_games_too(parent, laptop, won):
    laptop.keys.renew()
    refusal = parent.get(won)
    assert (refusal.status_code, "The key was renewed" in refusal.text) == (403, True)


def test_no_restore_adding_or_putting_back_reopens_a_link(parent, stranger, laptop, won):
    link, backup = parent.link_to(won), parent.get("/household/backup").content
    stranger.join(won, parent)
    assert laptop.keys.guest_secret.encode() not in backup
    laptop.keys.close_links()
    delete(parent, won)
    send_back(parent, backup, add="yes")
    for bring_back in (lambda: put_back(parent), lambda: send_back(parent, backup)):
        bring_back()
        assert (is_let_in(parent, won), is_let_in(stranger, link)) == (True, False)


def test_guests_cannot_use_up_the_family_s_games_for_the_day(parent, stranger, laptop, won):
    laptop.games.guests_games = limits.Allowance(1, HOUR)
    laptop.games.new_games = limits.Allowance(1, HOUR)
    rematch = win(stranger, go_on(stranger.join(won, parent), won, "rematch"), 0)
    assert stranger.submit(f"{rematch}/rematch").status_code == 429
    assert is_let_in(stranger, go_on(parent, rematch, "rematch"))


def offered(page):
    """The addresses in a page's links, forms and pictures, but for those hidden from guests."""
    tags = (tag for tag in re.findall(r"<\w[^>]*>", page) if "for-household" not in tag)
    found = re.findall(r'\s(href|src|action|formaction|data-search)="(/[^"]*)', "".join(tags))
    return [(kind, html.unescape(path)) for kind, path in found if "/static/" not in path]


def test_nothing_that_a_guest_is_offered_is_for_the_family_only(parent, stranger):
    parent.submit("/cup/new", {"person": family(parent, "Ann", "Bo", "Cy")})
    games = [
        parent.load(record(identify(0, 50, 10), 20)),
        parent.load(record(identify(0, 50, 10), 20, FINISH)),
        parent.load(record(quick_score=True)),
        parent.load(playing.record(playing.START)),
        parent.load(playing.record(playing.START, FINISH)),
        win(parent, parent.submit("/cup/1/next").headers["location"], 0),
    ]
    for game in games:
        stranger.join(game, parent)
    waiting = [("href", path) for path in (*games, f"{games[0]}/nowhere")]
    seen = set(waiting)
    while waiting:
        kind, path = waiting.pop()
        reply = stranger.submit(path) if "action" in kind else stranger.get(path)
        is_refused = reply.status_code == 403 or "Only the family" in stranger.get(games[0]).text
        assert not is_refused, path
        waiting += (new := set(offered(reply.text)) - seen)
        seen |= new
        assert len(seen) < 400
