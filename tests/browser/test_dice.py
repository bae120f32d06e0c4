"""The page "Die and score"."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import button, layout_faults, serious_accessibility_faults, start


def test_the_coin_takes_the_place_of_the_die_and_shows_what_is_said(device):
    page = device("/dice")
    die, coin = page.locator(".big-die .die"), page.locator(".big-die .coin")
    for byte, face in enumerate(("Heads", "Tails")):
        page.evaluate("byte => { crypto.getRandomValues = () => [byte] }", byte)
        button(page, "Flip a coin").click()
        expect(page.get_by_role("status")).to_have_text(face)
        expect(coin.locator("use")).to_have_attribute("href", f"#coin-{face.lower()}")
    expect(coin).to_be_visible()
    expect(die).to_be_hidden()
    button(page, "Roll").click()
    expect(die).to_be_visible()
    expect(coin).to_be_hidden()


def test_two_taps_600_ms_apart_make_one_roll(device):
    page = device("/dice")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    rolls, roll = page.locator(".last-rolls li"), button(page, "Roll")
    roll.click()
    page.clock.run_for(600)
    roll.click(force=True)
    page.clock.resume()
    expect(roll).to_be_enabled()
    expect(rolls).to_have_count(1)


@pytest.mark.parametrize("has_scripts", [True, False])
def test_quick_score_starts_in_one_tap(device, has_scripts):
    page = device("/dice", java_script_enabled=has_scripts)
    start(page, "Quick score")
    expect(page.locator("[data-version]")).to_have_attribute("data-version", "0")


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1280, 800)])
def test_it_fits_with_no_scrolling(device, size):
    page = device("/dice?roll", viewport=dict(zip(("width", "height"), size, strict=True)))
    assert layout_faults(page) + serious_accessibility_faults(page) == []
