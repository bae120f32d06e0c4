"""From one build of the pocket app to the next, which also changes the database."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.db.migrations import MIGRATIONS
from tests.browser import pocket
from tests.browser.pocket import LOOK_FOR_AN_UPDATE, START_MS, app_in, reload, visit
from tests.browser.table import ROLL, button, expect_version, link, play_to_the_end, start, tap
from tests.pocket import sites

ROOT = Path(__file__).parents[2]
NEW_HEADING = "Who plays today?"
# Staged, since Chromium chooses the moment of a real one.
TAKE_OVER_IN_PLACE_OF_AN_ANSWER = """if (window === top && !sessionStorage.replaced) {
  ServiceWorker.prototype.postMessage = () => {
    sessionStorage.replaced = "yes";
    navigator.serviceWorker.dispatchEvent(new Event("controllerchange"));
  };
}"""
WAITS = "async () => Boolean((await navigator.serviceWorker.getRegistration()).waiting)"


@pytest.fixture(scope="module")
def next_site(tmp_path_factory, pocket_site):
    source = tmp_path_factory.mktemp("source")
    for name in ("companion", "templates", "static"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("*.pyc"))
    home = source / "templates/home/games.html"
    home.write_text(home.read_text("utf-8").replace("Who is playing?", NEW_HEADING), "utf-8")
    with (source / "companion/db/migrations/__init__.py").open("a") as steps:
        steps.write("MIGRATIONS += ('CREATE TABLE newer (a);',)\n")
    sites.require_tools()
    sites.build(shutil.copytree(pocket_site, source / "site"), source)
    return source / "site"


def part_names(site):
    return {part.name for part in (site / "parts").iterdir()}


def expect_new_home(page):
    heading = page.frame_locator(".playing iframe").get_by_role("heading", name=NEW_HEADING)
    expect(heading).to_be_visible(timeout=START_MS)


def test_a_new_version_waits_for_the_game_and_migrates_it(new_phone, host, pocket_site, next_site):
    app = pocket.install(page := new_phone.new_tab(), host.url)
    start(app, "Quick game")
    tap(app, *ROLL)
    other_page, other = new_phone.open()

    host.folder, host.asked = next_site, []
    assert page.evaluate(LOOK_FOR_AN_UPDATE) == "installed"
    fetched = {path.rpartition("/")[2] for path in host.asked if "/parts/" in path}
    assert fetched == part_names(next_site) - part_names(pocket_site)
    assert len(fetched) == 1  # only the app has changed
    host.close()

    expect_version(app := reload(page), 1)
    play_to_the_end(app)
    assert page.evaluate(WAITS)
    expect(other.get_by_role("heading", name="Who is playing?")).to_be_visible()
    link(app, "Home").click()
    for each in (page, other_page):
        expect_new_home(each)
    assert len(page.evaluate("caches.keys()")) == 1

    visit(app := app_in(page), "/household")
    with page.expect_download() as started:
        link(app, "Download a backup").click()
    with closing(sqlite3.connect(started.value.path())) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS) + 1,)
        assert db.execute("SELECT over FROM games").fetchall() == [(1,)]


def test_a_take_over_while_a_tab_is_starting_brings_it_back_to_its_game(phone):
    page, app = phone.open()
    start(app, "Quick game")
    tap(app, *ROLL)
    page.add_init_script(TAKE_OVER_IN_PLACE_OF_AN_ANSWER)
    page.reload(wait_until="commit")
    expect_version(app_in(page), 1)
    assert page.evaluate("sessionStorage.replaced") == "yes"


@pytest.mark.release
def test_half_a_new_version_is_never_used(new_phone, host, pocket_site, next_site):
    pocket.install(page := new_phone.new_tab(), host.url)
    host.folder, host.is_missing = next_site, lambda path: "/parts/" in path
    assert page.evaluate(LOOK_FOR_AN_UPDATE) == "redundant"
    expect(button(app := reload(page), "Start game")).to_be_visible()
    expect(app.get_by_role("heading", name="Who is playing?")).to_be_visible()

    host.is_missing = lambda path: False
    page.reload()
    expect_new_home(page)

    host.folder = pocket_site  # the owner has put the old one back
    page.reload()
    expect(page.get_by_text("from a newer version")).to_be_visible(timeout=START_MS)
    host.folder = next_site
    button(page, "Try again").click()
    expect_new_home(page)
    assert all("NotOurs" in fault for fault in new_phone.faults)
    new_phone.faults.clear()
