"""The guide to a first game, and its question."""

import pytest
from playwright.sync_api import expect

from tests.browser import pocket
from tests.browser.table import button, expect_no_sheet, layout_faults, link, tap

QUESTION = "How much help for Red?"


def guide_of(page):
    return page.locator("dialog[open]:not(.held)")


def test_the_answer_reaches_a_second_phone_which_gets_no_guide(device):
    first = device()
    button(first, "Quick game").click()
    expect(guide_of(first)).to_contain_text(QUESTION)
    second = device(first.url)
    expect(button(second, "Two or more attacks")).to_be_visible()
    expect_no_sheet(second)
    button(first, "Just roll").click()
    expect(button(second, "Two or more attacks")).to_have_count(0)
    expect(guide_of(first)).to_contain_text("count out 6")
    tap(second, "Roll")
    expect_no_sheet(first)


@pytest.mark.parametrize("way_out", ["Skip", "Close", "Escape"])
def test_a_reload_keeps_the_guide_until_it_is_closed(device, way_out):
    phone = device()
    button(phone, "Quick game").click()
    expect(guide_of(phone)).to_contain_text(QUESTION)
    phone.reload()
    expect(guide_of(phone)).to_contain_text(QUESTION)
    assert layout_faults(phone) == []
    if way_out == "Escape":
        phone.keyboard.press("Escape")
    else:
        button(phone, way_out).or_(link(phone, way_out)).click()
    expect_no_sheet(phone)
    phone.reload()
    expect(button(phone, "Two or more attacks")).to_be_enabled()
    expect_no_sheet(phone)


def test_the_pocket_app_keeps_the_guide_and_the_answer_through_a_restart(phone):
    page, app = phone.open()
    button(app, "Quick game").click()
    button(app, "Just roll").click()
    link(app, "Next").click()
    expect(guide_of(app)).to_contain_text("Then just roll")
    game = "/g/" + app.url.rpartition("/g/")[2]
    phone.kill()
    page, app = phone.open()
    pocket.visit(app, game)
    button(guide_of(app), "Play").click()
    expect_no_sheet(app)
    pocket.visit(app := pocket.reload(page), game)
    tap(app, "Roll")
