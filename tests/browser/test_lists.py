import pytest
from playwright.sync_api import expect

from tests.browser.table import button, faults, link
from tests.browser.test_decks import (
    many_eevees,  # noqa: F401
    new_deck,
)
from tests.catalogue import household
from tests.decks.spreadsheets import workbook

service, catalogue = household.service, household.catalogue
server_environment = household.server_environment

KEYBOARD_UP = {"width": 360, "height": 330}


@pytest.mark.parametrize("has_script", [True, False])
def test_a_deck_is_chosen_from_a_box(device, parent, has_script):
    box = household.fill_box(parent, "Name,Qty\nRalts,40\nSquirtle,30\nLapras,2")
    page = device(box, java_script_enabled=has_script)
    button(page, "Make a deck").click()
    for tally, name in ((1, "Lapras ·"), (2, "Ralts ·"), (1, "One Lapras fewer")):
        page.get_by_role("button", name=name).click()
        expect(page.locator("#tally")).to_have_text(f"{tally} of 20")
    page.get_by_role("searchbox").fill("squ")
    page.keyboard.press("Enter")
    expect(page.locator(".sleeve")).to_have_count(1)
    button(page, "Surprise me").click()
    expect(page.locator("#tally")).to_have_text("20 of 20")
    expect(page.locator(".sleeve")).to_have_count(1)
    assert not has_script or faults(page) == []
    link(page, "Done").click()
    expect(link(page, "Play with this deck")).to_be_visible()


def test_a_box_is_filled_by_search_counted_and_sorted(device, parent):
    page = device(household.fill_box(parent, "2 Ralts\n1 Squirtle"))
    link(page, "Add cards").click()
    page.get_by_role("searchbox").fill("lapr")
    button(page, "Lapras").click()
    expect(button(page, "Lapras")).to_have_attribute("data-copies", "1")
    link(page, "Show the box").click()
    link(page, "Type").click()
    page.get_by_role("link", name="Water").click()
    button(page, "One Lapras fewer").click()
    expect(page.locator(".copies")).to_have_text(["0", "1"])
    expect(page.locator("#tally")).to_have_text("3 cards")
    assert faults(page) == []


def test_an_unclear_table_is_explained_with_one_choice(device):
    page = device("/decks/import")
    page.get_by_label("The list").fill("58,Pikachu,Base Set\n4,Charizard,Base Set")
    button(page, "Read the list").click()
    page.get_by_label("Column 1").select_option("Card number")
    assert faults(page) == []
    button(page, "Read the list").click()
    expect(page.locator(".copies")).to_have_text(["1", "1"])


def test_a_workbook_is_uploaded_and_its_unclear_count_is_asked_for(device, tmp_path):
    file = tmp_path / "Mia.xlsx"
    file.write_bytes(workbook(Notes=[["Hello"]], Cards=[["2 Ralts, 1 Lapras"], ["Pikachu 3"]]))
    page = device("/decks/import")
    page.get_by_label("Or a file").set_input_files(file)
    button(page, "Read the list").click()
    expect(page.get_by_text("“Notes”")).to_be_visible()
    page.get_by_label("How many").select_option("3")
    assert faults(page) == []
    button(page, "Pikachu").first.click()
    expect(page.locator("#tally")).to_have_text("6 of 20")


def test_an_open_line_is_searched_for_with_the_keyboard_up(device, parent):
    deck = household.paste(parent, "1 Ralts\n3 zzzq")
    page = device(f"{deck}/lines", viewport=KEYBOARD_UP)
    page.get_by_role("searchbox").press_sequentially("lapr")
    expect(button(page, "Lapras")).to_be_in_viewport()
    expect(link(page, "Type it by hand")).to_be_in_viewport(ratio=1)
    assert faults(page) == []
    button(page, "Lapras").click()
    expect(page.locator("#tally")).to_have_text("4 of 20")


@pytest.mark.usefixtures("many_eevees")
def test_typing_a_card_by_hand_stays_in_sight_among_guesses(device):
    page = new_deck(device, viewport=KEYBOARD_UP)
    page.get_by_role("searchbox").fill("eevy")
    button(page, "Eevee").nth(20).scroll_into_view_if_needed()
    expect(link(page, "Type a card by hand")).to_be_in_viewport(ratio=1)
    link(page, "Type a card by hand").click()
    expect(button(page, "Add to the deck")).to_be_visible()
