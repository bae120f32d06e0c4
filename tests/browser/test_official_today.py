"""Today's rules in a real browser, and the official table's tight spots."""

import pytest
from playwright.sync_api import expect

from companion.catalogue.download import download
from tests.browser.table import (
    button,
    expect_no_sheet,
    is_over,
    layout_faults,
    link,
    open_sheet,
    serious_accessibility_faults,
    start,
    tap,
)
from tests.browser.test_official import FULL, choose, open_attacks, side
from tests.catalogue.full_data import SHARED_CARDS, STANDIN, standin
from tests.catalogue.service import CardService
from tests.official.playing import PASS, START, VULPIX, record

UPSIDE_DOWN = "matrix(-1, 0, 0, -1, 0, 0)"
LISTS = {"miraidon-ex": "Miraidon ex", "pikachu-ex": "Pikachu ex"}


def bench(page, seat, place, name):
    side(page, seat).get_by_role("link", name=place).click()
    choose(page, page.locator(".known").get_by_role("button", name=name).first)


def attack(page):
    """With the card's biggest attack, through whatever the sheet asks."""
    biggest = open_attacks(page).locator(".aim").last
    if biggest.get_attribute("href"):
        biggest.click()
        biggest = button(page, "Attack!")
    choose(page, biggest)


@pytest.mark.skipif(not STANDIN.exists(), reason="needs the data in ../shared/cards")
@pytest.mark.release
def test_a_whole_game_with_two_real_lists(server, device, parent):
    with standin() as source:
        download(server.data_dir, source)
    for name in LISTS:
        text = (SHARED_CARDS / "decklists" / f"{name}.txt").read_text("utf-8")
        parent.submit("/decks/import", {"name": name, "text": text})
    page = device("/official")
    for seat, name in enumerate(LISTS):
        page.get_by_label("Saved deck").nth(seat).select_option(label=name)
    start(page)
    tap(page, "Flip the coin")
    tap(page, "I go first")
    for seat, name in enumerate(LISTS.values()):
        for place in ("Active Pokémon", "+ Bench", "+ Bench", "+ Bench"):
            bench(page, seat, place, name)
    tap(page, "Start")
    expect(link(page, "Attack not now")).to_be_visible()
    tap(page, "Pass")
    for _ in range(40):
        assert layout_faults(page) == []
        if is_over(page):
            break
        if button(page, "Send in").count():
            choose(page, button(page, "Send in").first)
            continue
        link(page.locator(".controls"), "Energy").click()
        choose(page, page.get_by_role("button", name="Energy for").first)
        attack(page)
    expect(page.locator(".hero")).to_contain_text("took the last prize")
    expect(page.locator(".honours")).to_contain_text("discard pile · 3")  # 2 prizes each
    expect(page.locator(".podium .card")).to_have_count(2)


def test_an_unknown_weakness_is_answered_in_the_sheet_and_a_second_phone_follows(device, parent):
    gap = {"name": "Oddish", "hp": 50, "types": ["Grass"], "weakness_unknown": True}
    game = parent.load(record(START, dad=[gap], format=2))
    sheets = [open_sheet(device(game), "Attack") for _ in range(2)]
    page = sheets[0].page
    assert layout_faults(page) + serious_accessibility_faults(page) == []
    tap(page, "Yes")
    for sheet in sheets:
        expect(sheet).to_contain_text("20 ×2 Weakness = 40")
    tap(page, "Splash")
    expect_no_sheet(page)


@pytest.mark.parametrize("height", [640, 500])
def test_the_sum_never_covers_the_box_being_typed_in(device, parent, height):
    page = device(parent.load(record(START, **FULL)), viewport={"width": 360, "height": height})
    sheet = open_sheet(page, "Attack", "Another attack")
    sheet.locator("summary").click()
    is_on_top = """(box) => {
      const { x, top, bottom } = box.getBoundingClientRect();
      return [top + 2, bottom - 2].every((y) => document.elementFromPoint(x + 20, y) === box);
    }"""
    for count, box in enumerate(sheet.locator(".splash input").all(), 1):
        box.fill("10")
        expect(sheet.locator(".sum small")).to_have_count(count)
        assert box.evaluate(is_on_top), count
    assert count == 10
    assert serious_accessibility_faults(page) == []


def test_the_far_players_sheet_turns_to_the_keyboard(server, device, parent):
    with CardService() as service:
        download(server.data_dir, service.source)
    page = device(parent.load(record(START, PASS, dad=[VULPIX])))
    sheet = open_sheet(page, "+ Bench")
    expect(sheet).to_have_css("transform", UPSIDE_DOWN)
    page.get_by_role("searchbox").tap()
    expect(sheet).to_have_css("transform", "none")
    page.keyboard.type("ralts")
    choose(page, page.locator(".printing").first)
    expect(side(page, 1)).to_contain_text("Ralts")


@pytest.mark.parametrize("edition", ["2025", "2003-2on2"])
def test_a_name_keeps_its_ex_on_the_narrowest_screen(device, parent, edition):
    cards = [{"name": f"Origin Forme Palkia {box}", "hp": 280} for box in ("ex", "VSTAR") * 3]
    game = parent.load(record(START, mia=cards, dad=cards, edition=edition))
    page = device(game, viewport={"width": 320, "height": 568})
    cut = """(names) => names.map((name) => {
      const ending = new Range();
      ending.selectNode(name.lastChild);
      const inner = ending.getBoundingClientRect();
      const outer = name.closest(".place").getBoundingClientRect();
      return inner.width < 10 || inner.left < outer.left || inner.right > outer.right;
    })"""
    assert page.locator(".place .name").evaluate_all(cut) == [False] * 12


def test_a_blow_is_acted_out_and_holds_nobody_up(device, parent):
    page = device(parent.load(record(START, **FULL)), reduced_motion="no-preference")
    page.evaluate("""() => {
      window.acts = [];
      addEventListener("animationstart", (event) => acts.push(event.animationName));
    }""")
    open_sheet(page, "Attack", "Fizz")
    button(page, "40 damage").click()
    tap(page, "Attack!")
    page.wait_for_function("() => ['lunge', 'burst', 'fall'].every((act) => acts.includes(act))")
    expect(page.locator(".burst")).to_have_css("pointer-events", "none")
    expect(page.locator(".burst")).to_have_css("opacity", "0")
