"""The first evening: Home, and the page behind a face."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import button, layout_faults, link, serious_accessibility_faults
from tests.d20_records import record
from tests.people.pages import add, looks, next_game

# Takes over Home's timer, so that a test says when it refreshes, and knows when it has.
REFRESH_BY_HAND = """
  window.setInterval = (refresh, _, part) => {
    if (part?.matches(".lobby")) window.refreshHome = () => refresh(part);
  };
"""


def size(width, height):
    return {"width": width, "height": height}


def test_home_fits_every_screen_and_only_a_wide_one_shows_the_code(device, parent):
    page = device()
    for has_games in (False, True):
        for width, height in ((360, 640), (390, 664), (640, 360), (844, 390), (1280, 800)):
            page.set_viewport_size(size(width, height))
            page.reload()
            assert layout_faults(page) == [], (width, has_games)
            expect(page.get_by_alt_text("QR")).to_be_visible(visible=width == 1280)
        assert serious_accessibility_faults(page) == []
        parent.load(record(20)), parent.load(record(1))


def test_everything_is_in_reach_on_a_tiny_screen_with_large_letters(device, parent):
    add(parent, "W" * 20), parent.load(record(20)), parent.load(record(1))
    phone = device(viewport=size(320, 454))
    for path in ("/", "/seats/0", "/grown-ups", "/people/1"):
        phone.goto(path)
        phone.evaluate("document.documentElement.style.fontSize = '20px'")
        for target in phone.locator("a:visible, button:visible, input:visible").all():
            target.click(trial=True)
        faults = layout_faults(phone, may_scroll=True) + serious_accessibility_faults(phone)
        assert faults == [], path


@pytest.mark.parametrize("has_script", [True, False])
def test_a_child_makes_herself_without_typing_and_is_made_youngest(device, parent, has_script):
    add(parent, "Dad")
    phone = device(java_script_enabled=has_script)
    link(phone, "Blue").click()
    phone.get_by_role("radio", name="Rabbit").check()
    phone.get_by_role("radio", name="pink").check()
    if has_script:
        expect(phone.get_by_label("Name")).to_have_attribute("placeholder", "Pink Rabbit")
    button(phone, "That’s me!").click()
    link(phone, "Who is younger?").click()
    phone.get_by_role("radio", name="Older than Pink Rabbit").check()
    button(phone, "Save").click()
    expect(phone.get_by_text("Pink Rabbit is youngest, and starts.")).to_be_visible()
    written = next_game(parent)
    assert (looks(written)[1], written["first"]) == (("Pink Rabbit", "pink", "bolt"), 1)


def test_the_picker_takes_no_tap_while_a_double_tap_may_be_landing(device):
    phone = device()
    phone.add_init_script("performance.now = () => 0; window.setTimeout = () => {}")
    link(phone, "Red").click()
    expect(button(phone, "Blue")).to_be_disabled()


@pytest.fixture
def home(device):
    phone = device()
    phone.add_init_script(REFRESH_BY_HAND)
    phone.reload()
    return phone


def test_a_refresh_under_a_finger_does_not_eat_the_tap(home, parent):
    button(home, "Quick game").hover()
    home.mouse.down()
    parent.load(record(20))
    home.evaluate("refreshHome()")
    home.mouse.up()
    home.wait_for_url("**/g/*")


def test_a_refresh_moves_no_button_and_keeps_the_focus(home, parent):
    start = button(home, "Start game")
    start.focus()
    place = start.bounding_box()
    parent.load(record(20))
    home.evaluate("refreshHome()")
    expect(link(home, "Carry on")).to_be_visible()
    expect(start).to_be_focused()
    assert start.bounding_box() == place
