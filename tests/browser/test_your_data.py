"""Adding a backup, undoing that, deleting and putting back, by hand on a small phone."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.table import button, faults, link
from tests.d20_records import FINISH, record

BACKUP = Path(__file__).parent.parent / "fixtures/database-9/companion.db"


def test_a_namesake_is_asked_about_and_the_adding_is_undone(device, parent):
    parent.load(record(20, FINISH, names=("Maximiliana Wolfgang", "Gran")))
    phone = device("/household")
    phone.locator("[type=file]").set_input_files(BACKUP)
    button(phone, "Import").click()
    question = phone.get_by_role("group", name="Is the file’s Gran your Gran?")
    expect(question).to_be_visible()
    assert faults(phone) == []
    button(phone, "Add what is missing").click()  # the browser wants an answer first
    question.get_by_label("Someone else").check()
    button(phone, "Add what is missing").click()
    expect(phone.locator(".home #notice")).to_contain_text("The backup is added")
    phone.goto("/people")
    expect(link(phone, "Gran 2")).to_be_visible()

    phone.goto("/household")
    link(phone, "Undo adding").click()
    expect(phone.get_by_text("Gran 2", exact=True)).to_be_visible()
    assert faults(phone) == []
    button(phone, "Undo adding").click()
    expect(phone.locator("#notice")).to_contain_text("undone")
    phone.goto("/people")
    expect(link(phone, "Gran")).to_have_count(1)


def test_a_deleted_game_is_put_back(device, parent):
    game = parent.load(record(20, FINISH, names=("Maximiliana Wolfgang", "W" * 20)))
    phone = device(game.replace("/g/", "/games/") + "/delete")
    button(phone, "Delete").click()
    phone.wait_for_url(lambda address: "/delete" not in address)
    phone.goto("/grown-ups")
    link(phone, "Recently deleted").click()
    expect(button(phone, "Put back")).to_be_visible()
    assert faults(phone) == []
    button(phone, "Put back").click()
    expect(phone.locator("#notice")).to_contain_text("The game is back")
    phone.goto(game)
    expect(phone.get_by_role("heading", name="wins")).to_be_visible()
