"""A guest's phone, from the shared link until the key is renewed."""

from playwright.sync_api import expect

from tests.browser import large_backup
from tests.browser.table import (
    button,
    expect_version,
    link,
    open_sheet,
    play_to_the_end,
    start,
    version,
)


def test_a_guest_sees_a_whole_game_after_a_large_restore_until_the_key_is_renewed(device, tmp_path):
    phone = device("/household")
    large_backup.restore(phone, large_backup.make(tmp_path))
    phone.goto("/household")
    own = large_backup.download(phone, phone)
    large_backup.restore(phone, own)

    start(phone, "Quick game")
    sheet = open_sheet(phone, "Share")
    guest = device(shared := sheet.locator(".address").inner_text(), household=False)
    link(sheet, "Close").click()
    play_to_the_end(phone)
    expect_version(guest, version(phone))
    winner = phone.get_by_role("heading", name="wins").inner_text()
    expect(guest.get_by_role("heading", name="wins")).to_have_text(winner, use_inner_text=True)

    phone.goto("/household/renew")
    button(phone, "Renew").click()
    phone.wait_for_url("**/connect")
    expect(guest.get_by_text("This link no longer works")).to_be_visible()
    expect(button(guest, "Undo")).to_be_disabled()
    assert guest.goto(shared).status == 403
