"""Replies that come after the player, or the game, has moved on."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import expect_no_sheet, expect_version, link, open_sheet
from tests.d20_records import record
from tests.games.evening import win
from tests.serving import wait_for

# A kept reply is read already, so the page has acted on it by the time `deliver` returns.
KEEP_THE_NEXT_REPLY = """() => {
  const send = fetch;
  window.fetch = async (...request) => {
    window.fetch = send;
    const answer = await (await send(...request)).json();
    await new Promise((resolve) => (window.deliver = resolve));
    return { status: 200, json: async () => answer };
  };
}"""

EXPOSE_THE_STREAM = """EventSource = class extends EventSource {
  constructor(url) {
    window.stream = super(url);
  }
}"""


def keep_the_reply_to(action, phone):
    phone.evaluate(KEEP_THE_NEXT_REPLY)
    action()
    wait_for(lambda: phone.evaluate("'deliver' in window"))


def deliver(phone):
    phone.evaluate("deliver()")


@pytest.fixture
def game(parent):
    return parent.load(record())


@pytest.fixture
def phone(device, game):
    return device(game)


def test_a_sheet_shows_a_move_that_was_made_while_it_was_on_its_way(phone, parent, game):
    sheet = open_sheet(phone, "Menu")
    keep_the_reply_to(link(sheet, "Turn-by-turn log").click, phone)
    parent.play(game, 3)
    expect_version(phone, 1)
    deliver(phone)
    expect(sheet).to_contain_text("Mia rolled 3")


def test_an_older_copy_of_a_sheet_never_replaces_a_newer_one(phone, parent, game):
    log = open_sheet(phone, "Menu", "Turn-by-turn log")
    keep_the_reply_to(lambda: parent.play(game, 3), phone)
    parent.play(game, 2)
    expect(log).to_contain_text("Dad rolled 2")
    deliver(phone)
    assert "Dad rolled 2" in log.inner_text()


@pytest.mark.parametrize("way", ["Close", "Back", "Escape"])
def test_a_closed_sheet_stays_closed_though_the_next_was_on_its_way(phone, way):
    sheet = open_sheet(phone, "Menu")
    keep_the_reply_to(link(sheet, "Fix the table").click, phone)
    {
        "Close": link(sheet, "Close").click,
        "Back": lambda: phone.evaluate("history.back()"),
        "Escape": lambda: phone.keyboard.press("Escape"),
    }[way]()
    expect_no_sheet(phone)
    deliver(phone)
    assert sheet.count() == 0


@pytest.mark.parametrize("first", ["Menu", "Mia’s card"])
def test_the_sheet_that_was_asked_for_last_stays_with_what_was_typed(phone, first):
    keep_the_reply_to(link(phone, first).click, phone)
    name = open_sheet(phone, "Mia’s card").get_by_label("Name")
    name.fill("Pika")
    deliver(phone)
    assert name.input_value() == "Pika"


def test_an_old_table_that_comes_late_keeps_nobody_from_the_rematch(device, parent):
    game, phone = win(parent, parent.start("quick"), 0), device()
    phone.add_init_script(EXPOSE_THE_STREAM)
    phone.goto(game)
    wait_for(lambda: phone.evaluate("window.stream?.readyState === 1"))
    keep_the_reply_to(lambda: phone.evaluate("stream.onerror()"), phone)
    phone.evaluate("() => { window.deliverTheOldTable = deliver; delete window.deliver; }")

    keep_the_reply_to(lambda: parent.submit(f"{game}/rematch"), phone)
    phone.evaluate("deliverTheOldTable()")
    deliver(phone)
    expect_version(phone, 0)
