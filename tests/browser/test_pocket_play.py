"""What the pocket app does, in Chromium, after its file host has gone."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import pocket
from tests.browser.pocket import add_a_deck, app_in, as_file, reload, upload, visit
from tests.browser.table import (
    ROLL,
    button,
    expect_no_sheet,
    expect_version,
    layout_faults,
    link,
    open_sheet,
    play_to_the_end,
    serious_accessibility_faults,
    sit,
    start,
    tap,
)
from tests.d20_records import FINISH, kind, record
from tests.official import playing
from tests.pocket.laptop_words import LAPTOP_WORDS
from tests.visitor import text_of

FIXTURES = Path(__file__).parent.parent / "fixtures"
# Gives each page that can be reached, as its path, its status and its text.
CRAWL = """async () => {
  const root = location.href.match(/.*?\\/app\\/[^/]+/)[0];
  const waiting = new Set([`${root}/`]), pages = new Map();
  for (const address of waiting) {
    const path = new URL(address).pathname;
    if (pages.has(path) || pages.size > 600) continue;
    const reply = await fetch(address), text = await reply.text();
    const isPage = reply.headers.get("Content-Type")?.includes("html");
    pages.set(path, [address.slice(root.length), reply.status, isPage ? text : ""]);
    if (!isPage) continue;
    const page = new DOMParser().parseFromString(text, "text/html");
    for (const each of page.querySelectorAll("a[href], img[src]")) {
      waiting.add(new URL(each.getAttribute("href") ?? each.getAttribute("src"), address).href);
    }
  }
  return [...pages.values()];
}"""
# The arrow is started again first, since it may have ended on a busy machine.
TOUCH_WHILE_THE_ARROW_MOVES = """(arrow) => {
  arrow.replaceWith((arrow = arrow.cloneNode()));
  [window.hint] = arrow.getAnimations();
  arrow.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
  return hint.playState;
}"""


def download(page, target):
    with page.expect_download() as started:
        target.click()
    return started.value


def test_a_whole_game_with_a_house_rule_its_trophies_and_a_rematch(new_phone, host):
    app = pocket.install(page := new_phone.new_tab(), host.url)
    host.close()
    assert layout_faults(app) == []
    visit(app, "/options")
    app.get_by_label("Weakness").check()
    app.locator("form button.primary").click()
    app.wait_for_url("**/g/*")
    button(app, "Skip").click()
    for _ in range(3):
        tap(app, *ROLL, "Yes")
    saved = download(
        page, link(open_sheet(app, "Menu", "Turn-by-turn log"), "Download this game’s record")
    )
    assert json.loads(saved.path().read_text())["weakness"] is True

    visit(app, "/")
    start(app, "Quick game")
    play_to_the_end(app)
    finished = page.url
    button(app, "Rematch").click()
    expect_version(app, 0)
    assert page.url != finished
    expect_version(app := reload(page), 0)
    visit(app, "/scoreboard")
    expect(app.get_by_role("img", name="1 win")).to_be_visible()


def test_a_hint_stands_still_under_a_finger_and_then_goes_on(phone):
    page, app = phone.open()
    page.emulate_media(reduced_motion="no-preference")
    upload(app, as_file(record(kind(0), 1, kind(1), 1)))
    button(app, "Real die").click()
    tap(app, "20")
    assert (
        app.locator(".entering .cue.then").first.evaluate(TOUCH_WHILE_THE_ARROW_MOVES) == "paused"
    )
    app.wait_for_function("() => hint.playState === 'finished'")


def test_the_die_quick_score_and_an_official_game(phone):
    page, app = phone.open()
    link(app, "Die and score").click()
    button(app, "Roll").click()
    expect(app.locator(".last-rolls li")).to_have_count(1)
    start(app, "Quick score")
    expect(page).to_have_title(re.compile("Red v Blue"))

    upload(app, as_file(playing.record(edition="2025", prizes=1, dad=[playing.VULPIX] * 2)))
    tap(app, "Start")
    for _ in range(3):
        tap(app, "Pass")
    assert layout_faults(app) == []
    button(open_sheet(app, "Menu", "Finish now"), "Finish", "Yes").first.click()
    expect(button(app, "Rematch")).to_be_visible()


def test_a_deck_is_typed_in_and_weighed_for_a_fair_game(phone):
    _, app = phone.open()
    add_a_deck(app)
    visit(app, "/decks/1")
    button(app, "Copy").click()
    expect(app.get_by_text("This is your copy")).to_be_visible()
    for deck, name in enumerate(("Red", "Blue"), 1):
        visit(app, f"/decks/{deck}/owner")
        button(app, name).click()
        expect(button(app, "Start game")).to_be_visible()
    visit(app, "/options")
    expect(app.locator("[data-fair]")).to_contain_text(re.compile(r"played [\d,]+ games"))


def test_a_choice_of_this_device_is_remembered_and_back_works(phone):
    page, app = phone.open()
    start(app, "Quick game")
    sit(app, "Sounds")
    page.evaluate("history.back()")
    expect(button(app, "Start game")).to_be_visible()
    page.evaluate("history.forward()")
    expect_version(app, 0)
    page.wait_for_url("**/#/g/*")
    expect(reload(page).locator("body")).to_have_attribute("data-sound", "off")


def test_back_and_forward_outlast_a_reload(phone):
    page, app = phone.open()
    link(app, "Grown-ups").click()
    page.wait_for_url("**/#/grown-ups")
    expect(page).to_have_title(re.compile("Grown-ups"))
    link(app, "Home").click()
    expect(page).not_to_have_title(re.compile("Grown-ups"))
    start(app, "Quick game")
    page.wait_for_url("**/#/g/*")
    expect(page).to_have_title(re.compile("Red v Blue"))  # so the tab has seen the page arrive
    open_sheet(app, "Menu")
    page.evaluate("history.back()")
    expect_no_sheet(app)
    open_sheet(app, "Menu")

    app = reload(page)
    page.wait_for_function("() => !history.state.sheet")
    home, grown_ups = button(app, "Start game"), link(app, "Your data")
    for step, shown in (("back", home), ("back", grown_ups), ("forward", home)):
        page.evaluate(f"history.{step}()")
        expect(shown).to_be_visible()


def test_a_refused_form_is_shown_and_adds_no_step_to_back(phone):
    page, app = phone.open()
    visit(app, "/household")
    steps = page.evaluate("history.length")
    app.locator("[type=file]").set_input_files(as_file("Dear Gran"))
    button(app, "Import").click()
    expect(app.locator(".problem")).to_be_visible()
    assert page.evaluate("history.length") == steps


def test_an_address_of_the_app_opens_in_a_new_tab_and_outlives_its_own(phone):
    page, app = phone.open()
    game = start(app, "Quick game")
    address = app.url
    app = reload(page)
    visit(app, "/")
    app.goto(address)
    expect_version(app, 0)
    (other := phone.new_tab()).goto(address)
    expect_version(app_in(other), 0)
    assert other.url.endswith("#/g/" + game.rpartition("/")[2])


def test_a_hash_cannot_lead_the_frame_out_of_the_app(phone):
    _, app = phone.open("#/../../licences.txt")
    expect(button(app, "Start game")).to_be_visible()


def test_every_page_opens_and_none_speaks_of_a_laptop(phone):
    _, app = phone.open()
    for version in ("format-1", "database-5", "database-6", "database-8"):
        upload(app, FIXTURES / version / "companion.db")
        app.wait_for_url("**/restore/*")
        for answer in app.get_by_label("The same person").all():
            answer.check()
        button(app, "Add what is missing").click()
        expect(app.locator(".home #notice")).to_contain_text("is added")
    pages = app.evaluate(CRAWL)
    assert {"/official", "/people", "/decks/1", "/options"} <= {path for path, _, _ in pages}
    assert [(path, status) for path, status, _ in pages if status != 200] == []
    assert [(path, said) for path, _, text in pages for said in LAPTOP_WORDS.findall(text)] == []


def test_backups_go_both_ways_with_their_pictures(phone, parent, tmp_path):
    sent = parent.submit(
        "/household", files={"record": (FIXTURES / "database-8/companion.db").read_bytes()}
    )
    parent.submit(sent.headers["location"])
    (from_home := tmp_path / "home.db").write_bytes(parent.get("/household/backup").content)
    page, app = phone.open()
    upload(app, from_home)
    button(app, "Restore").click()
    expect(app.locator(".home #notice")).to_contain_text("restored")
    visit(app := reload(page), "/decks/1")
    picture = app.locator("img[src$='/pictures/test-1']").first
    expect(picture).not_to_have_js_property("naturalWidth", 0)

    upload(app, as_file(record(20, FINISH, names=("Holiday", "Gran"))))
    expect(button(app, "Rematch")).to_be_visible()
    parent.load(record(20, FINISH, names=("Stayed", "Uncle")))
    visit(app, "/household")
    backup = download(page, link(app, "Download a backup"))
    assert re.fullmatch(r"companion-backup-[\d-]+\.db", backup.suggested_filename)
    for _ in range(2):
        sent = parent.submit("/household", files={"record": backup.path().read_bytes()})
        parent.submit(sent.headers["location"], {"add": "yes"})
        listed = text_of(parent.get("/games"))
        assert (listed.count("Gran"), listed.count("Uncle")) == (1, 1)


def test_home_reminds_of_a_backup_until_one_is_saved(phone):
    page, app = phone.open()
    for number in range(10):
        upload(app, as_file(record(*[1] * number, 20, FINISH)))
        expect(button(app, "Rematch")).to_be_visible()
    upload(app, as_file(record(1)))
    expect_version(app, 1)
    visit(app, "/")
    assert layout_faults(app) == []
    download(page, reminder := link(app, "Save a backup"))
    assert layout_faults(page) == serious_accessibility_faults(page) == []
    button(page, "Not yet").click()
    visit(app, "/")
    download(page, reminder)
    button(page, "Yes, it is saved").click()
    expect(reminder).to_have_count(0)
