"""How a phone gets its language, and keeps it with no signal."""

from playwright.sync_api import expect

from companion.language import _, speaking
from companion.web.household_language import load
from tests.browser import pocket
from tests.browser.pocket import LOOK_FOR_AN_UPDATE, START_MS, visit
from tests.browser.table import ROLL, button, tap
from tests.d20_records import record
from tests.pocket.sites import publish_again


def expect_language(page, code):
    """Of the app, and of the first page around it."""
    for each in (page.frame_locator(".playing iframe"), page):
        expect(each.locator("html")).to_have_attribute("lang", code, timeout=START_MS)


def choose(app, name):
    visit(app, "/grown-ups")
    button(app, name).click()


def test_a_french_phone_fetches_only_french_and_plays_with_no_signal(new_phone, host):
    new_phone.locale = "fr-CA"
    (page := new_phone.new_tab()).goto(host.url, wait_until="commit")
    expect(page.get_by_text("même sans réseau")).to_be_visible(timeout=START_MS)
    assert host.extras_asked() == {"fr"}
    assert host.bytes_sent <= 8_000_000
    host.close()

    app = pocket.reload(page)
    expect_language(page, "fr")
    pocket.upload(app, pocket.as_file(record(1)))
    with speaking(load("fr")):
        tap(app, *map(_, ROLL))

    choose(app, "Deutsch")
    expect(app.get_by_text("La langue n’a pas changé")).to_be_visible()
    expect_language(page, "fr")


def test_a_language_that_is_chosen_later_comes_with_a_new_version(
    new_phone, host, pocket_site, tmp_path
):
    app = pocket.install(page := new_phone.new_tab(), host.url)
    visit(app, "/grown-ups")
    host.folder = publish_again(pocket_site, tmp_path / "next")
    assert page.evaluate(LOOK_FOR_AN_UPDATE) == "installed"
    assert host.extras_asked() == set()

    button(app, "Deutsch").click()
    expect_language(page, "de")
    assert host.extras_asked() == {"de"}
    host.close()
    app.locator("[data-get-extras]").click()
    expect(page.get_by_role("dialog", name="Die Karten sind nicht angekommen")).to_be_visible()
    button(page, "OK").click()

    with page.expect_event("load", timeout=START_MS):
        visit(app, "/")
    assert page.locator("html").get_attribute("lang") == "de"
    expect_language(page, "de")
    assert [name.endswith("next") for name in page.evaluate("caches.keys()")] == [True]
