"""What iOS is reported to do to the pocket app, each with a fake in Chromium."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.pocket import START_MS, add_a_deck, fake_in_new_workers, reload, upload, visit
from tests.browser.table import ROLL, button, expect_version, link, open_sheet, start, tap

BACKUP = Path(__file__).parent.parent / "fixtures/database-8/companion.db"
MOVE = (*ROLL, "Yes")
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Safari/605.1.15"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_4 like Mac OS X) AppleWebKit/605.1.15"
BE_THE_DEVICE = """if (sessionStorage.device) {
  const [userAgent, maxTouchPoints] = JSON.parse(sessionStorage.device);
  Object.defineProperty(navigator, "userAgent", { value: userAgent });
  Object.defineProperty(navigator, "maxTouchPoints", { value: maxTouchPoints });
}"""
# It knows a small module that uses wasm-gc by the instruction ref.test, which is FB 14.
COUNT_WASM_GC = """() => {
  self.gcModules = 0;
  const count = (given) => {
    const bytes = new Uint8Array(given);
    const hasRefTest = bytes.some((byte, at) => byte === 0xfb && bytes[at + 1] === 0x14);
    if (bytes.length < 50000 && hasRefTest) gcModules++;
  };
  for (const name of ["compile", "instantiate", "Module"]) {
    WebAssembly[name] = new Proxy(WebAssembly[name], {
      apply: (real, _, given) => (count(given[0]), real(...given)),
      construct: (real, given) => (count(given[0]), new real(...given)),
    });
  }
}"""
EMPTY_PICKED_FILES = """const picked = new Set();
addEventListener("change", ({ target }) => picked.add(target.files?.[0]), true);
addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) {
    if (picked.has(value)) formData.set(name, new File([], value.name));
  }
}, true);"""
# Its share sheet takes only text, and ends as the next of `endings` says.
HOME_SCREEN = """navigator.standalone = true;
window.shared = [];
navigator.canShare = ({ files }) => files[0].type === "text/plain";
navigator.share = async ({ files: [file] }) => {
  const ending = endings.shift();
  shared.push([ending, file.name, await file.slice(0, 6).text()]);
  if (ending !== "saved") throw new DOMException("No", ending);
};"""
# Seconds pass only when the test says so, and the end of a save is heard only then too.
HOLD_TIME_AND_SAVES = """() => {
  const timers = new Set();
  self.setInterval = (tick) => (timers.add(tick), tick);
  self.clearInterval = (tick) => timers.delete(tick);
  self.pass = (seconds) => { while (seconds--) for (const tick of timers) tick(); };
  const real = Object.getOwnPropertyDescriptor(IDBTransaction.prototype, "oncomplete");
  self.stored = new Promise((resolve) => {
    Object.defineProperty(IDBTransaction.prototype, "oncomplete", {
      set(hear) {
        Object.defineProperty(IDBTransaction.prototype, "oncomplete", real);
        this.oncomplete = () => resolve((self.hear = hear));
      },
    });
  });
}"""
LOSE_THE_CONNECTION = """() => {
  IDBDatabase.prototype.transaction = IDBFactory.prototype.open = () => {
    throw new DOMException("Connection to Indexed Database server lost", "UnknownError");
  };
}"""


@pytest.mark.release
def test_wasm_gc_is_off_on_iphones_and_ipads_and_on_elsewhere(phone):
    page, app = phone.open()
    start(app, "Quick game")
    page.add_init_script(BE_THE_DEVICE)
    fake_in_new_workers(page, COUNT_WASM_GC)
    used = {}
    for name, device in {"Mac": (MAC, 0), "iPhone": (IPHONE, 5), "iPad": (MAC, 5)}.items():
        page.evaluate("device => { sessionStorage.device = JSON.stringify(device); }", list(device))
        tap(reload(page), *MOVE)
        used[name] = page.workers[-1].evaluate("gcModules")
    assert used == {"Mac": 2, "iPhone": 0, "iPad": 0}


def test_a_picked_file_arrives_whole_or_is_said_to_be_unreadable(phone):
    phone.new_tab().context.add_init_script(EMPTY_PICKED_FILES)
    page, app = phone.open()
    visit(app, "/household")
    app.evaluate("() => { File.prototype.arrayBuffer = () => Promise.reject(new Error()); }")
    app.locator("[type=file]").set_input_files(BACKUP)
    button(app, "Import").click()
    expect(page.get_by_role("dialog")).to_contain_text("could not be read")
    button(page, "OK").click()

    upload(app, BACKUP)
    button(app, "Add what is missing").click()
    expect(app.locator(".home #notice")).to_contain_text("is added")


def test_the_home_screen_shares_its_files_and_only_a_finished_share_is_a_backup(phone):
    phone.new_tab().context.add_init_script(HOME_SCREEN)
    page, app = phone.open()
    downloads = []
    page.on("download", lambda started: downloads.append(started))
    page.evaluate("endings = ['AbortError', 'NotAllowedError', 'saved', 'saved']")
    add_a_deck(app)
    visit(app, "/")
    link(app, "Save a backup").click()
    page.wait_for_function("() => shared.length === 1")
    visit(app, "/")
    expect(page.get_by_role("dialog")).to_have_count(0)

    link(app, "Save a backup").click()
    button(page, "Save it").click()
    expect(link(app, "Save a backup")).to_have_count(0, timeout=START_MS)

    start(app, "Quick game")
    link(open_sheet(app, "Menu", "Turn-by-turn log"), "Download this game’s record").click()
    page.wait_for_function("() => shared.length === 4")
    *_, (_, backup, backup_start), (_, record, record_start) = page.evaluate("shared")
    assert (backup[-7:], backup_start) == (".db.txt", "SQLite")
    assert (record[-9:], record_start[0]) == (".json.txt", "{")
    assert downloads == []


def test_storage_that_fails_or_hangs_gets_a_new_worker_and_a_tap_counts_once(phone):
    page, app = phone.open()
    start(app, "Quick game")
    game = page.url.partition("#")[2]
    tap(app, *MOVE)
    with page.expect_worker():
        page.workers[-1].evaluate(LOSE_THE_CONNECTION)
        button(app, *MOVE).click()
    expect(app.locator("[data-version='2']")).to_be_visible(timeout=START_MS)

    visit(app, "/decks")
    (python := page.workers[-1]).evaluate(HOLD_TIME_AND_SAVES)
    button(app, "New deck").click(no_wait_after=True)
    python.evaluate("stored.then(() => setTimeout(pass, 0, 60))")
    app.wait_for_url("**/decks/1*", timeout=START_MS)
    assert python not in page.workers
    visit(app := reload(page), "/decks/1")
    expect(link(app, "My deck")).to_be_visible()
    visit(app, "/decks/2")
    expect(app.get_by_text("no such deck")).to_be_visible()
    visit(app, game)
    expect_version(app, 2)


def test_a_large_save_may_take_longer_than_a_small_one(phone, tmp_path):
    with closing(sqlite3.connect(large := shutil.copy(BACKUP, tmp_path))) as db:
        db.executescript("CREATE TABLE air AS SELECT zeroblob(25000000); DROP TABLE air;")
    page, app = phone.open()
    visit(app, "/household")
    app.locator("[type=file]").set_input_files(large)
    (python,) = page.workers
    python.evaluate(HOLD_TIME_AND_SAVES)
    button(app, "Import").click(no_wait_after=True)
    python.evaluate("stored.then(() => { pass(50); setTimeout(hear); })")
    expect(button(app, "Add what is missing")).to_be_visible(timeout=START_MS)
    assert page.workers == [python]
