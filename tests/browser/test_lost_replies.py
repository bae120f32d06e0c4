"""Taps that arrive, through a proxy that loses their replies."""

from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.lossy_proxy import LossyProxy
from tests.browser.table import button, expect_no_sheet, expect_version, open_sheet, place_of
from tests.d20_records import record
from tests.official import playing
from tests.people.pages import names
from tests.visitor import text_of


@pytest.fixture(scope="module")
def browser(playwright):
    """The whole of Chromium, since the headless shell has no error page."""
    with closing(chromium.launch(playwright)) as launched:
        yield launched


@pytest.fixture
def server(server):
    """Browsers come through the proxy, and `parent` goes straight there."""
    with LossyProxy(server.port) as proxy:
        yield SimpleNamespace(port=proxy.port, key=server.key, origin=server.origin, proxy=proxy)


@pytest.fixture
def tap_in_vain(server):
    def tap(target):
        server.proxy.loses_replies, lost = True, server.proxy.lost
        target.click()
        expect(
            target.page.get_by_text("Tap again: it will not count twice").last
        ).to_be_in_viewport()
        server.proxy.loses_replies = False
        assert server.proxy.lost > lost

    return tap


@pytest.fixture
def send_twice(server):
    """For a page's form. The browser shows its own error page, and the player tries again."""

    def send(target, way="reload"):
        page = target.page
        server.proxy.loses_replies = True
        with page.expect_event("framenavigated"):
            target.click()
        expect(page.get_by_text("ERR_").first).to_be_visible()
        server.proxy.loses_replies = False
        if way == "reload":
            page.reload()
        else:
            page.go_back()
            target.click()

    return send


@pytest.mark.parametrize("name", ["Knock out", "Hurt", "Pass the turn"])
def test_a_fix_counts_once(device, parent, tap_in_vain, name):
    phone = device(game := parent.load(record()))
    fix = button(open_sheet(phone, "Menu", "Fix the table"), name).first
    expect(fix).to_be_enabled()
    place = place_of(fix)
    tap_in_vain(fix)
    assert place_of(fix) == place
    expect_version(phone, 1)  # the stream has brought the move, behind the sheet
    fix.click()
    expect_no_sheet(phone)
    expect(phone.locator("#notice")).to_be_empty()
    assert parent.version(game) == 1

    button(open_sheet(phone, "Menu", "Fix the table"), "Knock out").first.click()
    expect_version(phone, 2)


def test_damage_by_hand_counts_once(device, parent, tap_in_vain):
    phone = device(game := parent.load(playing.record(playing.START)))
    phone.locator('a[href$="/0/pokemon/bench1"]').click()
    tap_in_vain(button(phone, "30 damage"))
    button(phone, "30 damage").click()
    expect_no_sheet(phone)
    assert [move["do"] for move in parent.record(game)["moves"]].count("damage") == 1


@pytest.mark.parametrize(
    ("path", "way"),
    [("/", "back"), ("/", "reload"), ("/options", "reload"), ("/official", "reload")],
)
def test_start_makes_one_game(device, parent, send_twice, path, way):
    phone = device(path)
    send_twice(button(phone, "Start game"), way)
    phone.wait_for_url("**/g/*")
    assert parent.get("/games?unfinished").text.count("Resume") == 1

    phone.goto(path)
    button(phone, "Start game").click()
    phone.wait_for_url("**/g/*")
    assert parent.get("/games?unfinished").text.count("Resume") == 2


def test_rematch_makes_one_game_though_the_stream_is_down_too(device, parent, tap_in_vain):
    phone = device()
    phone.route("**/live?*", lambda _route: None)  # never answered
    phone.goto(parent.load(record(20, sizes=(1, 1))))
    tap_in_vain(button(phone, "Rematch"))
    button(phone, "Rematch").click()
    expect_version(phone, 0)
    assert parent.get("/games?unfinished").text.count("Resume") == 1


def test_deck_edits_count_once(device, parent, tap_in_vain, send_twice):
    phone = device("/decks")
    send_twice(button(phone, "New deck"))
    phone.get_by_role("link", name="Type a card by hand").click()
    phone.get_by_label("Name", exact=True).fill("Sparky")
    phone.get_by_label("HP", exact=True).fill("60")
    send_twice(button(phone, "Add to the deck"))
    expect(phone.locator("#tally")).to_have_text("1 of 20")
    tap_in_vain(button(phone, "One Sparky more"))
    button(phone, "One Sparky more").click()
    expect(phone.locator("#tally")).to_have_text("2 of 20")
    assert text_of(parent.get("/decks")).count("of 20") == 1


def test_a_new_person_is_welcomed_once(device, parent, send_twice):
    phone = device("/people/new")
    phone.get_by_label("Name").fill("Gran")
    send_twice(button(phone, "Save"))
    expect(phone.get_by_role("status")).to_have_text("Welcome, Gran!")
    assert names(parent) == ["Gran"]


def test_the_phone_that_renews_the_key_stays_in(device, send_twice):
    phone = device("/household/renew")
    send_twice(button(phone, "Renew the key"))
    expect(phone.get_by_role("heading", name="Add a phone")).to_be_visible()


def test_the_guide_goes_on_after_its_answer_is_sent_again(device, tap_in_vain):
    phone = device()
    button(phone, "Quick game").click()
    tap_in_vain(button(phone, "Just roll"))
    button(phone, "Just roll").click()
    expect(phone.locator("dialog[open]")).to_contain_text("count out 6")
    tap_in_vain(button(phone, "Skip"))
    button(phone, "Skip").click()
    expect_no_sheet(phone)
    expect(button(phone, "Roll")).to_be_enabled()
