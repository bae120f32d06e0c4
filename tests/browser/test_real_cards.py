import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    button,
    expect_version,
    faults,
    is_over,
    open_sheet,
    pile,
    start,
    tap,
    version,
)
from tests.catalogue import household
from tests.catalogue.household import SPARKS, SPLASH, paste
from tests.d20_records import card, kind, pick, record

service, catalogue = household.service, household.catalogue
server_environment = household.server_environment


@pytest.mark.parametrize(("die", "moves"), [("app", ["pick", "roll"]), ("real", ["pick"])])
def test_a_tap_on_a_picture_s_edge_picks_it_and_throws_only_the_app_s_die(
    device, parent, die, moves
):
    deck = [card(50, 10, 20, name=name) for name in "ABC"]
    page = device(game := parent.load(record(decks=(deck, deck))))
    page.evaluate("die => document.body.dataset.die = die", die)
    expect(button(page, "Pick B,")).to_be_enabled()
    box = page.locator(".picks > *", has_text="B").bounding_box()
    # It lies upside down, so it sinks away from this edge when it is pressed.
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] - 1.5)
    expect_version(page, 1)
    made = parent.record(game)["moves"]
    assert ([each["do"] for each in made], made[0]["index"]) == (moves, 1)


def test_the_defender_picks_on_their_own_phone_and_the_show_strikes_that_card(device, parent):
    deck = [card(10, 10, 20, name=name) for name in ("Ant", "Bee", "Cub")]
    game = parent.load(record(pick(0, 0), 8, decks=(deck, deck)))
    mia, dad = device(game), device(game, reduced_motion="no-preference")
    for seat, page in enumerate((mia, dad)):
        page.evaluate("seat => document.body.dataset.only = seat", seat)
    expect(mia.get_by_label("Waiting for Dad")).to_be_visible()
    expect(button(mia, "Pick Bee,")).to_have_count(0)
    dad.evaluate("""() => new MutationObserver(() => {
      window.struck ??= document.querySelector("[data-act] .side:not(.acting)")?.textContent;
    }).observe(document.body, { subtree: true, attributes: true })""")
    tap(dad, "Pick Bee,")
    assert "Bee" in dad.wait_for_function("() => window.struck").json_value()
    expect(mia.get_by_text("10 = 10", exact=True)).to_be_visible()


def test_a_mighty_card_stays_mighty_when_it_is_named(device, parent):
    page = device(parent.load(record(kind(0, "mighty"))))
    sheet = open_sheet(page, "Mia’s card")
    sheet.get_by_label("Name", exact=True).fill("Zap")
    sheet.get_by_label("HP", exact=True).fill("60")
    tap(page, "That’s my card")
    expect(page.get_by_role("list", name="What each roll does")).to_contain_text("1–14")


def test_a_whole_game_with_two_saved_decks_asks_only_which_card(device, parent):
    household.options(parent, paste(parent, SPARKS), paste(parent, SPLASH))
    page = device("/options")
    expect(button(page, "Start game")).to_contain_text("3 v 3")
    expect(page.get_by_text("The app shuffled these decks")).to_be_visible()
    assert faults(page) == []
    start(page)
    assert faults(page, may_scroll=False) == []
    button(page, "Real die").click()
    expect(button(page, "App die")).to_be_visible()
    for name in ("Pick Charizard,", "1", "Pick Lapras,", "1"):
        tap(page, name)
    tap(page, "15")
    expect(page.get_by_text("Fire Spin 100 against 110 HP").first).to_be_visible()
    assert faults(page, may_scroll=False) == []
    # Only copies of one card are left in each pile, so nothing more is asked.
    for roll in ("20", "1", "20", "1", "20"):
        tap(page, roll)
    assert is_over(page)
    expect(page.get_by_text("knockouts by")).to_contain_text("Lapras")
    expect(page.locator(".podium img").first).to_have_js_property("naturalWidth", 245)
    assert faults(page, may_scroll=False) == []


def test_the_even_sizes_start_in_one_tap(device, parent):
    decks = paste(parent, "6 Pikachu ex"), paste(parent, "6 Ralts")
    household.start_with(parent, *decks)
    page = device("/options")
    button(page, "Play").click()
    expect(pile(page, re.compile(": [1-5] left"))).to_be_visible()


def test_a_card_is_found_corrected_and_saved_from_the_table(device, parent):
    game = parent.start()
    page = device(game)
    sheet = open_sheet(page, "Red’s card")
    sheet.get_by_role("searchbox").press_sequentially("pikachu 58")
    expect(button(sheet, "Pikachu")).to_have_count(1)
    expect(sheet.locator(".found img")).to_have_js_property("naturalWidth", 245)
    expect(sheet.locator(".found img")).to_be_visible()
    assert faults(page, may_scroll=False) == []
    button(sheet, "Pikachu").click()
    expect_version(page, 1)
    expect(sheet).to_have_count(0)

    sheet = open_sheet(page, "Red’s card: Pikachu")
    sheet.get_by_label("HP", exact=True).fill("70")
    button(sheet, "That’s my card").click()
    expect(page.locator(".in-play").first).to_contain_text("70")
    expect(sheet).to_have_count(0)

    parent.play(game, {"do": "finish"})
    button(page, "Save Red’s 1 card").dblclick()
    expect(page.locator("#notice")).to_contain_text("Saved as “Red’s cards”")
    assert (version(page), faults(page, may_scroll=False)) == (3, [])
    page.goto("/decks")
    expect(page.get_by_role("link", name="Red’s cards")).to_have_count(1)
