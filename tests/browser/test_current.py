"""What is on the screen is current, and the browser's own keys do what they seem to."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    ROLL,
    button,
    expect_no_sheet,
    expect_version,
    layout_faults,
    open_sheet,
    place_of,
    serious_accessibility_faults,
    start,
)
from tests.catalogue import household
from tests.d20_records import FINISH, UNDO, record
from tests.official import playing
from tests.people.pages import form_on, page_of
from tests.serving import wait_for

service, catalogue = household.service, household.catalogue
server_environment = household.server_environment

LAPTOP = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False, "has_touch": False}


def test_an_open_table_follows_a_rename_and_a_delete(device, parent):
    phone = device(game := parent.load(record()))
    form_on(parent, page_of(parent, "Mia")).send(name="Mimi")
    expect(phone.get_by_label("Mimi: 20 left")).to_be_visible()
    expect(phone).to_have_title("Mimi v Dad · D20 companion")
    open_sheet(phone, "Menu")
    parent.submit(f"{game.replace('/g/', '/games/')}/delete")
    expect(phone.get_by_role("status")).to_contain_text("may have been deleted")
    expect(button(phone, *ROLL)).to_be_disabled()
    phone.get_by_role("link", name="Home").click()
    expect(button(phone, "Start game")).to_be_visible()


def test_the_winner_screen_closes_any_sheet(device, parent):
    game = parent.load(record())
    phones = [device(game), device(game)]
    open_sheet(phones[0], "Mia’s card")
    open_sheet(phones[1], "Menu", "Fix the table")
    parent.play(game, FINISH)
    for phone in phones:
        expect_no_sheet(phone)
        expect(button(phone, "Rematch")).to_be_enabled()


def test_back_closes_a_sheet_and_then_leaves_the_game(device):
    phone = device()
    game = start(phone)
    open_sheet(phone, "Menu", "Fix the table")
    phone.evaluate("history.back()")
    expect_no_sheet(phone)
    assert phone.url.endswith(game)
    open_sheet(phone, "Menu").get_by_role("link", name="Close").click()
    phone.evaluate("history.back()")
    expect(button(phone, "Start game")).to_be_visible()


def test_back_in_a_rematch_keeps_the_rematch_s_address(device, parent):
    phone = device(game := parent.load(record(20, sizes=(1, 1))))
    open_sheet(phone, "Menu")
    rematch = parent.submit(f"{game}/rematch").headers["location"]
    expect_version(phone, 0)
    open_sheet(phone, "Menu")
    phone.evaluate("history.back()")
    expect_no_sheet(phone)
    assert phone.evaluate("location.pathname") == rematch


@pytest.mark.parametrize(("first", "second"), [("Rematch", "Undo"), ("Undo", "Rematch")])
def test_rematch_and_undo_at_once_leave_everyone_in_one_game(device, parent, first, second):
    game = parent.load(record(20, sizes=(1, 1)))
    early, late, held = device(game), device(game), []
    late.route(f"**{game}**", lambda r: held.append(r) if r.request.post_data else r.continue_())
    button(late, second).click()
    wait_for(lambda: late.evaluate("true") and held)
    button(early, first).click()
    for phone in (early, late):
        expect_version(phone, 0 if first == "Rematch" else 2)
    held[0].continue_()
    expect(late.get_by_role("alert")).to_contain_text(f"Someone tapped {first} first")
    assert late.evaluate("location.pathname") == early.evaluate("location.pathname")
    assert parent.version(game) == (1 if first == "Rematch" else 2)


def test_the_laptop_s_home_follows_the_phones(device, parent, server):
    laptop, phone = device(**LAPTOP), device()
    parent.play(start(phone), 1)
    expect(laptop.get_by_role("link", name="Carry on")).to_be_visible()

    dead_code = laptop.locator(".code").inner_text()
    phone.goto("/household/renew")
    button(phone, "Renew the key").click()
    new_code = phone.locator(".code").inner_text()
    expect(laptop.get_by_text("The key was renewed")).to_be_visible()
    assert dead_code not in laptop.content()
    wait_for(lambda: f"type {new_code}" in server.output)


def test_a_backup_is_restored_from_a_phone_and_the_tables_follow(device, parent, tmp_path):
    game = parent.load(record(1))
    (backup := tmp_path / "backup.db").write_bytes(parent.get("/household/backup").content)
    parent.play(game, 2, UNDO)
    table, phone = device(game), device("/household")
    phone.get_by_label("A backup").set_input_files(backup)
    button(phone, "Import").click()
    expect(phone.get_by_role("heading", name="Use this backup?")).to_be_visible()
    assert layout_faults(phone, may_scroll=True) + serious_accessibility_faults(phone) == []
    button(phone, "Restore").click()
    expect(phone.get_by_role("status")).to_contain_text("is restored")
    expect_version(table, 1)


def test_no_row_slides_under_the_finger_when_a_last_copy_goes(device, parent):
    phone = device(household.paste(parent, "1 Sparky | 60 HP\n1 Nibbles | 50 HP\n1 Pikachu BS 58"))
    below = button(phone, "One Pikachu fewer")
    place = place_of(below)
    for name, left in (("Sparky fewer", 2), ("Nibbles fewer", 1), ("Sparky more", 2)):
        button(phone, f"One {name}").click()
        expect(phone.locator("#tally")).to_have_text(f"{left} of 20")
        assert place_of(below) == place
    assert layout_faults(phone, may_scroll=True) + serious_accessibility_faults(phone) == []


@pytest.mark.parametrize(
    ("written", "sheet"),
    [(record(), "card/0"), (playing.record(mia=(), dad=()), "official/0/place/active1")],
)
@pytest.mark.parametrize("has_scripts", [True, False])
def test_enter_plays_the_typed_card_and_not_a_search_result(
    device, parent, written, sheet, has_scripts
):
    game = parent.load(written)
    phone = device(game, java_script_enabled=has_scripts)
    phone.locator(f'a[href$="{sheet}"]').click()
    phone.get_by_role("searchbox").fill("pika")
    phone.keyboard.press("Enter")
    expect(button(phone, "Pikachu").first).to_be_enabled()
    if "official" in sheet:
        phone.get_by_text("Type the card in").click()
    phone.get_by_label("Name", exact=True).fill("Sparky")
    phone.get_by_label("HP", exact=True).fill("60")
    expect(phone.locator(".held")).to_have_count(0)  # Enter cannot press a disabled button
    phone.keyboard.press("Enter")
    expect_version(phone, 1)
    assert parent.record(game)["moves"][0]["card"]["name"] == "Sparky"


@pytest.mark.parametrize(
    ("sheet", "label", "typed", "choice", "played"),
    [
        ("trainer", "Its name", "Bill", "Supporter", {"kind": "supporter", "name": "Bill"}),
        ("0/pokemon/bench1", "Another amount", "15", "Heal", {"do": "heal", "amount": 15}),
    ],
)
@pytest.mark.parametrize("has_scripts", [True, False])
def test_enter_asks_where_only_the_player_can_choose(
    device, parent, sheet, label, typed, choice, played, has_scripts
):
    hurt = {"do": "damage", "player": 0, "slot": "bench1", "amount": 30}
    game = parent.load(playing.record(playing.START, playing.PASS, playing.PASS, hurt))
    before, phone = parent.version(game), device(game, java_script_enabled=has_scripts)
    phone.locator(f'a[href$="{sheet}"]').click()
    expect(phone.get_by_role("button", name=choice).last).to_be_enabled()
    phone.get_by_label(label).fill(typed)
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("Choose one of these")).to_be_visible()
    if has_scripts:
        expect(phone.get_by_role("button", name=choice).last).to_be_enabled()
        expect(phone.get_by_text("Choose one of these")).to_be_focused()
    assert parent.version(game) == before
    phone.get_by_role("button", name=choice).last.click()
    expect_version(phone, before + 1)
    assert played.items() <= parent.record(game)["moves"][-1].items()
