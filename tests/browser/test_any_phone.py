"""Old phones, and small fingers that tap twice."""

import pytest
from playwright.sync_api import expect

from tests.browser.old_phone import as_on_ios_15
from tests.browser.table import (
    ROLL,
    button,
    expect_no_sheet,
    expect_version,
    layout_faults,
    link,
    open_sheet,
    play_to_the_end,
    start,
    tap,
)
from tests.d20_records import kind, record
from tests.serving import wait_for


@pytest.fixture
def old_phone(device):
    as_on_ios_15(phone := device(viewport={"width": 320, "height": 454}))
    phone.reload()
    return phone


def test_a_whole_game_and_its_sheets_work_without_what_ios_15_lacks(old_phone):
    start(old_phone, "Quick game")
    old_phone.evaluate("window.neverReloaded = true")
    sheet = open_sheet(old_phone, "Menu")
    expect(button(sheet, "Voice")).to_be_visible()
    expect(button(sheet, "Vibration")).to_have_count(0)
    link(sheet, "Close").click()
    button(open_sheet(old_phone, "Menu", "Fix the table"), "Knock out").first.click()
    expect_version(old_phone, 1)
    expect_no_sheet(old_phone)
    tap(old_phone, "Undo")
    play_to_the_end(old_phone)
    assert layout_faults(old_phone) == []
    button(old_phone, "Rematch").click()
    expect_version(old_phone, 0)
    assert old_phone.evaluate("window.neverReloaded")


def test_yes_and_no_are_uncovered_on_ios_15(old_phone, parent):
    old_phone.goto(parent.load(record(kind(0), 17)))
    assert layout_faults(old_phone) == []
    tap(old_phone, "Yes")


def test_anything_older_plays_with_plain_forms_and_has_no_switch_for_effects(device):
    phone = device()
    phone.add_init_script("delete Element.prototype.replaceChildren")
    start(phone, "Quick game")
    phone.evaluate("window.neverReloaded = true")
    tap(phone, *ROLL)
    assert phone.evaluate("window.neverReloaded") is None
    link(phone, "Menu").click()
    expect(link(phone, "Seats and screen")).to_be_visible()
    expect(button(phone, "Sounds", "Voice")).to_have_count(0)
    link(phone, "Seats and screen").click()
    expect(button(phone, "Switch ends")).to_be_visible()
    expect(button(phone, "Vibration", "Keep the screen on")).to_have_count(0)


def test_escape_and_the_backdrop_close_a_sheet(device, parent):
    phone = device(parent.start())
    open_sheet(phone, "Share")
    phone.keyboard.press("Escape")
    expect_no_sheet(phone)
    open_sheet(phone, "Share")
    phone.touchscreen.tap(180, 5)
    expect_no_sheet(phone)


def tap_twice(phone, target, version):
    """600 ms apart by the page's clock. Nothing may accept the second tap."""
    phone.clock.install()
    phone.reload()
    expect(target).to_be_enabled()
    phone.clock.pause_at(phone.evaluate("Date.now() / 1000 + 1"))
    box = target.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    phone.touchscreen.tap(*spot)
    expect_version(phone, version)
    phone.clock.run_for(600)
    expect(phone.locator("#board button:enabled")).to_have_count(0)
    phone.touchscreen.tap(*spot)
    phone.clock.resume()
    expect(button(phone, "Undo")).to_be_enabled()


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
@pytest.mark.parametrize("name", ["Roll", "Undo"])
def test_two_taps_600_ms_apart_make_one_move(device, parent, motion, name):
    game = parent.load(record(kind(0), kind(1), 1, 1, 1))
    phone = device(game, reduced_motion=motion, real_waits=True)
    tap_twice(phone, button(phone, name), 6)
    assert parent.version(game) == 6


def test_a_tap_before_the_scripts_have_arrived_makes_no_move(device, parent):
    game, phone, waiting = parent.start(), device(), []
    phone.route("**/table.js", lambda route: waiting.append(route))
    phone.goto(game, wait_until="commit")
    box = button(phone, *ROLL).bounding_box()
    phone.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    wait_for(lambda: phone.title() and waiting)  # handlers run only during a call to the page
    expect(button(phone, *ROLL)).to_be_disabled()  # so Playwright's own click waits
    waiting[0].continue_()
    tap(phone, *ROLL)
    assert parent.version(game) == 1


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_two_taps_never_skip_the_winner_screen(device, parent, motion):
    game = parent.load(record(1, kind(1), 17, sizes=(1, 1)))
    phone = device(game, reduced_motion=motion, real_waits=True)
    tap_twice(phone, button(phone, "Yes"), 4)
    expect(phone.get_by_role("heading", name="Dad wins")).to_be_visible()
    assert "data-rematch" not in parent.get(game).text


def test_the_second_tap_on_a_link_does_nothing_on_the_next_page(device):
    phone = device(real_waits=True)
    phone.clock.install()
    phone.clock.pause_at(phone.evaluate("Date.now() / 1000 + 1"))
    box = link(phone, "Grown-ups").bounding_box()
    spot = [box["x"] + 20, box["y"] + 20]
    page_is_touched = "([x, y]) => document.elementFromPoint(x, y).closest('main') !== null"
    phone.touchscreen.tap(*spot)
    phone.wait_for_url("**/grown-ups")
    phone.clock.run_for(600)
    assert not phone.evaluate(page_is_touched, spot)
    phone.clock.run_for(200)
    assert phone.evaluate(page_is_touched, spot)


def test_plain_forms_are_covered_for_longer_than_a_double_tap(device, parent):
    phone = device()
    phone.add_init_script("delete Element.prototype.replaceChildren")
    phone.goto(parent.start())
    lasts = "getComputedStyle(document.querySelector('main'), '::after').animationDuration"
    assert float(phone.evaluate(lasts).removesuffix("s")) > 0.6
