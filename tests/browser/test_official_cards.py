"""A game in a real browser, with real cards that each print something out of the ordinary."""

import pytest
from playwright.sync_api import expect

from companion.catalogue.download import download
from tests.browser.table import button, faults, link, open_sheet, start, tap
from tests.browser.test_official import choose, open_attacks, put_down, side
from tests.catalogue.full_data import STANDIN, standin

DECK = """2 Charmander 46/102
1 Charizard 4/102
1 Pichu 12/111
1 Pikachu 58/102
1 Sableye 070/196
2 Eevee
2 Mysterious Fossil
2 Rare Candy"""


def known(page, name):
    return page.locator(".known").get_by_role("button", name=name).first


def look(page):
    assert faults(page) == []


@pytest.mark.skipif(not STANDIN.exists(), reason="needs the data in ../shared/cards")
@pytest.mark.release
def test_a_game_follows_what_the_cards_print(server, device, parent):
    with standin() as source:
        download(server.data_dir, source)
    parent.submit("/decks/import", {"name": "Odd ones", "text": DECK})
    page = device("/official")
    page.get_by_label("Saved deck").first.select_option(label="Odd ones")
    page.get_by_role("radio", name="2", exact=True).check()
    start(page)
    tap(page, "Flip the coin")
    tap(page, "I go first")
    side(page, 0).get_by_role("link", name="Active Pokémon").click()
    expect(link(page, "Eevee")).to_be_visible()
    look(page)
    choose(page, known(page, "Charmander"))
    for name in ("Pichu", "Mysterious Fossil", "Sableye"):
        side(page, 0).get_by_role("link", name="+ Bench").click()
        choose(page, known(page, name))
    put_down(page, 1, "Active Pokémon", "staryu")
    side(page, 1).get_by_role("link", name="+ Bench").click()
    page.get_by_role("searchbox").fill("fossil")
    expect(page.locator(".printing").first).to_contain_text("Mysterious Fossil")
    look(page)
    choose(page, page.locator(".printing").first)
    tap(page, "Start")
    tap(page, "Pass")
    tap(page, "Pass")
    if not side(page, 0).locator(".controls").count():
        tap(page, "Pass")

    open_sheet(page, "Evolve")
    choose(page, known(page, "Pikachu"))
    open_sheet(page, "Evolve")
    look(page)
    choose(page, known(page, "with Rare Candy"))
    open_sheet(page, "Trainer", "Tool")
    page.get_by_role("radio", name="+100").check()
    look(page)
    choose(page, button(page, "Tool for Charizard"))
    expect(side(page, 0)).to_contain_text("220/220")
    tap(page, "Pass")

    open_sheet(page, "Evolve")
    page.get_by_role("searchbox").fill("mega starmie ex")
    choose(page, page.locator(".printing", has_text="Nebula Beam").first)
    open_attacks(page).get_by_role("link", name="Nebula Beam 210 damage").click()
    expect(page.get_by_label("Leave out Weakness")).to_be_checked()
    expect(page.get_by_label("Leave out Weakness")).to_be_in_viewport()
    look(page)
    choose(page, button(page, "Attack!"))
    expect(side(page, 0)).to_contain_text("10/220")

    side(page, 0).get_by_role("link", name="Sableye").click()
    choose(page, button(page, "Switch with"))
    open_attacks(page).get_by_role("link", name="Lost Mine").click()
    button(page, "110 damage").click()
    page.get_by_role("textbox", name="Mysterious Fossil").first.fill("10")
    expect(page.locator("[data-working]")).to_contain_text("will be knocked out")
    look(page)
    choose(page, button(page, "Attack!"))
    expect(page.locator(".news")).to_contain_text("for no prize")
    expect(side(page, 0)).to_contain_text("2 prizes")
    look(page)
