"""Search, lists and photos on the phone alone, with the parts that are fetched when wanted."""

import re
import threading

import pytest
from playwright.sync_api import expect

from tests.browser import pocket
from tests.browser.pocket import START_MS, reload, visit
from tests.browser.table import button, faults, link, start
from tests.decks.spreadsheets import workbook
from tests.photos import drawn_photos
from tests.photos.drawn_photos import HOME_MADE, PIKACHU, SQUIRTLE
from tests.pocket.sites import publish_again

READING_MS = 240_000  # the tests' WebAssembly is not optimised


def choose(app, content, name="image.jpg"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    app.locator("[type=file]").first.set_input_files(file)


def search(app, text):
    visit(app, "/decks")
    button(app, "New deck").click()
    app.get_by_role("searchbox").fill(text)


def tap_its_numbers(app):
    link(app, "Tap its three numbers").click()
    for group, number in (("HP", "150"), ("Attack", "20"), ("Second attack", "90")):
        chips = app.get_by_role("group", name=group).first
        chips.get_by_role("radio", name=number, exact=True).check()
    button(app, "That’s my card").click()
    button(app, "Keep them all").click()
    expect(link(app, "My card · 150 HP").locator("img")).to_have_js_property("naturalWidth", 216)


def test_the_parts_come_when_wanted_and_then_everything_works_with_no_signal(new_phone, host):
    app = pocket.install(page := new_phone.new_tab(), host.url)
    assert host.bytes_sent < 8_000_000
    may_go_on = threading.Event()
    host.before = lambda path: "/parts/" not in path or may_go_on.wait(60)
    search(app, "peekachoo")
    banner = page.locator("[data-extras]")
    expect(banner).to_contain_text("Getting the cards", use_inner_text=True)
    expect(banner.locator("output")).to_have_text(re.compile(r"^\d\.\d$"))
    button(page, "Not now").click()
    expect(app.get_by_text("Get the cards")).to_be_visible()
    may_go_on.set()
    app.get_by_role("searchbox").fill("peekachu")
    expect(button(app, "Pikachu").first).to_be_visible(timeout=START_MS)
    expect(banner).to_be_hidden()
    assert host.bytes_sent < 10_000_000

    host.is_missing = lambda path: True
    visit(app, "/decks")
    choose(app, drawn_photos.photo([PIKACHU, SQUIRTLE._replace(turned=180)]))
    expect(app.get_by_role("alert").first).to_contain_text("Find a signal")
    assert faults(app) == []
    host.is_missing = lambda path: False
    visit(app, "/grown-ups")
    button(app, "Get the cards").click()
    page.get_by_role("dialog", name="Ready for no signal").get_by_role("button").click()
    host.close()

    visit(app := reload(page), "/decks")
    link(app, "Not kept yet").click()
    button(app, "Try again").click()
    expect(app.get_by_role("heading", name="2 Pokémon found")).to_be_visible(timeout=READING_MS)
    assert len(page.workers) == 1  # the reader's has ended, and its memory with it
    button(app, "Keep them all").click()
    expect(button(app, "Red")).to_be_visible()
    asking = app.url
    with app.expect_navigation(url=lambda address: address != asking):  # or it cuts in below
        button(app, "Red").click()
    visit(app, "/")
    start(app)
    for picture in app.locator(".picks img").all()[:2]:
        expect(picture).to_have_js_property("naturalWidth", 216)
    expect(app.locator(".picks img")).to_have_count(2)

    visit(app, "/decks/import")
    rows = [["Qty", "Name", "Set", "Card Number"], [2, "Charizard", "BS", 4]]
    choose(app, workbook(Cards=rows), "cards.xlsx")
    button(app, "Read the list").click()
    expect(app.locator("#tally")).to_have_text("2 of 20", timeout=START_MS)
    visit(app, "/official/check")
    app.locator("textarea").fill("5 PikachÃº BS 58\n1 Charizrd")
    app.locator("form:has(textarea) [type=submit]").last.click()
    expect(app.locator("main")).to_contain_text("60")


def test_a_phone_that_cannot_read_says_so_and_takes_three_numbers(phone):
    _, app = phone.open()
    visit(app, "/decks")
    choose(app, drawn_photos.photo([HOME_MADE]))
    expect(app.get_by_role("alert").first).to_contain_text("not on this phone yet")
    tap_its_numbers(app)


@pytest.mark.release
def test_a_reader_that_runs_out_of_memory_or_takes_the_tab_with_it_loses_nothing(new_phone, host):
    app = pocket.install(page := new_phone.new_tab(), host.url)
    pocket.add_a_deck(app)
    visit(app, "/decks")
    no_memory = "WebAssembly.Memory = function () { throw new RangeError('Out of memory') }; 0"
    pocket.fake_in_new_workers(page, no_memory)
    choose(app, drawn_photos.photo([HOME_MADE]))
    expect(app.get_by_role("alert").first).to_contain_text("memory ran out", timeout=READING_MS)
    page.close()

    _, app = new_phone.open()
    visit(app, "/decks")
    link(app, "Not kept yet").click()
    button(app, "Try again").click()
    app.get_by_role("heading", name="Reading the photo").wait_for()
    new_phone.kill()
    _, app = new_phone.open()
    visit(app, "/decks")
    expect(link(app, "Pokémon Sparky").or_(link(app, "My deck")).first).to_be_visible()
    link(app, "Not kept yet").click()
    expect(app.get_by_role("alert").first).to_contain_text("cut short")
    tap_its_numbers(app)


@pytest.mark.release
def test_a_heic_is_read_and_what_is_no_picture_is_refused(new_phone, host):
    pytest.importorskip("companion.server.photo_files", reason="writes the HEIC")
    visit(app := pocket.install(new_phone.new_tab(), host.url), "/decks")
    choose(app, b"2 Pikachu")
    expect(app.get_by_role("alert").first).to_contain_text("cannot open", timeout=READING_MS)
    choose(app, drawn_photos.photo([PIKACHU], format="HEIF"), "image.heic")
    expect(app.get_by_role("heading", name="1 Pokémon found")).to_be_visible(timeout=READING_MS)


@pytest.mark.release
def test_a_new_version_brings_the_parts_that_this_phone_had(new_phone, host, pocket_site, tmp_path):
    app = pocket.install(page := new_phone.new_tab(), host.url)
    search(app, "pika")
    expect(button(app, "Pikachu").first).to_be_visible(timeout=START_MS)
    host.folder = publish_again(pocket_site, tmp_path / "next")
    page.evaluate(pocket.LOOK_FOR_AN_UPDATE)
    with page.expect_event("load", timeout=START_MS):
        visit(app, "/")
    assert host.bytes_sent < 10_000_000
    host.close()
    assert [name.endswith("next") for name in page.evaluate("caches.keys()")] == [True]
    search(app := pocket.app_in(page), "squir")
    expect(button(app, "Squirtle").first).to_be_visible(timeout=START_MS)
