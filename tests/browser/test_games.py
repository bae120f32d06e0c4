"""Whole games and single taps, on a small phone over plain http."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    ROLL,
    button,
    expect_version,
    is_over,
    link,
    open_sheet,
    pile,
    play_to_the_end,
    scan,
    start,
    tap,
    version,
)
from tests.d20_records import kind, record

LAPTOP = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}


def test_a_whole_classic_game_with_no_typing(device):
    phone = device()
    assert phone.evaluate("isSecureContext") is False
    start(phone)
    phone.evaluate("window.neverReloaded = true")
    taps = play_to_the_end(phone)
    assert version(phone) == taps >= 39
    assert phone.evaluate("window.neverReloaded")
    expect(phone.get_by_role("link", name="graveyard · 20")).to_be_visible()
    tap(phone, "Undo")
    assert not is_over(phone)


def test_a_whole_game_without_javascript(device):
    phone = device(java_script_enabled=False)
    # Here the wait after a tap is an animation.
    phone.context.new_cdp_session(phone).send("Animation.setPlaybackRate", {"playbackRate": 30})
    start(phone, "Quick game")
    play_to_the_end(phone)
    phone.get_by_role("link", name="Menu").click()
    phone.get_by_role("link", name="Turn-by-turn log").click()
    expect(phone.get_by_text("Turn 1", exact=True)).to_be_attached()
    phone.get_by_role("link", name="Back to the table").click()
    button(phone, "Rematch").click()
    expect_version(phone, 0)


def test_the_laptop_s_qr_code_lets_a_phone_start_a_game(device, server):
    laptop = device(**LAPTOP)
    expect(laptop.get_by_alt_text("QR")).to_have_js_property("complete", True)
    assert scan(laptop) == server.link
    phone = device(server.link.removeprefix(server.origin), household=False)
    expect(button(phone, "Start game")).to_be_visible()


def test_the_winner_s_qr_code_opens_that_screen_on_a_friend_s_phone(device, parent):
    phone = device(parent.load(record(*[20] * 39)), viewport={"width": 375, "height": 553})
    expect(phone.get_by_text("Show a friend")).to_be_in_viewport(ratio=1)
    friend = device(scan(phone), household=False)
    assert friend.url.startswith(f"{phone.url}?pass=")
    expect(friend.get_by_role("heading", name="Mia wins")).to_be_visible()
    assert [page.get_by_role("link", name="Home").count() for page in (phone, friend)] == [1, 0]


def test_a_real_die_takes_one_tap_a_roll_and_is_remembered(device, parent):
    phone = device(game := parent.start())
    button(phone, "Real die").click()
    expect(button(phone, "App die")).to_be_visible()
    tap(phone, "One attack")
    expect(button(phone, "Roll")).to_have_count(0)
    tap(phone, "20")
    assert parent.record(game)["moves"] == [
        kind(0, "one"),
        {"do": "roll", "value": 20, "real": True},
    ]
    phone.goto(parent.load(record(kind(0))))
    expect(button(phone, "7")).to_be_visible()


def test_reload_and_back_repeat_nothing(device):
    phone = device()
    start(phone)
    tap(phone, *ROLL)
    phone.reload()
    phone.go_back()
    expect(phone.get_by_role("link", name="Resume")).to_have_count(1)
    phone.go_forward()
    expect_version(phone, 1)


@pytest.mark.parametrize("cause", ["a sheet closes", "another phone moves"])
def test_buttons_that_have_just_appeared_wait_a_moment(device, parent, cause):
    phone = device(game := parent.load(record(kind(0), kind(1))))
    if cause == "a sheet closes":
        open_sheet(phone, "Menu")
    expect(phone.locator(".held")).to_have_count(0)
    phone.clock.install()
    phone.clock.pause_at(phone.evaluate("Date.now() / 1000 + 1"))
    if cause == "a sheet closes":
        phone.get_by_role("link", name="Close").click()
    else:
        parent.play(game, 1)
    expect(button(phone, "Roll")).to_be_disabled()
    phone.clock.resume()
    expect(button(phone, "Roll")).to_be_enabled()


def test_a_mistake_in_the_options_is_scrolled_into_sight(device):
    phone = device("/options")
    phone.get_by_label("Cards each").fill("")
    button(phone, "Start game").click()
    expect(phone.get_by_text("Type a number")).to_be_in_viewport(ratio=1)


def test_a_bad_card_keeps_the_sheet_open_with_what_was_typed(device, parent):
    phone = device(parent.load(record()))
    sheet = open_sheet(phone, "Mia’s card")
    sheet.get_by_label("Name").fill("Flabébé")
    sheet.get_by_label("HP").fill("abc")
    button(sheet, "That’s my card").click()
    expect(sheet.get_by_label("HP")).to_have_accessible_description("Type a number from 1 to 9990.")
    sheet.get_by_label("HP").fill("30 HP")
    button(sheet, "That’s my card").click()
    expect(link(phone, "Mia’s card: Flabébé")).to_be_visible()
    expect(sheet).to_have_count(0)


def test_fixing_the_table_and_finishing_early(device, parent):
    phone = device(parent.load(record()))
    fixes = open_sheet(phone, "Menu", "Fix the table").get_by_role("region", name="Dad’s card")
    button(fixes, "Knock out").click()
    expect(pile(phone, "Dad: 19 left")).to_be_visible()
    button(open_sheet(phone, "Menu", "Finish now"), "Finish the game").click()
    expect(phone.get_by_role("heading", name="Mia wins")).to_be_visible()


def test_a_game_can_be_played_with_one_key_and_is_announced(device, parent):
    laptop = device(parent.load(record(sizes=(2, 2))), **LAPTOP)
    expect(button(laptop, *ROLL)).to_be_enabled()
    button(laptop, *ROLL).focus()
    for moves in range(1, 200):
        laptop.keyboard.press("Enter")
        expect_version(laptop, moves)
        if is_over(laptop):
            break
        expect(laptop.locator("button:focus:enabled")).to_have_count(1)
    expect(laptop.locator("[aria-live]")).to_contain_text("wins!")


def test_presets_fill_in_the_options(device, parent):
    phone = device("/options")
    button(phone, "Quick").click()
    expect(button(phone, "Quick")).to_have_attribute("aria-pressed", "true")
    written = parent.record(start(phone))
    assert (written["players"][1]["deck_size"], written["retreat_limit"]) == (6, 1)


def test_quick_score_has_a_die_and_is_one_tap_a_card(device):
    phone = device("/dice")
    start(phone, "Quick score")
    button(phone, "Roll").click()
    expect(phone.locator("[aria-live]")).to_have_text(re.compile(r"^([1-9]|1\d|20)$"))
    for name in ("I lost a card (Blue)", "I lost a card (Blue)", "Undo"):
        tap(phone, name)
    expect(pile(phone, "Blue: 19 left")).to_be_visible()


def test_the_dice_roller_goes_on_when_the_server_has_gone(device, server):
    phone = device("/dice")
    server.stop()
    phone.get_by_role("radio", name="No attack").check()
    for _ in range(9):
        button(phone, "Roll").click()
    rolls = phone.get_by_role("list", name="Last rolls").get_by_role("listitem")
    expect(rolls).to_have_count(7)
    last = int(rolls.first.inner_text())
    expect(phone.get_by_role("status")).to_have_text(
        f"{last}: {'Miss' if last < 20 else 'Killshot'}!"
    )
    button(phone, "Flip a coin").click()
    assert phone.get_by_role("status").inner_text() in ("Heads", "Tails")
